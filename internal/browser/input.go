package browser

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/journal"
)

func (m *PreparedAction) input(ctx context.Context) error {
	a, t := m.action, m.tab
	if a.At != nil {
		return m.inputAtPoint(ctx)
	}
	switch a.Verb {
	case journal.Navigate:
		return t.navigate(ctx, a.Value)
	case journal.Back, journal.Forward:
		return t.travel(ctx, a.Verb == journal.Back)
	case journal.Reload:
		return t.reload(ctx)
	case journal.SwitchTab:
		return m.window.switchTab(ctx, a.Value)
	case journal.CloseTab:
		return t.close(ctx)
	case journal.Accept, journal.Dismiss:
		return t.answer(ctx, a.Verb == journal.Accept, a.Value)
	case journal.Click, journal.DoubleClick, journal.RightClick, journal.Check, journal.Uncheck:
		return m.click(ctx)
	case journal.Hover:
		return m.hover(ctx)
	case journal.Drag:
		return m.drag(ctx)
	case journal.Choose, journal.Unchoose:
		return m.choose(ctx)
	case journal.Fill, journal.Append, journal.Clear:
		return m.fill(ctx)
	case journal.PlaceCaret, journal.SelectText:
		return m.placeSelection(ctx)
	case journal.Type:
		return t.typeText(ctx, a.Value, m.before.Focused(), true)
	case journal.Press:
		return m.press(ctx)
	case journal.Upload:
		return m.upload(ctx, strings.Split(a.Value, "\n"))
	case journal.Scroll:
		return m.scroll(ctx)
	case journal.Wait:
		length, err := time.ParseDuration(a.Value)
		m.window.update(func() { m.window.traffic.inputting = false })
		m.window.Pause(ctx, length)
		return err
	}
	return fmt.Errorf("the browser has no action %q", a.Verb)
}
