package rules

import (
	"context"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/records"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

// How a loop gets back to its list.

// way is how to get to a list.
type way struct {
	// start is the address at which the loop began, and latest the one at which it last found an item.
	start, latest string
	// trail has the actions that brought the list up after the page had loaded.
	trail []planner.ActionResult
	tabs  int
}

// followTrail notes an action that may be needed again, to get from an address to a list.
func (h *stepExecutor) followTrail() {
	const longest = 12
	last := h.Last()
	if l := h.innermost(); l != nil && last.Passed {
		if field := last.Field(); last.Submitted() || last.Wrote {
			l.item.unsaved, l.item.entered = nil, false
		} else if field != nil {
			if l.item.entered = true; planner.OwningForm(field) != nil {
				l.item.unsaved = field
			}
		}
	}
	switch {
	case last.After == nil || last.Paging || len(h.trail) > 0 && h.trail[len(h.trail)-1].Number == last.Number:
	case last.Wrote || last.Before.URL != last.After.URL || last.Before.Document != last.After.Document || len(h.trail) == longest:
		h.trail = nil
	case last.Passed && last.On != nil && !last.Commits:
		h.trail = append(slices.Clone(h.trail), planner.ActionResult{Action: last.Action, On: last.On, Number: last.Number})
	}
}

// returnToPlace shows the list where the latest item was found. An app may have gone to another page or tab of it, whose rows can look like the loop's.
func (l *loop) returnToPlace(ctx context.Context, h *stepExecutor, it *item) (bool, error) {
	shown, err := l.showList(ctx, h)
	if !shown || err != nil {
		return shown, err
	}
	if h.Page().URL != l.way.latest {
		found, _ := l.match(l.walker.List, it, false)
		if l.hasStrayed() || found == nil && l.way.latest != l.way.start {
			shown, err = l.load(ctx, h, l.way.latest)
		}
	}
	if shown && err == nil && len(l.way.trail) > 0 && l.hasStrayed() {
		return l.restart(ctx, h)
	}
	return shown, err
}

// hasStrayed reports whether the list shows more records that the loop has never seen than the work on one item would explain.
func (l *loop) hasStrayed() bool {
	unknown := 0
	for _, r := range l.walker.List.Records {
		content := l.identifier.Of(r).Content
		if _, read := l.places[content]; !read && !l.lastSeen[content] {
			unknown++
		}
	}
	return unknown > 1 || unknown == 1 && len(l.walker.List.Records) == 1
}

// showList returns to the list from wherever an item's steps have ended. It reports false if the list is not there, as an empty one may not be.
func (l *loop) showList(ctx context.Context, h *stepExecutor) (bool, error) {
	w := l.walker.With(h)
	for len(h.Page().Tabs) > max(l.way.tabs, 1) {
		back := journal.Action{Verb: step.CloseTab, Paging: true, Reason: "Close the item's tab"}
		if h.Page().Tabs[max(l.way.tabs, 1)-1].Current {
			back = journal.Action{Verb: step.SwitchTab, Value: fmt.Sprint(len(h.Page().Tabs)), Paging: true}
		}
		if err := h.do(ctx, back, nil); err != nil {
			return false, err
		}
	}
	isOver := func(layer *page.Element) bool {
		now := w.List.In(h.Page())
		return layer != nil && layer.Born() > 0 && (now == nil || !layer.Contains(now.Last()) && layer.Box.Overlaps(now.Container.Box) && layer.Box.Height > 150)
	}
	if h.Page().Prompt == nil && isOver(topmost(h.Page())) {
		h.paging, h.clause = true, "Go back to the list"
		err := h.close(ctx, grammar.Command{Intent: grammar.Close})
		if h.paging = false; err != nil {
			return false, err
		}
	}
	if shown, err := w.Refresh(ctx); shown || err != nil {
		return shown, err
	}
	return l.load(ctx, h, l.way.latest)
}

// load opens an address of the list, and takes the trail from there if the list does not come up by itself.
func (l *loop) load(ctx context.Context, h *stepExecutor, address string) (bool, error) {
	if shown, err := l.visit(ctx, h, address); shown || err != nil || len(l.way.trail) == 0 {
		return shown, err
	}
	return l.retrace(ctx, h)
}

// restart brings the list up as it was when the loop began.
func (l *loop) restart(ctx context.Context, h *stepExecutor) (bool, error) {
	if shown, err := l.visit(ctx, h, l.way.start); err != nil || len(l.way.trail) == 0 {
		return shown, err
	}
	return l.retrace(ctx, h)
}

func (l *loop) visit(ctx context.Context, h *stepExecutor, address string) (bool, error) {
	action := journal.Action{Verb: step.Navigate, Value: address, Paging: true, Reason: "Go back to the list"}
	if address == h.Page().URL {
		action.Verb, action.Value = step.Reload, ""
	}
	if err := h.do(ctx, action, nil); err != nil {
		return false, err
	}
	return l.awaitList(ctx, h, len(l.way.trail) > 0)
}

// retrace does the actions of the trail again.
func (l *loop) retrace(ctx context.Context, h *stepExecutor) (bool, error) {
	for _, earlier := range l.way.trail {
		mark, _ := locator.FingerprintOf(earlier.On, earlier.Reason)
		err := h.Act(ctx, func(s *page.Snapshot) (journal.Action, error) {
			target, err := mark.Find(s)
			if err != nil {
				return journal.Action{}, fmt.Errorf("could not bring the list up again: %w", err)
			}
			return journal.Action{Verb: earlier.Verb, Value: earlier.Value, Element: target.Number, Paging: true, AllowNoOp: true, Reason: earlier.Reason}, nil
		})
		if err != nil {
			return false, err
		}
	}
	return l.awaitList(ctx, h, false)
}

func (l *loop) awaitList(ctx context.Context, h *stepExecutor, briefly bool) (bool, error) {
	timeout := planner.Timeout / 2
	if briefly {
		timeout = drawing
	}
	_ = h.Await(ctx, timeout, func(s *page.Snapshot) error { // Refresh says whether it has come
		if now := l.walker.List.In(s); (now == nil || len(now.Records) == 0) && !records.SaysEmpty(s) {
			return planner.RetryableError("the list is not there")
		}
		return nil
	})
	return l.walker.Refresh(ctx)
}
