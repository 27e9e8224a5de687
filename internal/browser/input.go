package browser

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/step"
)

func (m *PreparedAction) input(ctx context.Context) error {
	a, t := m.action, m.tab
	if a.At != nil {
		return m.inputAtPoint(ctx)
	}
	switch a.Verb {
	case step.Navigate:
		return t.navigate(ctx, a.Value)
	case step.Back, step.Forward:
		return t.travel(ctx, a.Verb == step.Back)
	case step.Reload:
		return t.reload(ctx)
	case step.SwitchTab:
		return m.window.switchTab(ctx, a.Value)
	case step.CloseTab:
		return t.close(ctx)
	case step.Accept, step.Dismiss:
		return t.answer(ctx, a.Verb == step.Accept, a.Value)
	case step.Click, step.DoubleClick, step.RightClick, step.Check, step.Uncheck:
		return m.click(ctx)
	case step.Hover:
		return m.hover(ctx)
	case step.Drag:
		return m.drag(ctx)
	case step.Choose, step.Unchoose:
		return m.choose(ctx)
	case step.Fill, step.Append, step.Clear:
		return m.fill(ctx)
	case step.PlaceCaret, step.SelectText:
		return m.placeSelection(ctx)
	case step.Type:
		return t.typeText(ctx, a.Value, m.before.Focused(), true)
	case step.Press:
		return m.press(ctx)
	case step.Upload:
		return m.upload(ctx, strings.Split(a.Value, "\n"))
	case step.Scroll:
		return m.scroll(ctx)
	case step.Wait:
		length, err := time.ParseDuration(a.Value)
		m.window.update(func() { m.window.traffic.inputting = false })
		m.window.Pause(ctx, length)
		return err
	}
	return fmt.Errorf("the browser has no action %q", a.Verb)
}
