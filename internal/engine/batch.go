package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/errand/errand/internal/core/journal"
)

// Batch is one task, done once for each of some rows. The public Batch documents its fields.
type Batch struct {
	Request      Request
	Name, Source string
	Rows         []map[string]string
	Details      []RowDetails
	Similar      Similar
	Parallel     int
	Timeout      time.Duration
	OnRow        func(index int, row Row)
	OnPause      func(time.Duration)
	// OnCheck is told, before any row is done, how many have been checked.
	OnCheck func(rows int)
}

// RowDetails is what a table says of a row besides its variables.
type RowDetails struct {
	// Others are the cells that fill no variable, by column. They tell apart rows with the same variables.
	Others map[string]string
	// Meanings have a variable's value as 2031-10-15 or 1234.5, for a field that takes a date or a number. Other fields get the value as it is.
	Meanings map[string]string
	// Shown has what a workbook shows in place of a variable's value. The first release knew the row by that.
	Shown map[string]string
}

// Similar is a value of [Batch.Similar].
type Similar string

// A similar row is a new one, or the earlier one after an edit.
const (
	SimilarIsNew  Similar = "new"
	SimilarIsSame Similar = "same"
)

// Row is what came of one row of a batch. It has no Status if the batch stopped before it.
type Row struct {
	journal.Result
	// Earlier says that the result is that of an earlier attempt at the batch. If it is Uncertain, the row is not done again.
	Earlier bool `json:"earlier,omitempty"`
	// Secrets names the variables whose values were, or turned out to be, passwords.
	Secrets []string `json:"-"`
}

// RowError is a row whose values the task cannot take.
type RowError struct {
	Index int
	Err   error
}

func (e *RowError) Error() string { return fmt.Sprintf("row %d: %s", e.Index+1, e.Err) }
func (e *RowError) Unwrap() error { return e.Err }

// DefaultParallel is how many rows of a batch are done at a time.
const DefaultParallel = 4

// RunBatch checks every row, and then does those that are to do. It stops early for a row that needs a person,
// and for a server that asks for too long a pause.
// A row that fails is no error; the error is one that kept the batch from starting or going on.
func (c *Client) RunBatch(ctx context.Context, batch Batch) ([]Row, error) {
	return c.runBatch(ctx, batch, func(ctx context.Context, row Request) (journal.Result, error) {
		return c.runRow(ctx, row, batch.Timeout)
	})
}

func (c *Client) runBatch(ctx context.Context, batch Batch, do func(context.Context, Request) (journal.Result, error)) ([]Row, error) {
	if batch.Similar != "" && batch.Similar != SimilarIsNew && batch.Similar != SimilarIsSame {
		return nil, usage(fmt.Errorf("--similar is %q; use new or same", batch.Similar))
	}
	batch.Request.called = new(calledFlows)
	given, err := c.checkRows(ctx, batch)
	if err != nil {
		return nil, err
	}
	release, err := c.store.Claim(batch.id())
	if err != nil {
		return nil, fmt.Errorf("could not start the batch: %w", err)
	}
	defer release()
	if err := c.awaitDelegated(ctx, batch); err != nil {
		return nil, err
	}
	// Batches of other flows may share rows with this one, and so the notes on them.
	claim, err := c.store.ClaimTask(ctx, "rows", func() {})
	if err != nil {
		return nil, err
	}
	rows, notes, err := c.recognise(ctx, batch, given)
	if err != nil {
		claim.Release()
		return nil, err
	}
	var noting errgroup.Group
	noting.Go(func() error {
		defer claim.Release()
		// A batch that is stopped sends none of those rows.
		if err := notes.write(ctx, given); ctx.Err() == nil {
			return err
		}
		return nil
	})
	return rows, cmp.Or(c.doRows(ctx, batch, given, rows, noting.Wait, do), noting.Wait())
}

// recognise returns the results that the rows have from earlier attempts. Of the notes, it has written those that the first row to do needs.
func (c *Client) recognise(ctx context.Context, batch Batch, given []batchRow) (rows []Row, notes *rowNotes, err error) {
	notes = &rowNotes{store: c.store}
	if notes.earlier, err = c.store.Notes(ctx, 2*len(given)); err != nil {
		return nil, nil, err
	}
	if err := c.checkUnedited(ctx, batch, given, notes.earlier); err != nil {
		return nil, nil, err
	}
	if err := c.identify(ctx, batch, given, notes); err != nil {
		return nil, nil, err
	}
	if rows, err = c.earlierRows(ctx, batch.Request, given); err != nil {
		return nil, nil, err
	}
	first := max(slices.IndexFunc(rows, func(row Row) bool { return !row.Earlier }), 0)
	return rows, notes, notes.write(ctx, given[first:min(first+notesAtOnce, len(given))])
}

// doRows does the rows that have no earlier result, and fills in theirs. All but the first wait until the rows are noted.
func (c *Client) doRows(ctx context.Context, batch Batch, given []batchRow, rows []Row, noted func() error, do func(context.Context, Request) (journal.Result, error)) error {
	var mu sync.Mutex
	tell := func(i int, row Row) {
		mu.Lock()
		defer mu.Unlock()
		if rows[i] = row; batch.OnRow != nil {
			batch.OnRow(i, row)
		}
	}
	var todo []int
	for i := range rows {
		if rows[i].Earlier {
			tell(i, rows[i])
		} else {
			todo = append(todo, i)
		}
	}
	// Stopping lets the rows in progress finish: one that is cut off would have to be flagged.
	going, stop := context.WithCancel(ctx)
	defer stop()
	p := &rateLimiter{stop: stop, onPause: func(length time.Duration) {
		mu.Lock()
		defer mu.Unlock()
		if batch.OnPause != nil {
			batch.OnPause(length)
		}
	}}
	var group errgroup.Group
	group.SetLimit(max(cmp.Or(batch.Parallel, DefaultParallel), 1))
	for n, i := range todo {
		if going.Err() != nil {
			break
		}
		group.Go(func() error {
			var row Row
			request, err := c.requestFor(batch, i, &given[i])
			if err == nil {
				row, err = c.doWithinLimit(going, p, request, given[i].progressKey(), do)
			}
			if err != nil || row.Status == journal.NeedsInput {
				stop()
			}
			if row.Status != "" {
				tell(i, row)
			}
			return err
		})
		// The first goes alone, so that a repair is made once and a sign-in page is met once.
		if n == 0 {
			if err := cmp.Or(group.Wait(), noted()); err != nil {
				return err
			}
		}
	}
	return group.Wait()
}

func (c *Client) runRow(ctx context.Context, request Request, limit time.Duration) (journal.Result, error) {
	if limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, limit, fmt.Errorf("it took longer than %s; allow more time", limit))
		defer cancel()
	}
	return c.Run(ctx, request)
}

func maskedIn(events []journal.Event) (names []string) {
	for name, value := range journal.TaskOf(events).Vars {
		if strings.Contains(value, journal.Mask) {
			names = append(names, name)
		}
	}
	return names
}
