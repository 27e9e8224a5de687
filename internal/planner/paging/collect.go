package paging

import (
	"context"
	"fmt"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/records"
)

// The bounds of one reading, as docs/limits.md has them.
const mostRecords, mostPages = 100_000, 5000

// Result is all that was read of a list.
type Result struct {
	Columns []records.Column
	Records []records.Record
	// Moves counts the pages and the stretches after the first, and Pages the pages.
	Moves, Pages int
	// GoesOn says that the list has more pages than were asked for.
	GoesOn bool
	// Partial says that it may have records which were not read, for that reason or because enough were.
	Partial bool
}

// Collect reads the list from its start. Enough, if it is given, is asked after each page whether to stop early.
func (w *Walker) Collect(ctx context.Context, allPages bool, enough func(Result) bool) (Result, error) {
	if err := w.Rewind(ctx, allPages); err != nil {
		return Result{}, err
	}
	var all records.Collection
	var stated records.Pager
	all.AddPage(w.List)
	result, idle, shifted := Result{Pages: 1}, 0, false
	for {
		pager := w.Pager()
		if stated.Paged && pager.Paged && pager.Total < stated.Total && result.Pages > 1 {
			return result, fmt.Errorf("the list shrank from %d records to %d while it was read, so one may have slipped on to a page that was already read; run the task again", stated.Total, pager.Total)
		}
		if pager.Total > 0 || pager.Pages > 0 {
			shifted, stated = shifted || stated.Total > 0 && pager.Total > stated.Total, pager
		}
		if result.Columns = all.Columns; enough != nil {
			if result.Records = all.Records(shifted); enough(result) {
				result.Partial = true
				return result, nil
			}
		}
		if all.Len() > mostRecords || result.Pages > mostPages {
			return result, fmt.Errorf(`the list goes on after %d records on %s, and errand reads at most %d on %d; filter it on the page first, or ask for "the first 1000"`,
				all.Len(), journal.Count(result.Pages, "page"), mostRecords, mostPages)
		}
		had := all.Len()
		moved, err := w.advance(ctx, allPages)
		if err == nil && moved == grew {
			err = w.join(ctx, &all)
		}
		if err != nil {
			return result, err
		}
		if moved == ended || moved == turned && !all.AddPage(w.List) {
			break
		}
		// A list whose rows keep changing would never seem to end.
		if idle++; all.Len() > had {
			idle, result.Moves = 0, result.Moves+1
		} else if idle > 3 {
			w.still = true
		}
		if idle > 6 {
			break
		}
		if moved == turned {
			result.Pages++
		}
	}
	pager := w.Pager()
	if allPages && result.Moves == 0 && pager.Unknown != nil {
		return result, fmt.Errorf(`the list seems to have more pages, and errand cannot tell how %s turns them; add "on this page", and write the clicks that lead to the others`, pager.Unknown)
	}
	result.GoesOn = !allPages && (pager.Next != nil && !pager.IsLast || pager.More != nil || pager.Back != nil && !pager.IsFirst || pager.Unknown != nil)
	// Rows that look alike may stand on both sides of a page's end. Only the first page shows whether one was pushed there.
	if all.MayHaveTwins() && !shifted {
		if err := w.Rewind(ctx, true); err != nil {
			return result, err
		}
		shifted = !all.HasPage(w.List) || stated.Paged && all.Len() > stated.Total
	}
	result.Columns, result.Records, result.Partial = all.Columns, all.Records(shifted), result.GoesOn
	return result, shortfall(result, stated, allPages)
}

// join adds the stretch that the list now shows.
func (w *Walker) join(ctx context.Context, all *records.Collection) error {
	for range 3 {
		if all.AddMore(w.List) {
			return nil
		}
		if moved, err := w.shift(ctx, w.scroller(), "up"); err != nil {
			return err
		} else if !moved {
			break
		}
	}
	return fmt.Errorf("after %d records the list showed others that do not join on to them, so some may be missed; wait until it stops changing, and run the task again", all.Len())
}

func shortfall(result Result, stated records.Pager, allPages bool) error {
	const advice = `the list may have changed meanwhile, or go on in a way that errand does not know. Run the task again, or add "on this page"`
	switch read := len(result.Records); {
	case !allPages && (result.GoesOn || stated.Present), stated.Vague && result.Moves == 0 && !stated.Present:
	case !allPages && result.Moves == 0:
	case read < stated.Total:
		return fmt.Errorf("the page says that the list has %d records, and errand found %d on %s; %s", stated.Total, read, journal.Count(result.Pages, "page"), advice)
	case allPages && result.Pages < stated.Pages && result.Moves < stated.Pages-1:
		return fmt.Errorf("the page says that the list has %d pages, and errand found %d; %s", stated.Pages, result.Pages, advice)
	}
	return nil
}

// Seek goes on from where the walker is until the list passes a test, and reports whether it does.
func (w *Walker) Seek(ctx context.Context, test func(*records.List) bool) (bool, error) {
	var seen records.Collection
	for moves := 0; !test(w.List); moves++ {
		if isNew := seen.AddPage(w.List); !isNew || moves > mostRecords {
			return false, nil
		}
		if moved, err := w.advance(ctx, true); err != nil || moved == ended {
			return false, err
		}
	}
	return true, nil
}
