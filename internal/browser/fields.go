package browser

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/chromedp/cdproto/input"

	"github.com/errand/errand/internal/core/keyboard"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

func (m *PreparedAction) focus(ctx context.Context, force bool) error {
	_, err := script[bool](ctx, m.target.world, "focus", m.target.id, force)
	return err
}

func (m *PreparedAction) press(ctx context.Context) error {
	system, chord, at := m.tab.system(), keyboard.Parse(m.action.Value), cmp.Or(m.element, m.before.Focused())
	if opensSystemMenu(system, at, chord.Key) {
		return fmt.Errorf("on macOS, %s in %s opens a menu that errand cannot reach; choose the option by its name instead", chord.Key, at)
	}
	if m.element != nil {
		if err := m.focus(ctx, false); err != nil {
			return err
		}
	}
	inText := at != nil && at.Closest(func(e *page.Element) bool { return e.Is(page.Editable) }) != nil
	return m.tab.pressChord(ctx, chord.On(system, inText))
}

// fill replaces, extends or clears the content of a field, or of one line in an editor.
func (m *PreparedAction) fill(ctx context.Context) error {
	t, e, value := m.tab, m.element, m.action.Value
	switch {
	case e.IsStepped():
		return m.slide(ctx)
	case e.IsNativeDate():
		return m.fillDate(ctx)
	}
	if err := m.click(ctx); err != nil {
		return err
	}
	empty, err := script[bool](ctx, m.target.world, "focus", m.target.id, false)
	if err != nil {
		return err
	}
	// A line of an editor is selected by itself; the shortcut would take the whole document.
	switch whole := e.Is(page.Editable) && m.action.Phrase == ""; {
	case empty && whole && e.Value == "" && !e.Is(page.Multiline): // the hidden field of a code editor is empty, whatever it shows
	case m.action.Verb == step.Append && whole:
		err = t.press(ctx, "Control+End")
	case m.action.Verb == step.Append:
		_, err = script[bool](ctx, m.target.world, "select", m.target.id, m.action.Phrase, "end")
	case whole:
		err = t.press(ctx, "Control+a")
	default:
		_, err = script[bool](ctx, m.target.world, "select", m.target.id, m.action.Phrase, "all")
	}
	if err != nil {
		return err
	}
	if value == "" {
		if e.Value == "" && e.Content() == "" {
			return nil // Backspace would remove the chip or the line before it
		}
		return t.press(ctx, "Backspace")
	}
	if e.Type == "rich" || !e.Is(page.Editable) {
		// Editors learn of a new selection in the next frame.
		if err := tell(ctx, m.target.world, "nextFrame"); err != nil {
			return err
		}
	}
	if m.canTypeFast(value) {
		if value, err = m.typeFast(ctx, value); err != nil {
			return err
		}
	}
	if err := t.typeText(ctx, value, e, !e.Is(page.Multiline) || strings.ContainsAny(value[:1], "/@")); err != nil {
		return err
	}
	return m.suitMask(ctx)
}

// fillDate types each part of a native date or time field where the browser shows it.
func (m *PreparedAction) fillDate(ctx context.Context) error {
	t := m.tab
	parts, err := script[[]string](ctx, m.target.world, "dateParts", m.target.id, m.action.Value)
	if err != nil {
		return err
	}
	if err := m.focus(ctx, true); err != nil {
		return err
	}
	for i, part := range parts {
		// A full part moves on by itself and a year does not, so each is reached from the first.
		if err = t.pressTimes(ctx, "ArrowLeft", len(parts)); err == nil {
			err = t.pressTimes(ctx, "ArrowRight", i)
		}
		if err == nil && part == "" {
			err = t.press(ctx, "Backspace")
		}
		if err == nil {
			err = t.typeText(ctx, part, m.element, true)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// slide moves a slider with the keys, in long strides and then short ones, as near to the value as it goes.
func (m *PreparedAction) slide(ctx context.Context) error {
	goal, err := strconv.ParseFloat(m.action.Value, 64)
	if err != nil {
		return fmt.Errorf("%s takes a number, and %q is none", m.action.Target, m.action.Value)
	}
	left := func() (float64, error) {
		text, err := script[string](ctx, m.target.world, "value", m.target.id)
		now, _ := strconv.ParseFloat(text, 64)
		return goal - now, err
	}
	if err := m.focus(ctx, true); err != nil {
		return err
	}
	distance, err := left()
	initial := distance
	for _, keys := range [][2]string{{"PageDown", "PageUp"}, {"ArrowDown", "ArrowUp"}, {"ArrowLeft", "ArrowRight"}} {
		for stride, presses := 0.0, 0; err == nil && math.Abs(distance) > stride/2+1e-9 && presses < 2000; presses++ {
			before, key := distance, keys[0]
			if distance > 0 {
				key = keys[1]
			}
			if err := m.tab.press(ctx, key); err != nil {
				return err
			}
			if distance, err = left(); err == nil && distance == before && tell(ctx, m.target.world, "nextFrame") == nil {
				distance, err = left()
			}
			if stride = math.Abs(distance - before); stride == 0 {
				break
			}
		}
	}
	if err == nil && distance != 0 && distance == initial && m.element.Role == "slider" && m.element.Type != "range" {
		return m.dragSlider(ctx, left)
	}
	return err
}

// placeSelection clicks as a person would, then corrects the caret or selection to the character.
func (m *PreparedAction) placeSelection(ctx context.Context) error {
	if err := m.click(ctx); err != nil {
		return err
	}
	edge := m.action.Value
	if m.action.Verb == step.SelectText {
		edge = "all"
		// Toolbars appear when the mouse ends a selection.
		end, err := m.tab.locate(ctx, "hitPoint", m.target, hitPointRequest{Phrase: m.action.Phrase, Edge: "end"}, m.action.Target)
		if err == nil && m.element.Href == "" {
			err = m.tab.clickAt(ctx, end, input.DispatchMouseEventParams{Button: "left", Buttons: 1, ClickCount: 1, Modifiers: int64(keyboard.Shift)})
			if err != nil {
				return err
			}
		}
	}
	found, err := script[bool](ctx, m.target.world, "select", m.target.id, m.action.Phrase, edge)
	if err == nil && !found && m.action.Phrase != "" {
		return fmt.Errorf("%s does not hold %q", m.action.Target, m.action.Phrase)
	}
	return err
}
