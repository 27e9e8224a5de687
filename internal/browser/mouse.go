package browser

import (
	"cmp"
	"context"
	"errors"
	"math"
	"time"

	"github.com/chromedp/cdproto/input"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/keyboard"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// point is a place in the top frame's viewport.
type point struct{ x, y float64 }

// hitPointRequest and hitPoint mirror the types of script/actionability.ts.
type hitPointRequest struct {
	ID      int    `json:"id"`
	Phrase  string `json:"phrase"`
	Edge    string `json:"edge"`
	Passive bool   `json:"passive"`
}

type hitPoint struct {
	X         float64         `json:"x"`
	Y         float64         `json:"y"`
	Problem   journal.Problem `json:"problem"`
	Cover     int             `json:"cover"`
	CoverText string          `json:"coverText"`
}

// locate finds the point at which a click reaches the target, through every frame around it.
// The script's "scrollToHitPoint" scrolls and waits a frame to see that it stands still; "hitPoint" does neither.
func (t *tab) locate(ctx context.Context, how string, target handle, request hitPointRequest, name string) (point, error) {
	request.ID = target.id
	w := target.world
	found, err := script[hitPoint](ctx, w, how, request)
	for err == nil && found.Problem == "" && w.host.world != nil {
		host := w.host
		w = host.world
		found, err = script[hitPoint](ctx, w, "throughFrame", host.id, found.X, found.Y, how == "scrollToHitPoint")
	}
	if errors.Is(err, errStale) || errors.Is(err, errPrompt) {
		found.Problem, err = journal.Gone, nil
	}
	if found.Problem != "" {
		err = &journal.ActionabilityError{Target: name, Problem: found.Problem, Cover: t.numbers.of[handle{w, found.Cover}], CoverText: found.CoverText}
	}
	return point{found.X, found.Y}, err
}

func (m *PreparedAction) request() hitPointRequest {
	request := hitPointRequest{Phrase: m.action.Phrase, Passive: m.action.Verb == step.Hover || m.action.Verb == step.Drag}
	switch m.action.Verb {
	case step.PlaceCaret:
		request.Edge = m.action.Value
	case step.Append:
		request.Edge = "end"
	case step.SelectText:
		request.Edge = "start"
	}
	return request
}

// checkActionability finds the hit point, moves the pointer there, and checks that the move has not changed what lies under it.
func (m *PreparedAction) checkActionability(ctx context.Context) (err error) {
	m.point, err = m.tab.locate(ctx, "scrollToHitPoint", m.target, m.request(), m.action.Target)
	if obstacle, ok := errors.AsType[*journal.ActionabilityError](err); ok && obstacle.Problem == journal.Covered {
		// The cover may be a tooltip that the pointer itself holds open.
		return cmp.Or(m.tab.moveTo(ctx, point{}), err)
	}
	if err != nil || m.action.Verb == step.Hover {
		return err
	}
	// A move is answered at the next frame, or when a press follows. That press only puts the caret in a plain field, and is swallowed if it would miss.
	if e := m.element; m.action.Verb == step.Fill && e.Role == "textbox" && e.Type != "rich" && !e.Is(page.HasPopup|page.VisuallyHidden) && !e.Fresh() {
		moved := start(ctx, m.tab.session, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: "mouseMoved", X: m.point.x, Y: m.point.y})
		go func() { _, _ = moved() }()
		return nil
	}
	if err := m.tab.moveTo(ctx, m.point); err != nil {
		return err
	}
	again, err := m.tab.locate(ctx, "hitPoint", m.target, m.request(), m.action.Target)
	// Some controls grow a little under the pointer.
	if err == nil && math.Hypot(again.x-m.point.x, again.y-m.point.y) > 3 {
		return &journal.ActionabilityError{Target: m.action.Target, Problem: journal.Moving}
	}
	return err
}

func (t *tab) mouse(ctx context.Context, at point, event input.DispatchMouseEventParams) error {
	event.X, event.Y = at.x, at.y
	_, err := ask(ctx, t, t.session, input.DispatchMouseEvent, event)
	return err
}

func (t *tab) moveTo(ctx context.Context, to point) error {
	return t.mouse(ctx, to, input.DispatchMouseEventParams{Type: "mouseMoved"})
}

// hover ends in a small step, since some pages heed only a pointer that moves within an element.
func (m *PreparedAction) hover(ctx context.Context) error {
	if err := m.tab.moveTo(ctx, point{m.point.x + 1, m.point.y}); err != nil {
		return err
	}
	return m.tab.moveTo(ctx, m.point)
}

// leavingPatience bounds a question after a click. A page that is leaving would not answer, and then the click has plainly landed.
const leavingPatience = time.Second

func (m *PreparedAction) click(ctx context.Context) error {
	if hasSystemMenu(m.tab.system(), m.element) {
		_, err := m.clickWithoutMenu(ctx, nil)
		return err
	}
	return m.pressAndRelease(ctx)
}

func (m *PreparedAction) pressAndRelease(ctx context.Context) error {
	shortcut := keyboard.Control.On(m.tab.system())
	press := input.DispatchMouseEventParams{Button: "left", Buttons: 1, ClickCount: 1}
	if m.action.Verb == step.RightClick {
		press.Button, press.Buttons = "right", 2
	}
	if m.action.Modifier() == step.InNewTab {
		press.Modifiers = int64(shortcut | keyboard.Shift)
	}
	if key := m.action.Modifier().Key(); key != "" {
		held := keyboard.Modifier(key).On(m.tab.system())
		press.Modifiers = int64(held)
		letGo, err := m.tab.holdDown(ctx, held)
		if err != nil {
			return err
		}
		defer letGo()
	} else if m.element.Role == "option" && m.action.Verb != step.DoubleClick {
		if additive, _ := script[bool](ctx, m.target.world, "needsModifier", m.target.id); additive {
			press.Modifiers = int64(shortcut)
		}
	}
	if err := tell(ctx, m.target.world, "guardClick", m.target.id); err != nil {
		return m.goneIfStale(err)
	}
	err := m.tab.mouse(ctx, m.point, pressed(press))
	if err == nil {
		if refusal := m.recheck(ctx); refusal != nil {
			return cmp.Or(m.tab.mouse(ctx, point{-1, -1}, released(press)), refusal)
		}
		err = m.tab.mouse(ctx, m.point, released(press))
	}
	if press.ClickCount++; err == nil && m.action.Verb == step.DoubleClick {
		err = m.tab.clickAt(ctx, m.point, press)
	}
	if err != nil {
		return err
	}
	brief, cancel := context.WithTimeout(ctx, leavingPatience)
	defer cancel()
	if swallowed, _ := script[bool](brief, m.target.world, "releaseClick"); swallowed {
		return &journal.ActionabilityError{Target: m.action.Target, Problem: journal.Moving}
	}
	return nil
}

// goneIfStale is for an error that came before any input.
func (m *PreparedAction) goneIfStale(err error) error {
	if errors.Is(err, errStale) || errors.Is(err, errPrompt) {
		return &journal.ActionabilityError{Target: m.action.Target, Problem: journal.Gone}
	}
	return err
}

func (m *PreparedAction) recheck(ctx context.Context) error {
	left := m.before.Focused()
	if m.onLeave == nil || left == nil || !left.Is(page.Editable) || left.Number == m.element.Number {
		return nil
	}
	field, _ := m.tab.numbers.handle(left.Number)
	if value, err := script[string](ctx, field.world, "value", field.id); err != nil || value == left.Value {
		return nil //nolint:nilerr // a page that is leaving has nothing to take back
	}
	now, err := m.window.Snapshot(ctx)
	if err != nil {
		return err
	}
	return m.onLeave(now)
}

func pressed(button input.DispatchMouseEventParams) input.DispatchMouseEventParams {
	button.Type, button.Force = "mousePressed", 0.5
	return button
}

func released(button input.DispatchMouseEventParams) input.DispatchMouseEventParams {
	button.Type, button.Buttons = "mouseReleased", 0
	return button
}

func (t *tab) clickAt(ctx context.Context, at point, button input.DispatchMouseEventParams) error {
	if err := t.mouse(ctx, at, pressed(button)); err != nil {
		return err
	}
	return t.mouse(ctx, at, released(button))
}
