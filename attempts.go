package errand

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/errand/errand/internal/plan"
	"github.com/errand/errand/internal/run"
	"github.com/errand/errand/internal/task"
)

// What earlier attempts at a batch mean for this one.

// checkUnedited refuses to do again, for a task that is worded otherwise, the rows that a batch of this name has done.
// For that it notes, under each row's values, the key of the row's progress.
func (c *Client) checkUnedited(ctx context.Context, batch Batch, keys []string) error {
	if batch.Name == "" || batch.Request.Rehearse {
		return nil
	}
	changed, seen, touched := map[string]string{}, map[string]bool{}, 0
	for i, key := range keys {
		values := maps.Clone(batch.Rows[i])
		maps.DeleteFunc(values, func(name, _ string) bool { return task.IsSecretName(name) })
		row := "row " + plan.Digest(fmt.Sprintln(batch.Name, batch.Request.URL+batch.Request.Profile, values))
		if seen[row] {
			continue
		}
		earlier, err := c.store.Note(ctx, row)
		if err != nil {
			return err
		}
		if seen[row] = true; earlier == key {
			continue
		}
		old, err := c.store.Progress(ctx, earlier)
		if err != nil {
			return err
		}
		if changed[row] = key; old.Done > 0 || old.Doubt != "" {
			touched++
		}
	}
	if touched > 0 && !batch.Request.Force && !batch.Request.ResetExecuted {
		return usage(fmt.Errorf("the task has changed since it was done, or begun, for %s of this table; take those out of it, or use --force to do every row anew", run.Count(touched, "row")))
	}
	for row, key := range changed {
		if err := c.store.SetNote(ctx, row, key); err != nil {
			return err
		}
	}
	return nil
}

// earlierRows has the result of each row that an earlier attempt did, or may have done.
func (c *Client) earlierRows(ctx context.Context, requests []Request, keys []string) ([]Row, error) {
	rows, ranThrough := make([]Row, len(keys)), true
	var readOnly []int
	for i, key := range keys {
		progress, err := c.store.Progress(ctx, key)
		if err != nil {
			return nil, err
		}
		if requests[i].Force || requests[i].ResetExecuted || progress.Run == "" {
			// Should this attempt be killed, the next must know which rows it has not got to.
			if ranThrough = false; progress.Run != "" && !requests[i].Rehearse {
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
		result := run.Summarize(events)
		switch {
		case progress.Complete():
			result.Status, result.Error, result.Uncertain = Succeeded, nil, false
			if (result.Answer != nil || result.Data != nil) && !slices.ContainsFunc(events, func(e run.Event) bool { return e.Wrote }) {
				readOnly = append(readOnly, i)
			}
		case progress.Doubt != "":
			result.Status, result.Uncertain, result.Error = Failed, true, new("its run "+progress.Doubt+"; look at the site, and do it by itself if it is missing")
		default:
			continue
		}
		result.ID = progress.Run
		rows[i] = Row{Result: result, Earlier: true, Secrets: maskedIn(events)}
	}
	// A batch that only reads is given again for today's answers.
	for i := 0; ranThrough && i < len(readOnly); i++ {
		rows[readOnly[i]], requests[readOnly[i]].Force = Row{}, true
	}
	return rows, nil
}
