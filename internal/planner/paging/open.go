package paging

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/records"
	"github.com/errand/errand/internal/planner"
)

const (
	// drawing is how long a list that shows no records is given to show some.
	drawing = 700 * time.Millisecond
	// fetching is how much longer it is given while the page waits for its server.
	fetching = 12 * time.Second
)

const errFetching = planner.RetryableError("the page is still fetching")

// Open waits for the list that a query means. The error is a *records.NotFound if there is none.
func Open(ctx context.Context, executor planner.Executor, q records.Query, timeout time.Duration) (*Walker, error) {
	if err := executor.Match(ctx, records.Selectors); err != nil {
		return nil, err
	}
	w, began := &Walker{executor: executor, noun: q.Noun}, time.Now()
	var fetched time.Time
	var failure error
	find := func(s *page.Snapshot) error {
		if s.Fetching {
			fetched = time.Now()
		}
		w.List, failure = records.Find(s, q)
		missing, isMissing := errors.AsType[*records.NotFound](failure)
		isEmpty := failure == nil && len(w.List.Records) == 0
		isCards := failure == nil && q.Table && !w.List.IsTable()
		switch waited := time.Since(began); {
		case (isMissing || isEmpty || isCards) && time.Since(fetched) < drawing:
			// Many apps say "0 results" until their records arrive.
			return errFetching
		case isMissing && (waited < drawing || !missing.Empty):
			return planner.Retryable(failure)
		case isEmpty && (waited < drawing || !records.SaysEmpty(s) && waited < timeout/2):
			return planner.RetryableError("the list may not have been drawn yet")
		case (isMissing || isEmpty) && waited < planner.Timeout:
			// It may not have asked for them yet.
			return planner.ErrUnlessIdle
		case isCards && waited < timeout*3/4:
			// An app often draws its summary well before its table.
			return planner.RetryableError("the table may not have been drawn yet")
		}
		return failure
	}
	err := executor.Await(ctx, timeout, find)
	if errors.Is(err, planner.ErrUnlessIdle) {
		err = executor.Await(ctx, planner.Timeout, find)
	}
	if errors.Is(err, errFetching) {
		err = executor.Await(ctx, fetching, find)
	}
	if errors.Is(err, errFetching) {
		return nil, errors.New("the page shows no records, and has not stopped waiting for its server, so errand cannot tell whether there are any; run the task again when the site is quicker")
	} else if err = cmp.Or(err, failure); err != nil {
		return nil, err
	}
	return w, w.widen(ctx)
}
