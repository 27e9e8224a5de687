package library

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/export/table"
	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/store"
)

const (
	// A batch's server says so often that it is alive, and is taken for dead after a longer silence.
	heartbeat, longestSilence = time.Second, 20 * time.Second
	// A flow keeps the results of so many batches.
	mostBatches = 20
)

// BatchRequest is a table to run a saved flow over.
type BatchRequest struct {
	Table    []byte     `json:"table" doc:"The bytes of a .csv, .tsv, .xlsx or .jsonl file"`
	Filename string     `json:"filename,omitempty" maxLength:"255" doc:"It helps to tell the table from earlier ones"`
	Vars     queue.Vars `json:"vars,omitempty" doc:"Values that all rows share; each other variable needs a column"`
	Dates    string     `json:"dates,omitempty" enum:"dmy,mdy" doc:"The order of dates, where a column does not show it"`
	Similar  string     `json:"similar,omitempty" enum:"new,same" doc:"What a row is that differs from an earlier one only in columns that the flow does not use"`
	Profile  string     `json:"profile,omitempty" doc:"Whose sign-ins to use"`
	Rehearse bool       `json:"rehearse,omitempty" doc:"Stop each row before the action that would commit a change"`
	Force    bool       `json:"force,omitempty" doc:"Also do the rows that an earlier batch has done"`
}

// batchRun is a batch that this process does.
type batchRun struct {
	*Library
	record store.Batch
	table  table.Table
	work   engine.Batch
	// each is what the requests of all rows share, and names are the variables that they may give.
	each  queue.Request
	names []string
}

// StartBatch checks a table, and returns once its first row is queued. The rows that an earlier batch has done are left alone.
func (l *Library) StartBatch(ctx context.Context, flowID string, given BatchRequest) (BatchResults, error) {
	b, err := l.prepareBatch(ctx, flowID, given)
	if err != nil {
		return BatchResults{}, err
	}
	started := make(chan error, 1)
	l.batches.Go(func() { b.run(context.WithoutCancel(ctx), started) })
	if err := <-started; err != nil {
		return BatchResults{}, err
	}
	all, err := l.Batches(ctx, flowID)
	for i := mostBatches; i < len(all) && err == nil; i++ {
		if all[i].Status == ended {
			err = l.store.RemoveBatch(ctx, all[i].ID)
		}
	}
	if err != nil {
		return BatchResults{}, err
	}
	return l.Results(ctx, flowID, b.record.ID)
}

func (l *Library) prepareBatch(ctx context.Context, flowID string, given BatchRequest) (*batchRun, error) {
	saved, parsed, err := l.load(ctx, flowID)
	if err != nil {
		return nil, err
	}
	request, err := parsed.Request("", given.Vars)
	if err != nil {
		return nil, err
	}
	request.Access, request.Profile, request.Rehearse, request.Force = l.queue.Access, given.Profile, given.Rehearse, given.Force
	source := cmp.Or(given.Filename, "table")
	b := &batchRun{
		Library: l, record: store.Batch{ID: newID(), Flow: flowID, Source: source, Started: time.Now()},
		work: engine.Batch{Request: request, Name: flowID, Source: flowID + "/" + source, Similar: engine.Similar(given.Similar)},
		each: queue.Request{SavedFlow: flowID, Flow: saved.Text, Written: saved.Written, Profile: given.Profile, Rehearse: given.Rehearse},
	}
	script, err := request.Script()
	if err == nil {
		given.Vars, err = script.Bind(given.Vars)
	}
	if err != nil {
		return nil, mistake("%w", err)
	}
	b.names = task.WithThoseAt(script.Variables(), request.URL)
	b.table, err = parsed.ReadTable(request, engine.TableSource{
		Name: source, Names: b.names, Given: given.Vars, Dates: table.DateOrder(given.Dates),
		Read: func(wanted []string) (table.Table, error) { return table.Parse(source, given.Table, wanted) },
	})
	if _, blamed := errors.AsType[engine.FieldError](err); err != nil && !blamed {
		err = engine.FieldError{Field: "table", Err: err}
	}
	if err != nil {
		return nil, mistake("%w", err)
	}
	b.work.AddRows(b.table)
	_, secrets, _ := parsed.Content().Secrets() // the steps have just been read
	sealed, err := l.sealTable(b.record.ID, b.table, secrets)
	if err != nil {
		return nil, err
	}
	return b, l.store.AddBatch(ctx, b.record, sealed)
}

// run does the batch. Once, it sends started the reason why no row was begun, or nil.
func (b *batchRun) run(ctx context.Context, started chan<- error) {
	going, stop := context.WithCancel(b.going)
	defer stop()
	alive, die := context.WithCancel(ctx)
	defer die()
	b.batches.Go(func() { b.beat(alive, stop) })

	var first sync.Once
	begin := func() { first.Do(func() { started <- nil }) }
	var unkept error
	b.work.OnRow = func(i int, row engine.Row) {
		encoded, _ := json.Marshal(outcomeOf(row)) // it is all text
		unkept = cmp.Or(unkept, b.store.SetBatchRow(ctx, b.record.ID, i, string(encoded)))
		begin()
	}
	_, err := b.client.Delegate(going, b.work, func(ctx context.Context, row engine.Request, key string) (journal.Result, error) {
		r, err := b.queue.Submit(ctx, b.requestFor(row), key)
		if err != nil {
			return journal.Refusal(err.Error()), err
		}
		begin()
		return b.await(ctx, going, r.ID)
	})
	if err = cmp.Or(err, unkept); err == nil {
		_ = b.store.EndBatch(ctx, b.record.ID, "") // its silence ends it too
		begin()
		return
	}
	err = b.explain(err)
	first.Do(func() { started <- errors.Join(err, b.store.RemoveBatch(ctx, b.record.ID)) })
	_ = b.store.EndBatch(ctx, b.record.ID, err.Error()) // as above
}

func (b *batchRun) explain(err error) error {
	if bad, is := errors.AsType[*engine.RowError](err); is {
		return mistake("%s, line %d: %w", b.record.Source, b.table.Rows[bad.Index].Line, bad.Err)
	} else if errors.Is(err, store.ErrClaimed) {
		return conflict("another table is being run with these steps; wait for that one, or stop it")
	}
	return err
}

// beat says that the batch is alive until the context ends, and stops it when asked to.
func (b *batchRun) beat(ctx context.Context, stop func()) {
	for tick := time.Tick(heartbeat); ; {
		select {
		case now := <-tick:
			// A store that is out of reach may be back for the next beat.
			if stopping, _ := b.store.TouchBatch(ctx, b.record.ID, now); stopping {
				stop()
			}
		case <-ctx.Done():
			return
		}
	}
}

func (b *batchRun) requestFor(row engine.Request) queue.Request {
	request := b.each
	request.Vars = maps.Clone(row.Vars)
	maps.DeleteFunc(request.Vars, func(name, _ string) bool { return !slices.Contains(b.names, name) })
	request.Once, request.Force, request.RowKey, request.Meanings = row.Once, row.Force, row.RowKey, row.Meanings
	return request
}

// await returns how a row's run ends. When going ends, a run that has not begun is cancelled.
func (b *batchRun) await(ctx, going context.Context, id string) (journal.Result, error) {
	// It fails for a run that has just ended. Any other error meets Follow too.
	defer context.AfterFunc(going, func() { _ = b.queue.Withdraw(ctx, id) })()
	err := b.queue.Follow(b.open, id, 0, func(store.JournalEntry) error { return nil })
	var r queue.Run
	if err == nil || b.open.Err() != nil {
		r, err = b.queue.Get(ctx, id)
	}
	if err != nil {
		err = fmt.Errorf("could not learn how run %s ended: %w", id, err)
		return journal.Refusal(err.Error()), err
	}
	return r.Result, nil
}

// StopBatch has a batch begin no more rows.
func (l *Library) StopBatch(ctx context.Context, flowID, id string) error {
	if _, err := l.batch(ctx, flowID, id); err != nil {
		return err
	}
	return l.store.StopBatch(ctx, id)
}

// Close waits no longer for the rows in hand, and returns once each batch has noted how far it got.
func (l *Library) Close() {
	l.close()
	l.batches.Wait()
}
