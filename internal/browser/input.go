package browser

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/step"
)

func (m *PreparedAction) input(ctx context.Context) error {
	if m.action.At != nil {
		return m.inputAtPoint(ctx)
	}
	if send := m.handler(); send != nil {
		return send(ctx)
	}
	return fmt.Errorf("the browser has no action %q", m.action.Verb)
}

// handler returns what sends the input of the action's verb, or nil.
func (m *PreparedAction) handler() func(context.Context) error {
	a, t := m.action, m.tab
	switch a.Verb {
	case step.Navigate:
		return m.navigate
	case step.Back, step.Forward:
		return func(ctx context.Context) error { return t.travel(ctx, a.Verb == step.Back) }
	case step.Reload:
		return t.reload
	case step.Authenticate:
		return m.authenticate
	case step.SwitchTab:
		return func(ctx context.Context) error { return m.window.switchTab(ctx, a.Value) }
	case step.CloseTab:
		return t.close
	case step.Accept, step.Dismiss:
		return func(ctx context.Context) error { return t.answer(ctx, a.Verb == step.Accept, a.Value) }
	case step.Click, step.DoubleClick, step.RightClick, step.Check, step.Uncheck:
		return m.click
	case step.Hover:
		return m.hover
	case step.Drag:
		return m.drag
	case step.Choose, step.Unchoose:
		return m.choose
	case step.Fill, step.Append, step.Clear:
		return m.fill
	case step.PlaceCaret, step.SelectText:
		return m.placeSelection
	case step.Type:
		return func(ctx context.Context) error { return t.typeText(ctx, a.Value, m.before.Focused(), true) }
	case step.Press:
		return m.press
	case step.Upload:
		return func(ctx context.Context) error { return m.upload(ctx, strings.Split(a.Value, "\n")) }
	case step.Download:
		return m.saveShown
	case step.Scroll:
		return m.scroll
	case step.Wait:
		return m.pause
	}
	return nil
}

func (m *PreparedAction) navigate(ctx context.Context) error {
	err := m.tab.navigate(ctx, m.action.Value)
	if bare, is := errors.AsType[bareStatusError](err); is && m.action.AsksForStatus(bare.status) {
		return nil
	}
	return err
}

func (m *PreparedAction) pause(ctx context.Context) error {
	length, err := time.ParseDuration(m.action.Value)
	m.window.update(func() { m.window.traffic.inputting = false })
	m.window.Pause(ctx, length)
	return err
}
