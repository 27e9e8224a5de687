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
	if c.Rows != nil {
		return h.expectRows(ctx, c)
	}
	// A value for a field waits until that is known.
	if c.Intent != grammar.Type && c.Intent != grammar.Set && c.Intent != grammar.Choose {
		c = h.withDate(c)
	}
	if do := h.handlerOf(c.Intent); do != nil {
		return do(ctx, c)
	}
	return fmt.Errorf("the rules have no way to %s", c.Intent)
}

type handler func(context.Context, grammar.Command) error

// handlerOf returns what carries out an intent, or nil.
func (h *stepExecutor) handlerOf(intent grammar.Intent) handler {
	switch intent {
	case grammar.Visit:
		return h.visit
	case grammar.Back, grammar.Forward, grammar.Reload:
		return repeated(h.plain)
	case grammar.RightClick:
		return h.rightClick
	case grammar.Click, grammar.DoubleClick, grammar.Hover, grammar.Open:
		return repeated(h.point)
	case grammar.Do, grammar.Submit:
		return h.doButton
	case grammar.Rename:
		return h.rename
	case grammar.Drag:
		return h.drag
	case grammar.Scroll, grammar.ScrollTo:
		return repeated(h.scroll)
	case grammar.Type, grammar.Set, grammar.Choose, grammar.Unchoose, grammar.Clear:
		return h.set
	case grammar.SetAll:
		return func(ctx context.Context, c grammar.Command) error { return h.setAll(ctx, c.Fields) }
	case grammar.Pick:
		return h.pick
	case grammar.Check, grammar.Uncheck, grammar.Toggle:
		return h.toggle
	case grammar.Press:
		return repeated(h.press)
	case grammar.Append:
		return h.append
	case grammar.Replace, grammar.PlaceCaret, grammar.SelectText:
		return h.edit
	case grammar.Format:
		return h.format
	case grammar.NewLine:
		return h.newLine
	case grammar.Locate:
		return h.locate
	case grammar.Insert:
		return h.insert
	case grammar.Upload:
		return h.upload
	case grammar.Download:
		return h.download
	case grammar.DownloadAll:
		return h.downloadAll
	case grammar.Expect, grammar.Await:
		return h.expect
	case grammar.Read:
		return h.read
	case grammar.ReadTable:
		return h.readTable
	case grammar.Nothing:
		return func(ctx context.Context, _ grammar.Command) error {
			return h.do(ctx, journal.Action{Verb: step.Assert, Value: "the page has loaded"}, nil)
		}
	case grammar.Accept, grammar.Dismiss:
		return h.answer
	case grammar.Close:
		return h.close
	case grammar.SwitchTab:
		return h.switchTab
	case grammar.Pause, grammar.CloseTab, grammar.CloseBrowser:
		return h.plain
	case grammar.Search:
		return h.search
	case grammar.Allow, grammar.Block:
		return h.permit
	case grammar.SendRequest, grammar.Mock, grammar.Unmock:
		return h.useNetwork
	case grammar.Paste:
		return h.paste
	case grammar.SignIn:
		return h.signIn
	case grammar.Filter:
		return h.filter
	case grammar.Sort:
		return h.sort
	case grammar.Create:
		return h.create
	}
	return nil
}

// plain carries out a verb that has no target.
func (h *stepExecutor) plain(ctx context.Context, c grammar.Command) error {
	return h.do(ctx, journal.Action{Verb: c.Intent.Verb(), Value: c.Value}, nil)
}

// repeated does a command as many times as it says: "Press Tab twice".
func repeated(do handler) handler {
	return func(ctx context.Context, c grammar.Command) error {
		for range max(c.Times, 1) {
			if err := do(ctx, c); err != nil {
				return err
			}
		}
		return nil
	}
}
