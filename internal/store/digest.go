package store

import (
	"context"
	"database/sql"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
)

// Of a longer text, a search looks at so many characters. PostgreSQL could not index many more.
const longestSearchText = 600

// digest writes what the journal of a run that has ended comes to, into its row.
func digest(ctx context.Context, tx *sql.Tx, id string, events []journal.Event, recorded bool) error {
	result := journal.Summarize(events)
	var judgement journal.Judgement
	if result.Judgement != nil {
		judgement = *result.Judgement
	}
	// The summary that the checks give is the same few words for every run.
	telling := judgement.Summary
	if judgement.By == journal.ByChecks {
		telling = ""
	}
	_, err := tx.ExecContext(ctx, `UPDATE runs SET digested = 1, status = $1, duration_ms = $2, search = $3, summary = $4, score = NULLIF($5, 0),
		reasoning = $6, uncertain = $7, model_calls = $8, tokens_in = $9, tokens_out = $10, recorded = $11 WHERE id = $12`,
		result.Status, result.DurationMS, searchText(id, journal.TaskOf(events), telling), judgement.Summary, judgement.Score,
		judgement.Reasoning, result.Uncertain, result.ModelCalls, result.Tokens.Input, result.Tokens.Output, recorded, id)
	return err
}

// searchText is in lower case, as SQLite's LIKE knows the cases of ASCII only.
func searchText(id string, task journal.Task, summary string) string {
	text := []rune(strings.ToLower(strings.Join([]string{id, task.App, task.Query, strings.Join(valuesOf(task), " "), summary}, " ")))
	return string(text[:min(len(text), longestSearchText)])
}

func valuesOf(task journal.Task) (values []string) {
	for _, value := range task.Vars {
		values = append(values, value)
	}
	slices.Sort(values)
	return values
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
