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

	"github.com/errand/errand/internal/engine/rowmatch"
	"github.com/errand/errand/internal/store"
)

// Which row of an earlier batch, if any, each row of this one is.

// identify gives each row its ordinal, and so its progress. It refuses a table that has a row which may or may not have been sent.
func (c *Client) identify(ctx context.Context, batch Batch, rows []batchRow, notes *rowNotes) error {
	records, err := c.earlierRecords(ctx, batch, rows, notes.earlier)
	if err != nil {
		return err
	}
	known := slices.Collect(maps.Keys(records))
	matching := make([]rowmatch.Row, len(rows))
	for i := range rows {
		matching[i] = rowmatch.Row{Task: rows[i].task, Group: rows[i].group, Others: rows[i].details.Others}
	}
	matches := rowmatch.Rows(batch.Source, matching, records, rowmatch.Verdict(batch.Similar))
	if err := unsure(matches); err != nil {
		return usage(err)
	}
	for i, match := range matches {
		rows[i].ordinal = match.Ordinal
	}
	if batch.Request.Rehearse {
		return nil
	}
	for i, match := range matches {
		if was := match.Was; was != nil && was.Task != rows[i].task {
			if err := c.store.InheritProgress(ctx, rows[i].progressKey(), keyOn(was.Task, rowKeyOf(was.Ordinal))); err != nil {
				return err
			}
		}
	}
	return notes.keepRecords(ctx, records, known)
}

// earlierRecords returns, by group, the earlier rows that these may be. It leaves out the groups that have none.
func (c *Client) earlierRecords(ctx context.Context, batch Batch, rows []batchRow, noted store.Lookup[string]) (map[string][]*rowmatch.Record, error) {
	former, err := c.formerBatch(ctx, batch, rows, noted)
	if err != nil {
		return nil, err
	}
	progress, err := c.store.Progresses(ctx, len(rows))
	if err != nil {
		return nil, err
	}
	records, seen := make(map[string][]*rowmatch.Record, len(rows)), make(map[string]bool, len(rows))
	for i := range rows {
		row := &rows[i]
		if seen[row.task] {
			continue
		}
		seen[row.task] = true
		group, loaded := records[row.group]
		if !loaded {
			if group, err = notedRows(row.group, noted, progress); err != nil {
				return nil, err
			}
		}
		if group, err = c.withUnnotedRows(ctx, group, row, former, progress); err != nil {
			return nil, err
		}
		for _, record := range group {
			record.Begun = record.Begun && !batch.Request.Force && !batch.Request.ResetExecuted
		}
		if group != nil {
			records[row.group] = group
		}
	}
	return records, nil
}

func notedRows(group string, noted store.Lookup[string], progressOf store.Lookup[store.Progress]) (records []*rowmatch.Record, err error) {
	note, err := noted(groupNote(group))
	if err != nil || note == "" {
		return nil, err
	}
	if err := json.Unmarshal([]byte(note), &records); err != nil {
		return nil, fmt.Errorf("could not read which rows earlier batches had: %w; the database is damaged", err)
	}
	for _, record := range records {
		progress, err := progressOf(keyOn(record.Task, rowKeyOf(record.Ordinal)))
		if record.Begun = progress.Begun(); err != nil {
			return nil, err
		}
	}
	return records, nil
}

// withUnnotedRows adds a record for each repeat of a row's task that a run by itself, or a batch of the first release, has begun.
func (c *Client) withUnnotedRows(ctx context.Context, records []*rowmatch.Record, row *batchRow, former formerBatch, progressOf store.Lookup[store.Progress]) ([]*rowmatch.Record, error) {
	noted := map[int]bool{}
	for _, r := range records {
		if r.Task == row.task {
			noted[r.Ordinal] = true
		}
	}
	for n := 1; ; n++ {
		if noted[n] {
			continue
		}
		progress, err := progressOf(keyOn(row.task, rowKeyOf(n)))
		if err == nil && progress.Run == "" && former.has(row.key, n) {
			progress, err = c.progressOf(ctx, row.key, rowKeyOf(n), func() ([]string, error) { return former.starts, nil })
		}
		// Rows run side by side, so one may have been begun before an earlier one was.
		if err != nil || progress.Run == "" && n > former.repeats[row.task] {
			return records, err
		}
		if progress.Begun() {
			records = append(records, &rowmatch.Record{Task: row.task, Ordinal: n, Begun: true, Foreign: former.another})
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
