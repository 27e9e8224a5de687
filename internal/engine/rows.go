package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine/rowmatch"
	"github.com/errand/errand/internal/lang/task"
)

// Which row of an earlier batch, if any, each row of this one is.

// batchRow is a row that has been read.
type batchRow struct {
	request Request
	values  map[string]string
	details RowDetails
	key     taskKey
	// shown is its key with the values that a workbook shows, which the first release typed.
	shown taskKey
}

func (r batchRow) progressKey() string { return r.key.on(r.request.RowKey) }

// prepareRows makes a request of each row.
func (c *Client) prepareRows(batch Batch) ([]batchRow, error) {
	rows := make([]batchRow, len(batch.Rows))
	batch.Request.called = new(calledFlows)
	for i := range rows {
		row := &rows[i]
		if row.values = batch.Rows[i]; i < len(batch.Details) {
			row.details = batch.Details[i]
		}
		j, err := c.prepareRow(batch.Request, row.values)
		if err != nil {
			return nil, &RowError{i, err}
		}
		row.request, row.key, row.shown = j.request, j.key, j.key
		row.request.ClearCache, row.request.Meanings = j.request.ClearCache && i == 0, row.meanings()
		if len(row.details.Shown) == 0 {
			continue
		}
		if j, err := c.prepareRow(j.request, row.details.Shown); err == nil {
			row.shown = j.key
		}
	}
	return rows, nil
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
func (r batchRow) meanings() map[string]string {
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

func (r batchRow) forMatching() rowmatch.Row {
	others := maps.Clone(r.details.Others)
	maps.DeleteFunc(others, func(column, text string) bool { return task.IsSecretName(column) || text == journal.Mask })
	return rowmatch.Row{Task: r.key.on(""), Others: others, Group: r.key.spelling(func(value string) string {
		if meaning := r.request.Meanings[value]; meaning != "" {
			value = meaning
		}
		return rowmatch.Plain(value)
	})}
}

// identify gives each row its row key, and so its progress. It refuses a table that has a row which may or may not have been sent.
func (c *Client) identify(ctx context.Context, batch Batch, rows []batchRow) error {
	// Batches of other flows may share rows with this one, and so the notes on them.
	claim, err := c.store.ClaimTask(ctx, "rows", func() {})
	if err != nil {
		return err
	}
	defer claim.Release()
	matching := each(rows, batchRow.forMatching)
	records, err := c.earlierRecords(ctx, batch, rows, matching)
	if err != nil {
		return err
	}
	matches := rowmatch.Rows(batch.Source, matching, records, rowmatch.Verdict(batch.Similar))
	if err := unsure(matches); err != nil {
		return usage(err)
	}
	for i, match := range matches {
		rows[i].request.RowKey = rowKeyOf(match.Ordinal)
	}
	if batch.Request.Rehearse {
		return nil
	}
	for i, match := range matches {
		if was := match.Was; was != nil && was.Task != matching[i].Task {
			if err := c.store.InheritProgress(ctx, rows[i].progressKey(), keyOn(was.Task, rowKeyOf(was.Ordinal))); err != nil {
				return err
			}
		}
	}
	for group, noted := range records {
		encoded, _ := json.Marshal(noted) // it is all text and numbers
		if err := c.store.SetNote(ctx, "rows "+group, string(encoded)); err != nil {
			return err
		}
	}
	return nil
}

// earlierRecords returns, by group, the earlier rows that these may be.
func (c *Client) earlierRecords(ctx context.Context, batch Batch, rows []batchRow, matching []rowmatch.Row) (map[string][]*rowmatch.Record, error) {
	former, err := c.formerBatch(ctx, batch, rows)
	if err != nil {
		return nil, err
	}
	records, seen := map[string][]*rowmatch.Record{}, map[string]bool{}
	for i, row := range matching {
		if seen[row.Task] {
			continue
		}
		seen[row.Task] = true
		group, loaded := records[row.Group]
		if !loaded {
			if group, err = c.notedRows(ctx, row.Group); err != nil {
				return nil, err
			}
		}
		if records[row.Group], err = c.withUnnotedRows(ctx, group, rows[i].key, former); err != nil {
			return nil, err
		}
		for _, record := range records[row.Group] {
			record.Begun = record.Begun && !batch.Request.Force && !batch.Request.ResetExecuted
		}
	}
	return records, nil
}

func (c *Client) notedRows(ctx context.Context, group string) (records []*rowmatch.Record, err error) {
	note, err := c.store.Note(ctx, "rows "+group)
	if err != nil || note == "" {
		return nil, err
	}
	if err := json.Unmarshal([]byte(note), &records); err != nil {
		return nil, fmt.Errorf("could not read which rows earlier batches had: %w; the database is damaged", err)
	}
	for _, record := range records {
		progress, err := c.store.Progress(ctx, keyOn(record.Task, rowKeyOf(record.Ordinal)))
		if record.Begun = progress.Begun(); err != nil {
			return nil, err
		}
	}
	return records, nil
}

// withUnnotedRows adds a record for each repeat of a task that a run by itself, or a batch of the first release, has begun.
func (c *Client) withUnnotedRows(ctx context.Context, records []*rowmatch.Record, key taskKey, former formerBatch) ([]*rowmatch.Record, error) {
	own := key.on("")
	for n := 1; ; n++ {
		if slices.ContainsFunc(records, func(r *rowmatch.Record) bool { return r.Task == own && r.Ordinal == n }) {
			continue
		}
		progress, err := c.progressOf(ctx, key, rowKeyOf(n), func() ([]string, error) { return former.starts, nil })
		// Rows run side by side, so one may have been begun before an earlier one was.
		if err != nil || progress.Run == "" && n > former.repeats[own] {
			return records, err
		}
		if progress.Begun() {
			records = append(records, &rowmatch.Record{Task: own, Ordinal: n, Begun: true, Foreign: former.another})
		}
	}
}

func unsure(matches []rowmatch.Match) error {
	first := slices.IndexFunc(matches, func(m rowmatch.Match) bool { return m.Unsure })
	if first < 0 {
		return nil
	}
	how := "that one had the same values, written otherwise or in a table whose other columns are not known"
	if columns := matches[first].Columns; columns != nil {
		how = "the two differ under " + strings.Join(each(columns, strconv.Quote), " and ") + ", which the task does not use"
	}
	if n := len(slices.DeleteFunc(slices.Clone(matches), func(m rowmatch.Match) bool { return !m.Unsure })); n > 1 {
		how += fmt.Sprintf(" (%d rows are in doubt)", n)
	}
	return &RowError{first, FieldError{"similar", errors.New("errand cannot tell whether this row is new, or an edited one that an earlier batch has sent: " + how +
		". Nothing has been sent; give --similar new to send such rows, or --similar same to leave them")}}
}

func each[From, To any](values []From, convert func(From) To) []To {
	converted := make([]To, len(values))
	for i, value := range values {
		converted[i] = convert(value)
	}
	return converted
}
