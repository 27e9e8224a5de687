package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/errand/errand/internal/core/journal"
)

// Errors of jobs.
var (
	ErrNoJob     = errors.New("the run has ended")
	ErrQueueFull = errors.New("the queue is full")
	ErrKeyTaken  = errors.New("a run has that idempotency key already")
)

// Job is a run that was accepted and has not ended.
type Job struct {
	ID string
	// Site is the host that it starts at, if that is known.
	Site string
	// Request is sealed.
	Request []byte
	// Attempt counts the times that it has been taken, and Waiting says that it has yet to be taken anew.
	Attempt int
	Waiting bool
	// Setback is why it was put back, if it was.
	Setback string
	Cancel  bool
	// Answer is sealed, and is to the question whose event has the seq Answered.
	Answered int
	Answer   []byte
}

// Submission is what is kept of a job for as long as its run is.
type Submission struct {
	ID, Key string
	// Digest is sealed. Options are JSON, and hold no secret.
	Digest  []byte
	Options string
	// Firing is the time of a schedule that the run is for, if any.
	Firing *Firing
	// Flow is the id of the saved flow that it does, if any.
	Flow string
}

// Enqueue adds a run that waits, unless so many do already. Its task stands in for its journal until it begins.
func (s *Store) Enqueue(ctx context.Context, job Job, submission Submission, task journal.Task, most int) error {
	now := time.Now()
	return s.transact(ctx, "queue the run", func(tx *sql.Tx) error {
		var added, taken, waiting int
		err := tx.QueryRowContext(ctx, `SELECT (SELECT count(*) FROM runs WHERE id = $1),
			(SELECT count(*) FROM submissions WHERE idempotency_key = $2), (SELECT count(*) FROM jobs WHERE waiting = 1)`,
			job.ID, submission.Key).Scan(&added, &taken, &waiting)
		switch {
		case err != nil || added > 0: // only the reply to an earlier try was lost
			return err
		case taken > 0:
			return ErrKeyTaken
		case waiting >= most:
			return ErrQueueFull
		}
		if _, err := tx.ExecContext(ctx, `INSERT INTO runs (id, started_ms, status, task, app, search, vars, flow) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
			job.ID, now.UnixMilli(), journal.Queued, task.Query, task.App, searchText(job.ID, task), encodedValues(task), submission.Flow); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `INSERT INTO jobs (run_id, queued_us, site, request) VALUES ($1, $2, $3, $4)`,
			job.ID, now.UnixMicro(), job.Site, job.Request); err != nil {
			return err
		}
		// On PostgreSQL, another server may have taken the key since.
		if first, err := changed(tx.ExecContext(ctx, `INSERT INTO submissions (run_id, idempotency_key, digest, options) VALUES ($1, NULLIF($2, ''), $3, $4) ON CONFLICT DO NOTHING`,
			job.ID, submission.Key, submission.Digest, submission.Options)); !first {
			return cmp.Or(err, ErrKeyTaken)
		}
		if submission.Firing != nil {
			if err := submission.Firing.claim(ctx, tx, job.ID); err != nil {
				return err
			}
		}
		return putEvent(ctx, tx, job.ID, journal.Event{Kind: journal.Started, Time: now, Task: &task})
	})
}

// Submitted returns the submission of a run, or else the one with a key. Its ID is "" if there is none.
func (s *Store) Submitted(ctx context.Context, id, key string) (found Submission, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT run_id, coalesce(idempotency_key, ''), digest, options FROM submissions WHERE run_id = $1 OR idempotency_key = $2`,
		id, key).Scan(&found.ID, &found.Key, &found.Digest, &found.Options)
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return found, s.explain(err, "read the queue")
}

// Job returns a run's job, or ErrNoJob.
func (s *Store) Job(ctx context.Context, id string) (Job, error) {
	job := Job{ID: id}
	err := s.db.QueryRowContext(ctx, `SELECT site, request, attempt, waiting, setback, cancel, answered, answer FROM jobs WHERE run_id = $1`, id).
		Scan(&job.Site, &job.Request, &job.Attempt, &job.Waiting, &job.Setback, &job.Cancel, &job.Answered, &job.Answer)
	if errors.Is(err, sql.ErrNoRows) {
		return job, ErrNoJob
	}
	return job, s.explain(err, "read the queue")
}

// Jobs returns the ids of all jobs, oldest first.
func (s *Store) Jobs(ctx context.Context) ([]string, error) {
	ids, err := s.ids(ctx, `SELECT run_id FROM jobs ORDER BY queued_us, run_id`)
	return ids, s.explain(err, "read the queue")
}

// CountJobs counts those that wait, and those that have been taken.
func (s *Store) CountJobs(ctx context.Context) (waiting, taken int, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT coalesce(sum(waiting), 0), coalesce(sum(1 - waiting), 0) FROM jobs`).Scan(&waiting, &taken)
	return waiting, taken, s.explain(err, "read the queue")
}

// Position is a job's place among those that wait. The next has 1.
func (s *Store) Position(ctx context.Context, id string) (position int, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT count(*) FROM jobs WHERE waiting = 1 AND queued_us <= (SELECT queued_us FROM jobs WHERE run_id = $1)`, id).Scan(&position)
	return position, s.explain(err, "read the queue")
}

// RequestCancel notes that a job is to be cancelled, for whoever has it or takes it.
func (s *Store) RequestCancel(ctx context.Context, id string) error {
	_, err := s.db.ExecContext(ctx, `UPDATE jobs SET cancel = 1 WHERE run_id = $1`, id)
	return s.explain(err, "cancel run "+id)
}

// SetAnswer keeps the answer to a job's question, and reports whether it was the first.
func (s *Store) SetAnswer(ctx context.Context, id string, seq int, sealed []byte) (bool, error) {
	first, err := changed(s.db.ExecContext(ctx, `UPDATE jobs SET answered = $1, answer = $2 WHERE run_id = $3 AND (answered < $1 OR answer = $2)`, seq, sealed, id))
	return first, s.explain(err, "answer run "+id)
}

func (s *Store) transact(ctx context.Context, doing string, work func(*sql.Tx) error) error {
	err := s.db.transact(ctx, work)
	if errors.Is(err, ErrFenced) || errors.Is(err, ErrQueueFull) || errors.Is(err, ErrKeyTaken) || errors.Is(err, ErrOvertaken) {
		return fmt.Errorf("could not %s: %w", doing, err)
	}
	return s.explain(err, doing)
}
