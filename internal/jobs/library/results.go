package library

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/export/table"
	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/store"
)

// The statuses of a batch.
const running, stopping, ended = "running", "stopping", "ended"

// Batch is how a run over a table stands.
type Batch struct {
	ID       string    `json:"id"`
	Filename string    `json:"filename"`
	Started  time.Time `json:"started"`
	Status   string    `json:"status" enum:"running,stopping,ended"`
	Error    string    `json:"error,omitempty" doc:"What kept it from going on"`
}

// BatchResults is a batch with its table, in which passwords are masked.
type BatchResults struct {
	Batch
	Columns []string   `json:"columns"`
	Rows    []BatchRow `json:"rows"`
}

// BatchRow is a row of a table, and what came of it.
type BatchRow struct {
	Line  int      `json:"line" doc:"Where it is in the file"`
	Cells []string `json:"cells"`
	RowOutcome
}

// RowOutcome is what came of a row.
type RowOutcome struct {
	Outcome string `json:"outcome" enum:"pending,not run,queued,running,succeeded,rehearsed,failed,uncertain,needs_input,cancelled"`
	Answer  string `json:"answer,omitempty"`
	Error   string `json:"error,omitempty"`
	Run     string `json:"run,omitempty"`
	Earlier bool   `json:"earlier,omitempty" doc:"An earlier batch got to it, so it was left alone"`
}

// storedOutcome also names the variables that the row's run showed to be passwords.
type storedOutcome struct {
	RowOutcome
	Secrets []string `json:"secrets,omitempty"`
}

func outcomeOf(row engine.Row) storedOutcome {
	o := RowOutcome{Outcome: engine.OutcomeOf(row), Answer: engine.AnswerOf(row.Result), Run: row.ID, Earlier: row.Earlier}
	if row.Error != nil {
		o.Error = *row.Error
	} else if row.StoppedBefore != "" {
		o.Outcome = "rehearsed"
	}
	return storedOutcome{o, row.Secrets}
}

// sealTable leaves out the passwords that are known. It encrypts the rest, as a run may show that a column holds more.
func (l *Library) sealTable(id string, t table.Table, secrets []string) ([]byte, error) {
	kept := table.Table{Columns: t.Columns}
	for _, row := range t.Rows {
		values := maps.Clone(row.Values)
		maps.DeleteFunc(values, func(name, _ string) bool { return slices.Contains(secrets, name) })
		kept.Rows = append(kept.Rows, table.Row{Line: row.Line, Cells: engine.MaskedCells(t.Columns, row, secrets), Values: values})
	}
	plain, _ := json.Marshal(kept) // it is all text and numbers
	return l.client.Keys().Seal("batch "+id, plain)
}

// Batches returns the latest of a flow, newest first.
func (l *Library) Batches(ctx context.Context, flowID string) ([]Batch, error) {
	if _, err := l.store.Flow(ctx, flowID); err != nil {
		return nil, err
	}
	records, err := l.store.Batches(ctx, flowID)
	list := make([]Batch, len(records))
	for i, record := range records {
		list[i] = batchOf(record)
	}
	return list, err
}

func batchOf(record store.Batch) Batch {
	b := Batch{ID: record.ID, Filename: record.Source, Started: record.Started, Status: running, Error: record.Failure}
	switch {
	case record.Seen.IsZero():
		b.Status = ended
	case time.Since(record.Seen) > longestSilence:
		b.Status, b.Error = ended, "the server that did the rows has stopped; run the table again to go on"
	case record.Stopping:
		b.Status = stopping
	}
	return b
}

func (l *Library) batch(ctx context.Context, flowID, id string) (Batch, error) {
	all, err := l.Batches(ctx, flowID)
	if err != nil {
		return Batch{}, err
	}
	if at := slices.IndexFunc(all, func(b Batch) bool { return b.ID == id }); at >= 0 {
		return all[at], nil
	}
	return Batch{}, refusal{fmt.Errorf("the flow has no batch %q; it keeps its latest %d, so choose one that is listed", id, mostBatches), queue.ErrNotFound}
}

// Results returns a batch with what has come of each row so far.
func (l *Library) Results(ctx context.Context, flowID, id string) (BatchResults, error) {
	b, err := l.batch(ctx, flowID, id)
	if err != nil {
		return BatchResults{}, err
	}
	sealed, outcomes, err := l.store.BatchContent(ctx, id)
	if err != nil {
		return BatchResults{}, err
	}
	var t table.Table
	plain, err := l.client.Keys().Open("batch "+id, sealed)
	if err == nil {
		err = json.Unmarshal(plain, &t)
	}
	results, secrets := BatchResults{b, t.Columns, make([]BatchRow, len(t.Rows))}, map[string]bool{}
	for i := 0; i < len(t.Rows) && err == nil; i++ {
		stored := storedOutcome{RowOutcome: RowOutcome{Outcome: "pending"}}
		if encoded, has := outcomes[i]; has {
			err = json.Unmarshal([]byte(encoded), &stored)
		} else if b.Status == ended {
			stored.Outcome = engine.OutcomeOf(engine.Row{})
		}
		results.Rows[i] = BatchRow{Line: t.Rows[i].Line, RowOutcome: stored.RowOutcome}
		for _, name := range stored.Secrets {
			secrets[name] = true
		}
	}
	if err != nil {
		return BatchResults{}, fmt.Errorf("could not read the batch: %w", err)
	}
	names := slices.Collect(maps.Keys(secrets))
	for i, row := range t.Rows {
		results.Rows[i].Cells = engine.MaskedCells(t.Columns, row, names)
	}
	return results, nil
}

// Write writes the table with each row's outcome, as "errand flow run --out" does.
func (r BatchResults) Write(path string) error {
	cells := make([][]string, len(r.Rows))
	for i, row := range r.Rows {
		cells[i] = slices.Concat(row.Cells, []string{row.Outcome, row.Answer, row.Error, row.Run})
	}
	return table.Write(path, engine.WithResultColumns(r.Columns), cells)
}
