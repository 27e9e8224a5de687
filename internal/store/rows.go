package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/lang/task"
)

// Row is a run as a list shows it.
type Row struct {
	ID         string            `json:"id"`
	Task       string            `json:"task"`
	Title      string            `json:"title" doc:"The task with its values put in"`
	Vars       map[string]string `json:"vars" doc:"The values of its variables, without secrets"`
	App        string            `json:"app"`
	Status     journal.Status    `json:"status"`
	Started    time.Time         `json:"started"`
	DurationMS int64             `json:"duration_ms"`
	Dataset    string            `json:"dataset"`
	Summary    string            `json:"summary"`
	Score      *int              `json:"score" doc:"From 1 to 10, once the run has ended"`
	Reasoning  string            `json:"reasoning"`
	Judge      string            `json:"judge" doc:"The model that gave the score, or checks"`
	Error      string            `json:"error"`
	Rehearsal  bool              `json:"rehearsal"`
	Uncertain  bool              `json:"uncertain"`
	ModelCalls int               `json:"model_calls"`
	Tokens     journal.Tokens    `json:"tokens"`
	Recorded   bool              `json:"recorded"`
	Waiting    bool              `json:"waiting" doc:"It waits for an answer"`

	// DatasetPath is the whole path of Dataset, on the machine that did the run.
	DatasetPath string `json:"-"`

	digested bool
}

// Page returns some of the runs that pass a filter, newest first, and how many pass in all.
func (s *Store) Page(ctx context.Context, filter Filter, offset, limit int) (rows []Row, total int, err error) {
	if err := s.CatchUp(ctx); err != nil {
		return nil, 0, err
	}
	var waiting []string
	if len(filter.States) > 0 {
		if waiting, err = s.awaitingAnswers(ctx); err != nil {
			return nil, 0, err
		}
	}
	where, arguments := filter.where(waiting)
	if err := s.db.QueryRowContext(ctx, `SELECT count(*) FROM runs `+where, arguments...).Scan(&total); err != nil || offset >= total {
		return []Row{}, total, s.explain(err, "list the runs")
	}
	rows, err = s.rows(ctx, fmt.Sprintf(`%s ORDER BY started_ms DESC, id DESC LIMIT %d OFFSET %d`, where, min(limit, total-offset), offset), arguments...)
	for i := 0; i < len(rows) && err == nil; i++ {
		err = s.bringUpToDate(ctx, &rows[i])
	}
	return rows, total, err
}

// awaitingAnswers returns the ids of the runs that wait for an answer, which only their journals tell.
func (s *Store) awaitingAnswers(ctx context.Context) (ids []string, err error) {
	running, err := s.rows(ctx, `WHERE digested = 0 AND status = $1`, journal.Running)
	for i := 0; i < len(running) && err == nil; i++ {
		if err = s.bringUpToDate(ctx, &running[i]); running[i].Waiting {
			ids = append(ids, running[i].ID)
		}
	}
	return ids, err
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

// CurrentRow is Row with what only the journal tells of a run that is going on.
func (s *Store) CurrentRow(ctx context.Context, id string) (Row, error) {
	row, err := s.Row(ctx, id)
	if err == nil {
		err = s.bringUpToDate(ctx, &row)
	}
	return row, err
}

func (s *Store) rows(ctx context.Context, clause string, arguments ...any) ([]Row, error) {
	found, err := queryAll(ctx, s.db, func(rows *sql.Rows, r *Row) error {
		var started int64
		var vars []byte
		err := rows.Scan(&r.ID, &r.Task, &r.App, &r.Status, &started, &r.DurationMS, &r.Dataset, &r.Summary, &r.Score, &r.Reasoning,
			&r.Uncertain, &r.ModelCalls, &r.Tokens.Input, &r.Tokens.Output, &r.Recorded, &r.digested,
			&vars, &r.Rehearsal, &r.Error, &r.Judge, &r.DatasetPath)
		if err == nil {
			err = json.Unmarshal(vars, &r.Vars)
		}
		r.Started, r.Title = time.UnixMilli(started), task.FillFrom(r.Task, r.Vars)
		return err
	}, `SELECT id, task, app, status, started_ms, duration_ms, dataset, summary, score, reasoning,
		uncertain, model_calls, tokens_in, tokens_out, recorded, digested,
		vars, rehearsal, failure, judge, coalesce(NULLIF(dataset_path, ''), dataset) FROM runs `+clause, arguments...)
	return append([]Row{}, found...), s.explain(err, "list the runs")
}
