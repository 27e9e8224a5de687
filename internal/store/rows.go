package store

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/journal"
)

// Row is a run as a list shows it.
type Row struct {
	ID         string         `json:"id"`
	Task       string         `json:"task"`
	App        string         `json:"app"`
	Status     journal.Status `json:"status"`
	Started    time.Time      `json:"started"`
	DurationMS int64          `json:"duration_ms"`
	Dataset    string         `json:"dataset"`
	Summary    string         `json:"summary"`
	Score      *int           `json:"score" doc:"From 1 to 10, once the run has ended"`
	Reasoning  string         `json:"reasoning"`
	Uncertain  bool           `json:"uncertain"`
	ModelCalls int            `json:"model_calls"`
	Tokens     journal.Tokens `json:"tokens"`
	Recorded   bool           `json:"recorded"`
	Waiting    bool           `json:"waiting" doc:"It waits for an answer"`

	digested bool
}

// Filter picks runs. Its zero value picks all.
type Filter struct {
	// Words must each be part of the id, app, task, values or summary, in either case.
	Words    string
	Statuses []journal.Status
	App      string
	Recorded bool
	// Schedule is the id of the one that made the runs.
	Schedule string
}

var likeEscapes = strings.NewReplacer(`\`, `\\`, `%`, `\%`, `_`, `\_`)

func (f Filter) where() (clause string, arguments []any) {
	tests := []string{"1 = 1"}
	bind := func(value string) string {
		arguments = append(arguments, value)
		return placeholders(len(arguments), 1)
	}
	if len(f.Statuses) > 0 {
		tests = append(tests, "status IN ("+placeholders(1, len(f.Statuses))+")")
	}
	for _, status := range f.Statuses {
		arguments = append(arguments, status)
	}
	if f.App != "" {
		tests = append(tests, "app = "+bind(f.App))
	}
	if f.Schedule != "" {
		tests = append(tests, "schedule = "+bind(f.Schedule))
	}
	if f.Recorded {
		tests = append(tests, "recorded = 1")
	}
	for word := range strings.FieldsSeq(strings.ToLower(f.Words)) {
		tests = append(tests, `search LIKE `+bind("%"+likeEscapes.Replace(word)+"%")+` ESCAPE '\'`)
	}
	return "WHERE " + strings.Join(tests, " AND "), arguments
}

// Page returns some of the runs that pass a filter, newest first, and how many pass in all.
func (s *Store) Page(ctx context.Context, filter Filter, offset, limit int) (rows []Row, total int, err error) {
	if err := s.CatchUp(ctx); err != nil {
		return nil, 0, err
	}
	where, arguments := filter.where()
	if err := s.db.QueryRowContext(ctx, `SELECT count(*) FROM runs `+where, arguments...).Scan(&total); err != nil || offset >= total {
		return []Row{}, total, s.explain(err, "list the runs")
	}
	rows, err = s.rows(ctx, fmt.Sprintf(`%s ORDER BY started_ms DESC, id DESC LIMIT %d OFFSET %d`, where, min(limit, total-offset), offset), arguments...)
	for i := 0; i < len(rows) && err == nil; i++ {
		err = s.bringUpToDate(ctx, &rows[i])
	}
	return rows, total, err
}

// bringUpToDate fills in the row of a run that is going on.
func (s *Store) bringUpToDate(ctx context.Context, r *Row) error {
	if r.digested || r.Status == journal.Queued {
		return nil
	}
	if live, err := s.Live(ctx, r.ID); err != nil || !live {
		return err
	}
	events, err := s.Events(ctx, r.ID)
	result := journal.Summarize(events)
	r.Status, r.DurationMS, r.ModelCalls, r.Tokens, r.Waiting = journal.Running, result.DurationMS, result.ModelCalls, result.Tokens, journal.OpenQuestion(events) != nil
	return err
}

// Row returns the run that has this very id. Its status is final only once all of the run has been stored.
func (s *Store) Row(ctx context.Context, id string) (Row, error) {
	// Asked first, so that a run which ends meanwhile is not taken for one that was killed.
	live, err := s.Live(ctx, id)
	if err != nil {
		return Row{}, err
	}
	rows, err := s.rows(ctx, `WHERE id = $1`, id)
	if err == nil && len(rows) == 1 && !live && !rows[0].digested {
		if err = s.digestEnded(ctx, id); err == nil {
			rows, err = s.rows(ctx, `WHERE id = $1`, id)
		}
	}
	switch {
	case err != nil:
		return Row{}, err
	case len(rows) == 0:
		return Row{}, fmt.Errorf("%w: %q; give the whole id of one that is listed", ErrNoSuchRun, id)
	case !rows[0].digested && rows[0].Status != journal.Queued:
		rows[0].Status = journal.Running
	}
	return rows[0], nil
}

func (s *Store) rows(ctx context.Context, clause string, arguments ...any) ([]Row, error) {
	found, err := queryAll(ctx, s.db, func(rows *sql.Rows, r *Row) error {
		var started int64
		err := rows.Scan(&r.ID, &r.Task, &r.App, &r.Status, &started, &r.DurationMS, &r.Dataset, &r.Summary, &r.Score, &r.Reasoning,
			&r.Uncertain, &r.ModelCalls, &r.Tokens.Input, &r.Tokens.Output, &r.Recorded, &r.digested)
		r.Started = time.UnixMilli(started)
		return err
	}, `SELECT id, task, app, status, started_ms, duration_ms, dataset, summary, score, reasoning,
		uncertain, model_calls, tokens_in, tokens_out, recorded, digested FROM runs `+clause, arguments...)
	return append([]Row{}, found...), s.explain(err, "list the runs")
}
