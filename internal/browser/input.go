package browser

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/run"
)

func (m *Move) input(ctx context.Context) error {
	a, t := m.action, m.tab
	if a.At != nil {
		return m.inputAtPoint(ctx)
	}
	switch a.Verb {
	case run.Navigate:
		return t.navigate(ctx, a.Value)
	case run.Back, run.Forward:
		return t.travel(ctx, a.Verb == run.Back)
	case run.Reload:
		return t.reload(ctx)
	case run.SwitchTab:
		return m.window.switchTab(ctx, a.Value)
	case run.CloseTab:
		return t.close(ctx)
	case run.Accept, run.Dismiss:
		return t.answer(ctx, a.Verb == run.Accept, a.Value)
	case run.Click, run.DoubleClick, run.RightClick, run.Check, run.Uncheck:
		return m.click(ctx)
	case run.Hover:
		return m.hover(ctx)
	case run.Drag:
		return m.drag(ctx)
	case run.Choose, run.Unchoose:
		return m.choose(ctx)
	case run.Fill, run.Append, run.Clear:
		return m.fill(ctx)
	case run.PlaceCaret, run.SelectText:
		return m.placeSelection(ctx)
	case run.Type:
		return t.typeText(ctx, a.Value, m.before.Focused(), true)
	case run.Press:
		return m.press(ctx)
	case run.Upload:
		return m.upload(ctx, strings.Split(a.Value, "\n"))
	case run.Scroll:
		return m.scroll(ctx)
	case run.Wait:
		length, err := time.ParseDuration(a.Value)
		m.window.update(func() { m.window.traffic.inputting = false })
		m.window.Pause(ctx, length)
		return err
	}
	return fmt.Errorf("the browser has no action %q", a.Verb)
}
