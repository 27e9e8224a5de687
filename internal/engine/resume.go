package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/store"
)

// What earlier attempts at a batch mean for this one.

// checkUnedited refuses to do again, for a task that is worded otherwise, the rows that a batch of this name has done.
// For that the key of each row's progress is noted under its values. Only rows that have no such note yet are left with a taskNote.
func (c *Client) checkUnedited(ctx context.Context, batch Batch, rows []batchRow, noted store.Lookup[string]) error {
	if batch.Name == "" || batch.Request.Rehearse {
		return nil
	}
	formerKeys, err := c.store.FormerKeys(ctx)
	if err != nil {
		return err
	}
	progressOf, err := c.store.Progresses(ctx, len(rows))
	if err != nil {
		return err
	}
	changed, seen, touched := map[string]string{}, make(map[string]bool, len(rows)), 0
	for i := range rows {
		row, note := &rows[i], rows[i].taskNote
		if seen[note] {
			row.taskNote = ""
			continue
		}
		earlier, err := noted(note)
		if earlier == "" && err == nil && len(formerKeys) > 0 {
			earlier, err = noted(row.formerNote(batch))
		}
		if err != nil {
			return err
		}
		if seen[note] = true; earlier == "" {
			continue
		}
		if row.taskNote = ""; earlier == row.task {
			continue
		}
		old, err := progressOf(earlier)
		if err != nil {
			return err
		}
		if changed[note] = row.task; old.Begun() && earlier != cmp.Or(row.shown, &row.key).asWritten(rowKeyOf(1)) {
			touched++
		}
	}
	if touched > 0 && !batch.Request.Force && !batch.Request.ResetExecuted {
		return usage(fmt.Errorf("the task has changed since it was done, or begun, for %s of this table; take those out of it, or use --force to do every row anew", journal.Count(touched, "row")))
	}
	return c.store.SetNotes(ctx, changed)
}

// earlierRows has the result of each row that an earlier attempt did, or may have done.
func (c *Client) earlierRows(ctx context.Context, request Request, given []batchRow) ([]Row, error) {
	progressOf, err := c.store.Progresses(ctx, len(given))
	if err != nil {
		return nil, err
	}
	rows, ranThrough := make([]Row, len(given)), true
	var readOnly []int
	for i := range given {
		key := given[i].progressKey()
		progress, err := progressOf(key)
		if err != nil {
			return nil, err
		}
		if request.Force || request.ResetExecuted || progress.Run == "" {
			// Should this attempt be killed, the next must know which rows it has not got to.
			if ranThrough = false; progress.Run != "" && !request.Rehearse {
				if err := c.resetProgress(ctx, key); err != nil {
					return nil, err
				}
			}
			continue
		}
		events, err := c.store.Events(ctx, progress.Run)
		if err != nil {
			return nil, err
		}
		result := journal.Summarize(events)
		switch {
		case progress.Complete():
			result.Status, result.Error, result.Uncertain = journal.Succeeded, nil, false
			if (result.Answer != nil || result.Data != nil) && !slices.ContainsFunc(events, func(e journal.Event) bool { return e.Wrote }) {
				readOnly = append(readOnly, i)
			}
		case progress.Doubt != "" && !c.store.IsLive(progress.Run): // the row will wait for one that is live
			result.Status, result.Uncertain, result.Error = journal.Failed, true, new("its run "+progress.Doubt+"; look at the site, and do it by itself if it is missing")
		default:
			continue
		}
		result.ID = progress.Run
		rows[i] = Row{Result: result, Earlier: true, Secrets: maskedIn(events)}
	}
	// A batch that only reads is given again for today's answers.
	for i := 0; ranThrough && i < len(readOnly); i++ {
		rows[readOnly[i]], given[readOnly[i]].again = Row{}, true
	}
	return rows, nil
}
