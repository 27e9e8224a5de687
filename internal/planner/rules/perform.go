package rules

import (
	"context"
	"fmt"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

func (h *stepExecutor) perform(ctx context.Context, c grammar.Command) error {
	if c.Optional && !c.Target.Empty() {
		if err := h.Await(ctx, planner.Timeout/4, func(s *page.Snapshot) error { _, err := h.fit(s, c); return err }); err != nil {
			return err
		}
	}
	c, given := withoutBlanks(c)
	if !given {
		return h.leave(ctx, c)
	}
	switch c.Intent {
	case grammar.Visit:
		return h.visit(ctx, c)
	case grammar.Back, grammar.Forward, grammar.Reload:
		return repeat(c.Times, func() error { return h.do(ctx, journal.Action{Verb: step.Verb(c.Intent)}, nil) })
	case grammar.RightClick:
		return h.rightClick(ctx, c)
	case grammar.Click, grammar.DoubleClick, grammar.Hover, grammar.Open:
		return repeat(c.Times, func() error { return h.point(ctx, c) })
	case grammar.Do, grammar.Submit:
		return h.doButton(ctx, c)
	case grammar.Drag:
		return h.drag(ctx, c)
	case grammar.Scroll, grammar.ScrollTo:
		return repeat(c.Times, func() error { return h.scroll(ctx, c) })
	case grammar.Type, grammar.Set, grammar.Choose, grammar.Unchoose, grammar.Clear:
		return h.set(ctx, c)
	case grammar.SetAll:
		return h.setAll(ctx, c.Fields)
	case grammar.Pick:
		return h.pick(ctx, c)
	case grammar.Check, grammar.Uncheck, grammar.Toggle:
		return h.toggle(ctx, c)
	case grammar.Press:
		return repeat(c.Times, func() error { return h.press(ctx, c) })
	case grammar.Append:
		return h.append(ctx, c)
	case grammar.Replace, grammar.PlaceCaret, grammar.SelectText:
		return h.edit(ctx, c)
	case grammar.Format:
		return h.format(ctx, c)
	case grammar.NewLine:
		return h.newLine(ctx, c)
	case grammar.Locate:
		return h.locate(ctx, c)
	case grammar.Insert:
		return h.insert(ctx, c)
	case grammar.Upload:
		return h.upload(ctx, c)
	case grammar.Pause:
		return h.do(ctx, journal.Action{Verb: step.Wait, Value: c.Value}, nil)
	case grammar.Expect, grammar.Await:
		return h.expect(ctx, c)
	case grammar.Read:
		return h.read(ctx, c)
	case grammar.Nothing:
		return h.do(ctx, journal.Action{Verb: step.Assert, Value: "the page has loaded"}, nil)
	case grammar.Accept, grammar.Dismiss:
		return h.answer(ctx, c)
	case grammar.Close:
		return h.close(ctx, c)
	case grammar.SwitchTab:
		return h.switchTab(ctx, c)
	case grammar.CloseTab:
		return h.do(ctx, journal.Action{Verb: step.CloseTab}, nil)
	case grammar.CloseBrowser:
		return h.do(ctx, journal.Action{Verb: step.Close}, nil)
	case grammar.Search:
		return h.search(ctx, c)
	case grammar.SignIn:
		return h.signIn(ctx, c)
	case grammar.Filter:
		return h.filter(ctx, c)
	case grammar.Sort:
		return h.sort(ctx, c)
	case grammar.Create:
		return h.create(ctx, c)
	}
	return fmt.Errorf("the rules have no way to %s", c.Intent)
}

func repeat(times int, do func() error) error {
	for range max(times, 1) {
		if err := do(); err != nil {
			return err
		}
	}
	return nil
}
