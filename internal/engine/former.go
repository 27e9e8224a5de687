package engine

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/store"
)

// What the first release has stored of a batch. It knew rows by their values alone, and typed a workbook's cells as they were shown.

type formerBatch struct {
	// keys are those of all the progress that it has stored.
	keys map[string]bool
	// starts are the addresses at which it has begun the task.
	starts []string
	// repeats counts this table's rows by their key.
	repeats map[string]int
	// another says that it had another table: this one has rows that it had not, and lacks some that it has begun.
	another bool
}

func (c *Client) formerBatch(ctx context.Context, batch Batch, rows []batchRow, noted store.Lookup[string]) (former formerBatch, err error) {
	former.repeats = make(map[string]int, len(rows))
	for i := range rows {
		former.repeats[rows[i].task]++
	}
	keys, err := c.store.FormerKeys(ctx)
	if err != nil || len(keys) == 0 {
		return former, err
	}
	former.keys = map[string]bool{}
	for _, key := range keys {
		former.keys[key] = true
	}
	words := strings.TrimSpace(batch.Request.Task)
	if former.starts, err = c.store.FormerStarts(ctx, words); err != nil {
		return former, err
	}
	begun, err := c.store.FormerRows(ctx, words)
	if err != nil {
		return former, err
	}
	notes, repeats, shownRepeats, added := map[string]bool{}, map[string]int{}, map[string]int{}, false
	for _, row := range rows {
		shown, note := row.task, row.formerNote(batch)
		if row.shown != nil {
			shown = row.shown.on("")
		}
		repeats[row.task]++
		shownRepeats[shown]++
		if err = context.Cause(ctx); err == nil && shown != row.task && former.has(*row.shown, shownRepeats[shown]) {
			err = c.inheritShown(ctx, keyOn(row.task, rowKeyOf(repeats[row.task])), *row.shown, shownRepeats[shown], former.starts)
		}
		if notes[note] = true; err == nil && len(begun) > 0 && !added {
			note, err = noted(note)
			added = note == ""
		}
		if err != nil {
			return former, err
		}
	}
	former.another = added && slices.ContainsFunc(begun, func(note string) bool { return !notes[note] })
	return former, nil
}

// has reports whether there is progress for the nth row with a key.
func (f formerBatch) has(key taskKey, n int) bool {
	return len(f.keys) > 0 && slices.ContainsFunc(key.formerly(rowKeyOf(n), f.starts), func(former string) bool { return f.keys[former] })
}

// inheritShown gives a row the progress of the nth that was shown alike. As many numbers are shown alike, only one row ever gets it.
func (c *Client) inheritShown(ctx context.Context, key string, shown taskKey, n int, starts []string) error {
	note := "heir " + shown.on(rowKeyOf(n))
	heir, err := c.store.Note(ctx, note)
	if err != nil || heir != "" {
		return err
	}
	if err := c.store.InheritProgress(ctx, key, shown.formerly(rowKeyOf(n), starts)...); err != nil {
		return err
	}
	return c.store.SetNote(ctx, note, key)
}

// formerNote is the key under which the first release noted the key of a row's progress.
func (r batchRow) formerNote(batch Batch) string {
	values := withoutSecrets(r.values)
	maps.Copy(values, withoutSecrets(r.details.Shown))
	return "row " + plan.Digest(fmt.Sprintln(batch.Name, batch.Request.URL+batch.Request.Profile, values))
}

func withoutSecrets(values map[string]string) map[string]string {
	kept := map[string]string{}
	for name, value := range values {
		if !task.IsSecretName(name) {
			kept[name] = value
		}
	}
	return kept
}
