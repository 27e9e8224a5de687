// Package paging goes through a list as a person would: by scrolling it, and by its Next, its page numbers or its "Load more".
package paging

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/records"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/planner"
)

// Walker is a place in a list.
type Walker struct {
	// List is what the page has of it now.
	List *records.List

	executor planner.Executor
	noun     string
	// number is the page's, if the walker has seen the first.
	number int
	// virtual says that scrolling has brought up records, and still that it has brought up none on a list that has pages.
	virtual, still bool
}

// With has the walker go on with the executor of another step.
func (w *Walker) With(executor planner.Executor) *Walker {
	w.executor = executor
	return w
}

// Refresh reads the list from the page as it is, and reports whether the page has it.
func (w *Walker) Refresh(ctx context.Context) (bool, error) {
	if err := w.executor.Match(ctx, records.Selectors); err != nil {
		return false, err
	}
	now := w.List.In(w.executor.Page())
	if now == nil {
		return false, nil
	}
	w.List = now
	return true, w.widen(ctx)
}

// Pager returns what the page says about how the list goes on.
func (w *Walker) Pager() records.Pager { return w.List.Pager(w.noun) }

// move is how a walker has gone on.
type move int

const (
	ended move = iota
	grew
	turned
)

// advance shows more of the list. Without allPages it only scrolls.
func (w *Walker) advance(ctx context.Context, allPages bool) (move, error) {
	pager := w.Pager()
	if !w.still && (w.List.Scroller() != nil || !pager.Present && pager.More == nil) {
		if more, err := w.scroll(ctx); more || err != nil {
			w.virtual = true
			return grew, err
		}
		pager = w.Pager()
	}
	if pager.Next == nil && pager.Page == 0 && w.number > 0 {
		pager.Next = w.List.PageLink(w.number + 1)
	}
	switch {
	case !allPages || pager.IsLast && pager.More == nil:
	case pager.More != nil && (!pager.Paged || len(w.List.Records) < pager.Total):
		if more, err := w.turn(ctx, pager.More, "Load more of the list", planner.Timeout); more || err != nil {
			return grew, err
		}
	case pager.Next != nil:
		if more, err := w.turn(ctx, pager.Next, "Go to the next page", planner.Timeout); more || err != nil {
			if w.number > 0 {
				w.number++
			}
			return turned, cmp.Or(err, w.toTop(ctx))
		}
	}
	return ended, nil
}

// turn clicks a control of the pager, and reports whether the list then shows other records.
func (w *Walker) turn(ctx context.Context, control *page.Element, reason string, timeout time.Duration) (bool, error) {
	before := w.List
	if err := planner.Do(ctx, w.executor, journal.Action{Verb: step.Click, Paging: true, AllowNoOp: true, Reason: reason}, control); err != nil {
		return false, err
	}
	click := w.executor.Last()
	if !click.Requested && !click.Changed && !click.HasPendingTimers {
		timeout = min(timeout, drawing)
	}
	failure, unanswered := failureOf(click), unansweredOf(click)
	var now *records.List
	err := w.executor.Await(ctx, timeout, func(s *page.Snapshot) error {
		now = before.In(s)
		if now != nil && len(now.Records) > 0 && records.Differs(before, now) || failure != nil || records.SaysEmpty(s) && (now == nil || len(now.Records) == 0) {
			return nil
		}
		return planner.RetryableError("the list has not changed")
	})
	switch _, waited := errors.AsType[planner.RetryableError](err); {
	case err != nil && !waited:
		return false, err
	case now != nil && len(now.Records) > 0 && records.Differs(before, now):
		w.List = now
		return true, w.widen(ctx)
	case failure != nil:
		return false, fmt.Errorf("%s brought no more of the list: %w; run the task again when the site works", control, failure)
	case waited && unanswered != nil:
		return false, fmt.Errorf("%s brought no more of the list, as %s was not answered in time; run the task again when the site works", control, unanswered)
	case now == nil && waited:
		return false, fmt.Errorf(`%s led to a page without the list, so errand cannot tell whether it has seen all of it; add "on this page", or write the clicks that turn its pages`, control)
	case now != nil:
		w.List = now
	}
	return false, nil
}

func failureOf(click planner.ActionResult) error {
	for _, r := range click.Requests {
		switch {
		case isIncidental(r):
		case r.Status >= http.StatusBadRequest:
			return fmt.Errorf("%s was answered %d %s", r, r.Status, http.StatusText(r.Status))
		case r.Failure != "":
			return fmt.Errorf("%s failed (%s)", r, r.Failure)
		}
	}
	return nil
}

func unansweredOf(click planner.ActionResult) *journal.Request {
	for i, r := range click.Requests {
		if !isIncidental(r) && r.Status == 0 && !r.Answered && r.Blocked == "" {
			return &click.Requests[i]
		}
	}
	return nil
}

func isIncidental(r journal.Request) bool {
	return r.ThirdParty || r.Routine || r.Aborted || r.Kind == journal.Opaque
}

// Rewind goes to the start of the list, and without allPages to the start of its page.
func (w *Walker) Rewind(ctx context.Context, allPages bool) error {
	for turns := 0; allPages && turns < mostPages; turns++ {
		pager := w.Pager()
		if pager.Back == nil && pager.Page == 0 && w.number != 1 {
			pager.Back = w.List.PageLink(1)
		}
		if pager.IsFirst || pager.Back == nil {
			break
		}
		moved, err := w.turn(ctx, pager.Back, "Go back to the first page", planner.Timeout/2)
		if err != nil {
			return err
		} else if !moved {
			break
		}
	}
	if w.number = 0; allPages {
		w.number = 1
	}
	return w.toTop(ctx)
}
