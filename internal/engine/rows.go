package engine

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/engine/rowmatch"
	"github.com/errand/errand/internal/lang/task"
)

// batchRow is a row that has been checked.
type batchRow struct {
	values  map[string]string
	details RowDetails
	key     taskKey
	// shown is its key with the values that a workbook shows, which the first release typed. It is nil if those are its values.
	shown *taskKey
	// task is the key as text, and group the same with its numbers and dates in plain form.
	task, group string
	// taskNote is where its task is noted, or "" if that is not.
	taskNote string
	// ordinal tells it from other rows with the same key, and again says to do it though it is done.
	ordinal int
	again   bool
}

func (r *batchRow) progressKey() string { return keyOn(r.task, rowKeyOf(r.ordinal)) }

// checkRows gives each row its key. Its error is that of the first row which the task cannot take.
func (c *Client) checkRows(ctx context.Context, batch Batch) ([]batchRow, error) {
	const perBlock = 200
	keys := &rowKeys{access: batch.Request.Access, read: func(values map[string]string) (job, error) { return c.prepareRow(batch.Request, values) }}
	rows, faults, where := make([]batchRow, len(batch.Rows)), make([]error, len(batch.Rows)/perBlock+1), batch.where()
	var mu sync.Mutex
	checked := 0
	// A fault starts no more blocks. Those in hand go on, as one may have an earlier fault.
	group, going := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for from := 0; from < len(rows) && going.Err() == nil; from += perBlock {
		group.Go(func() error {
			to, isSecret := min(from+perBlock, len(rows)), secretNames{}
			for i := from; i < to && ctx.Err() == nil; i++ {
				row := &rows[i]
				if row.values = batch.Rows[i]; i < len(batch.Details) {
					row.details = batch.Details[i]
				}
				if err := row.check(keys); err != nil {
					faults[from/perBlock] = usage(&RowError{i, err})
					return err
				}
				row.details.Others = isSecret.takeOut(row.details.Others, func(text string) bool { return text == journal.Mask })
				if batch.Name != "" && !batch.Request.Rehearse {
					row.taskNote = "task of row " + plan.Digest(fmt.Sprintln(batch.Name, where, isSecret.takeOut(row.values, func(string) bool { return false })))
				}
			}
			mu.Lock()
			defer mu.Unlock()
			if checked += to - from; batch.OnCheck != nil && ctx.Err() == nil {
				batch.OnCheck(checked)
			}
			return nil
		})
	}
	_ = group.Wait() // faults has it
	return rows, cmp.Or(context.Cause(ctx), cmp.Or(faults...))
}

func (r *batchRow) check(keys *rowKeys) (err error) {
	if r.key, err = keys.of(r.values); err != nil {
		return err
	}
	meanings := r.meanings()
	r.task = r.key.on("")
	r.group = r.key.spelling(func(value string) string { return rowmatch.Plain(cmp.Or(meanings[value], value)) })
	if len(r.details.Shown) > 0 {
		values := maps.Clone(r.values)
		maps.Copy(values, r.details.Shown)
		if shown, err := keys.of(values); err == nil {
			r.shown = &shown
		}
	}
	return nil
}

// secretNames remembers which names are those of secrets, as each row has the same.
type secretNames map[string]bool

// takeOut returns the cells without those that have such a name or a hidden text, and leaves the map that it is given as it is.
func (s secretNames) takeOut(cells map[string]string, hidden func(text string) bool) map[string]string {
	unwanted := func(name, text string) bool {
		if _, known := s[name]; !known {
			s[name] = task.IsSecretName(name)
		}
		return s[name] || hidden(text)
	}
	for name, text := range cells {
		if unwanted(name, text) {
			kept := maps.Clone(cells)
			maps.DeleteFunc(kept, unwanted)
			return kept
		}
	}
	return cells
}

// requestFor makes a request of the row at an index, when its turn has come.
func (c *Client) requestFor(batch Batch, index int, row *batchRow) (Request, error) {
	j, err := c.prepareRow(batch.Request, row.values)
	if err != nil {
		return Request{}, usage(&RowError{index, err})
	}
	r := j.request
	r.RowKey, r.Meanings, r.ClearCache, r.Force = rowKeyOf(row.ordinal), row.meanings(), r.ClearCache && index == 0, r.Force || row.again
	return r, nil
}

func (c *Client) prepareRow(request Request, values map[string]string) (job, error) {
	for name, value := range values {
		if value == journal.Mask {
			return job{}, fmt.Errorf("the value for {{%s}} is masked, as a password is in a table of results; give the table that has it", name)
		}
	}
	shared := request.Vars
	request.Vars, request.Once, request.RowKey = map[string]string{}, true, rowKeyOf(1)
	for name, value := range shared {
		if _, overruled := task.Lookup(values, name); !overruled {
			request.Vars[name] = value
		}
	}
	maps.Copy(request.Vars, values)
	return c.prepare(request, nil)
}

// meanings are keyed by the value, which is all that a field gets to see. So a value that has two gets none.
func (r *batchRow) meanings() map[string]string {
	meanings := map[string]string{}
	for name, meaning := range r.details.Meanings {
		value := r.values[name]
		if other, twice := meanings[value]; twice && other != meaning {
			meaning = ""
		}
		meanings[value] = meaning
	}
	return meanings
}

func each[From, To any](values []From, convert func(From) To) []To {
	converted := make([]To, len(values))
	for i, value := range values {
		converted[i] = convert(value)
	}
	return converted
}
