package browser

import (
	"bytes"
	"context"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/input"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
)

// prepareAtPoint prepares an action on bare coordinates. What is drawn on a canvas shows only in a picture, so one is kept.
func (m *PreparedAction) prepareAtPoint(ctx context.Context) error {
	for _, at := range []*journal.Point{m.action.At, m.action.To} {
		if view := m.before.Viewport; at != nil && (at.X < 0 || at.Y < 0 || at.X >= view.Width || at.Y >= view.Height) {
			return fmt.Errorf("%s is outside the page's %.0fx%.0f pixels; scroll it into view first", at, view.Width, view.Height)
		}
	}
	m.point = point{m.action.At.X, m.action.At.Y}
	if m.action.Verb != step.Hover {
		if err := m.tab.moveTo(ctx, m.point); err != nil {
			return err
		}
	}
	first, _ := m.window.Screenshot(ctx, false)
	m.window.Pause(ctx, 50*time.Millisecond)
	// A picture that moves by itself proves nothing.
	if second, _ := m.window.Screenshot(ctx, false); bytes.Equal(first, second) {
		m.picture = first
	}
	return nil
}

func (m *PreparedAction) inputAtPoint(ctx context.Context) error {
	t, press := m.tab, input.DispatchMouseEventParams{Button: "left", Buttons: 1, ClickCount: 1}
	switch m.action.Verb {
	case step.Hover:
		return m.hover(ctx)
	case step.RightClick:
		press.Button, press.Buttons = "right", 2
	case step.DoubleClick:
		if err := t.clickAt(ctx, m.point, press); err != nil {
			return err
		}
		press.ClickCount++
	case step.Drag:
		return m.stroke(ctx, press)
	}
	return t.clickAt(ctx, m.point, press)
}

func (m *PreparedAction) stroke(ctx context.Context, button input.DispatchMouseEventParams) error {
	const steps = 12
	from, to := m.point, point{m.action.To.X, m.action.To.Y}
	err := m.tab.mouse(ctx, from, pressed(button))
	for step := 1.0; step <= steps && err == nil; step++ {
		at := point{from.x + (to.x-from.x)*step/steps, from.y + (to.y-from.y)*step/steps}
		err = m.tab.mouse(ctx, at, input.DispatchMouseEventParams{Type: "mouseMoved", Button: "left", Buttons: 1})
	}
	if err != nil {
		return err
	}
	return m.tab.mouse(ctx, to, released(button))
}

// repainted reports whether a still page looks different after input on a canvas.
func (m *PreparedAction) repainted(ctx context.Context) bool {
	if m.picture == nil {
		return false
	}
	if under := m.before.At(m.point.x, m.point.y); under == nil || !under.Has("canvas", "image") {
		return false
	}
	now, err := m.window.Screenshot(ctx, false)
	return err == nil && !bytes.Equal(now, m.picture)
}
