package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
)

// digest writes what the journal of a run that has ended comes to, into its row.
func digest(ctx context.Context, tx *sql.Tx, id string, events []journal.Event, recorded bool) error {
	task, result := journal.TaskOf(events), journal.Summarize(events)
	failure := *cmp.Or(result.Error, new(""))
	var judgement journal.Judgement
	if result.Judgement != nil {
		judgement = *result.Judgement
	}
	// The summary that the checks give is the same few words for every run but a rehearsal.
	telling := judgement.Summary
	if judgement.By == journal.ByChecks && result.StoppedBefore == "" {
		telling = ""
	}
	_, err := tx.ExecContext(ctx, `UPDATE runs SET digested = 1, status = $1, duration_ms = $2, search = $3, summary = $4, score = NULLIF($5, 0),
		reasoning = $6, uncertain = $7, model_calls = $8, tokens_in = $9, tokens_out = $10, recorded = $11,
		vars = $12, rehearsal = $13, failure = $14, judge = $15 WHERE id = $16`,
		result.Status, result.DurationMS, searchText(id, task, telling, failure), judgement.Summary, judgement.Score,
		judgement.Reasoning, result.Uncertain, result.ModelCalls, result.Tokens.Input, result.Tokens.Output, recorded,
		encodedValues(task), task.Rehearsal || result.StoppedBefore != "", failure, judgement.By, id)
	return err
}

// shownValues are those of a task's variables that hold no secret.
func shownValues(task journal.Task) map[string]string {
	values := task.Values()
	maps.DeleteFunc(values, func(_, value string) bool { return strings.Contains(value, journal.Mask) })
	return values
}

func encodedValues(task journal.Task) string {
	encoded, _ := json.Marshal(shownValues(task)) // it holds only text
	return string(encoded)
}

func (s *Store) isRecorded(ctx context.Context, id string, events []journal.Event) bool {
	file, err := s.Recording(ctx, id)
	return err == nil && file.Close() == nil && slices.ContainsFunc(events, func(e journal.Event) bool { return e.Kind == journal.Observed })
}

// digestEnded digests a run that has no job, unless it is still being written.
func (s *Store) digestEnded(ctx context.Context, id string) error {
	if written, err := s.isWritten(ctx, id); written || err != nil {
		return err
	}
	events, err := s.Events(ctx, id)
	if err != nil {
		return err
	}
	recorded := s.isRecorded(ctx, id, events)
	return s.transact(ctx, "sum up run "+id, func(tx *sql.Tx) error { return digest(ctx, tx, id, events, recorded) })
}

// CatchUp digests the runs that were killed, or made by an earlier errand.
func (s *Store) CatchUp(ctx context.Context) error {
	ids, err := s.ids(ctx, `SELECT id FROM runs WHERE digested = 0 AND id NOT IN (SELECT run_id FROM jobs)`)
	for _, id := range ids {
		// One damaged journal must not hide all other runs. It tells of itself when it is opened.
		_ = s.digestEnded(ctx, id)
	}
	return s.explain(err, "list the runs")
}
