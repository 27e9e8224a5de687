package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/plan"
)

// What earlier attempts at a batch mean for this one.

// checkUnedited refuses to do again, for a task that is worded otherwise, the rows that a batch of this name has done.
// For that it notes, under each row's values, the key of the row's progress.
func (c *Client) checkUnedited(ctx context.Context, batch Batch, rows []batchRow) error {
	if batch.Name == "" || batch.Request.Rehearse {
		return nil
	}
	changed, seen, touched := map[string]string{}, map[string]bool{}, 0
	for _, row := range rows {
		note, key := "task of row "+plan.Digest(fmt.Sprintln(batch.Name, batch.where(), withoutSecrets(row.values))), row.key.on("")
		if seen[note] {
			continue
		}
		earlier, err := c.store.Note(ctx, note)
		if earlier == "" && err == nil {
			earlier, err = c.store.Note(ctx, row.formerNote(batch))
		}
		if err != nil {
			return err
		}
		if seen[note] = true; earlier == key {
			continue
		}
		old, err := c.store.Progress(ctx, earlier)
		if err != nil {
			return err
		}
		if changed[note] = key; old.Begun() && earlier != row.shown.asWritten(rowKeyOf(1)) {
			touched++
		}
	}
	if touched > 0 && !batch.Request.Force && !batch.Request.ResetExecuted {
		return usage(fmt.Errorf("the task has changed since it was done, or begun, for %s of this table; take those out of it, or use --force to do every row anew", journal.Count(touched, "row")))
	}
	for note, key := range changed {
		if err := c.store.SetNote(ctx, note, key); err != nil {
			return err
		}
	}
	return nil
}

// earlierRows has the result of each row that an earlier attempt did, or may have done.
func (c *Client) earlierRows(ctx context.Context, given []batchRow) ([]Row, error) {
	rows, ranThrough := make([]Row, len(given)), true
	var readOnly []int
	for i, row := range given {
		key, request := row.progressKey(), row.request
		progress, err := c.store.Progress(ctx, key)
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
		rows[readOnly[i]], given[readOnly[i]].request.Force = Row{}, true
	}
	return rows, nil
}
