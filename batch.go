package errand

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/errand/errand/internal/run"
)

// Batch is one task, done once for each of some rows. Given again, it does only the rows that are still to do.
type Batch struct {
	// Request is what all rows share. With its Force or ResetExecuted, every row is done anew.
	Request Request
	// Name, if set, is the same for each attempt, so that errand can tell when the task has been edited between two.
	Name string
	// Rows hold variables, which win over the request's.
	Rows []map[string]string
	// Parallel is how many rows are done at a time. Default: 4.
	Parallel int
	// Timeout bounds each row. Default: no limit.
	Timeout time.Duration
	// OnRow is told of each row as it ends, one at a time.
	OnRow func(index int, row Row)
}

// Row is what came of one row of a batch. It has no Status if the batch stopped before it.
type Row struct {
	Result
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

// RunBatch checks every row, and then does those that are to do. It stops early for a row that needs a person.
// A row that fails is no error; the error is one that kept the batch from starting or going on.
func (c *Client) RunBatch(ctx context.Context, batch Batch) ([]Row, error) {
	return c.runBatch(ctx, batch, func(ctx context.Context, row Request) (Result, error) { return c.runRow(ctx, row, batch.Timeout) })
}

func (c *Client) runBatch(ctx context.Context, batch Batch, do func(context.Context, Request) (Result, error)) ([]Row, error) {
	requests, keys, err := c.spread(batch)
	if err != nil {
		return nil, usage(err)
	}
	release, err := c.store.Claim(batch.id())
	if err != nil {
		return nil, fmt.Errorf("could not start the batch: %w", err)
	}
	defer release()
	if err := c.awaitDelegated(ctx, batch); err != nil {
		return nil, err
	}
	if err := c.checkUnedited(ctx, batch, keys); err != nil {
		return nil, err
	}
	rows, err := c.earlierRows(ctx, requests, keys)
	if err != nil {
		return nil, err
	}
	var mu sync.Mutex
	tell := func(i int, row Row) {
		mu.Lock()
		defer mu.Unlock()
		if rows[i] = row; batch.OnRow != nil {
			batch.OnRow(i, row)
		}
	}
	var todo []int
	for i, row := range rows {
		if row.Earlier {
			tell(i, row)
		} else {
			todo = append(todo, i)
		}
	}
	// Stopping lets the rows in hand finish: one that is cut off would have to be flagged.
	going, stop := context.WithCancel(ctx)
	defer stop()
	var group errgroup.Group
	group.SetLimit(max(cmp.Or(batch.Parallel, DefaultParallel), 1))
	for n, i := range todo {
		group.Go(func() error {
			if going.Err() != nil {
				return nil
			}
			result, err := do(context.WithoutCancel(ctx), requests[i])
			if tell(i, c.rowOf(context.WithoutCancel(ctx), result)); err != nil || result.Status == NeedsInput {
				stop()
			}
			return err
		})
		// The first goes alone, so that a repair is made once and a sign-in wall is met once.
		if n == 0 {
			_ = group.Wait() // the last Wait has the error too
		}
	}
	return rows, group.Wait()
}

func (c *Client) runRow(ctx context.Context, request Request, limit time.Duration) (Result, error) {
	if limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, limit, fmt.Errorf("it took longer than %s; allow more time", limit))
		defer cancel()
	}
	return c.Run(ctx, request)
}

func (c *Client) rowOf(ctx context.Context, result Result) Row {
	events, _ := c.store.Events(ctx, result.ID) // a run that could not be kept says so itself
	return Row{Result: result, Secrets: maskedIn(events)}
}

func maskedIn(events []run.Event) (names []string) {
	for name, value := range run.TaskOf(events).Vars {
		if strings.Contains(value, run.Mask) {
			names = append(names, name)
		}
	}
	return names
}

// spread makes a request of each row, and the key of its progress. Rows are known by their values, so a table may be sorted or added to between attempts.
func (c *Client) spread(batch Batch) (requests []Request, keys []string, err error) {
	repeats := map[string]int{}
	for i, row := range batch.Rows {
		request := batch.Request
		request.Vars, request.Once, request.ClearCache = map[string]string{}, true, request.ClearCache && i == 0
		maps.Copy(request.Vars, batch.Request.Vars)
		maps.Copy(request.Vars, row)
		j, err := c.prepare(request, nil)
		if err != nil {
			return nil, nil, &RowError{i, err}
		}
		repeats[j.key]++
		j.request.occasion = fmt.Sprint("row ", repeats[j.key])
		requests, keys = append(requests, j.request), append(keys, keyOf(j))
	}
	return requests, keys, nil
}
