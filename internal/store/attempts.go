package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/errand/errand/internal/core/journal"
)

// ErrFenced says that a job has been taken by a later attempt, or has ended.
var ErrFenced = errors.New("the run has gone on elsewhere")

// Each attempt numbers its events in a range of its own, so that a stale one cannot overwrite the files of a later.
const eventsPerAttempt = 1_000_000

// ClaimJob holds a job for this process, until it is released or the process ends. If another holds it, the error matches ErrClaimed.
func (s *Store) ClaimJob(id string) (release func(), err error) {
	if s.shared() {
		return s.claimLease(context.Background(), "job-"+id)
	}
	return s.Claim("job-" + id)
}

// Take begins the attempt after the job's, which fences all earlier ones.
func (s *Store) Take(ctx context.Context, job Job) (Job, error) {
	// A process that froze with the claim, and has lost it, must not take the job from its new holder.
	if err := s.leaseOf(job.ID).check(ctx); err != nil {
		return job, s.explain(err, "take run "+job.ID)
	}
	err := s.transact(ctx, "take run "+job.ID, func(tx *sql.Tx) error {
		err := fenced(tx.ExecContext(ctx, `UPDATE jobs SET attempt = $1, waiting = 0 WHERE run_id = $2 AND attempt = $3`, job.Attempt+1, job.ID, job.Attempt))
		if err == nil {
			_, err = tx.ExecContext(ctx, `UPDATE runs SET status = $1 WHERE id = $2`, journal.Running, job.ID)
		}
		return err
	})
	job.Attempt, job.Waiting = job.Attempt+1, false
	return job, err
}

// Continue is Begin for an attempt at a job.
func (s *Store) Continue(ctx context.Context, job Job) (w *Writer, err error) {
	w = &Writer{ID: job.ID, Base: (job.Attempt - 1) * eventsPerAttempt, attempt: job.Attempt, store: s, ctx: detached(ctx)}
	return w, s.explain(w.acquire(), "keep the run")
}

// fence fails unless the writer's attempt is the latest. It writes, so that the job cannot be taken until the transaction ends.
func (w *Writer) fence(tx *sql.Tx, event journal.Event) error {
	if w.attempt == 0 {
		return nil
	}
	err := fenced(tx.ExecContext(w.ctx, `UPDATE jobs SET waiting = 0 WHERE run_id = $1 AND attempt = $2 AND waiting = 0`, w.ID, w.attempt))
	if err == nil && event.Kind == journal.Started {
		_, err = tx.ExecContext(w.ctx, `DELETE FROM events WHERE run_id = $1 AND seq <= $2`, w.ID, w.Base)
	}
	return err
}

func fenced(result sql.Result, err error) error {
	if ours, err := changed(result, err); ours || err != nil {
		return err
	}
	return ErrFenced
}

// PutBack has a job wait again, in its old place. Of its journal only the task stays.
func (s *Store) PutBack(ctx context.Context, job Job, setback string) error {
	err := s.transact(ctx, "put back run "+job.ID, func(tx *sql.Tx) error {
		err := fenced(tx.ExecContext(ctx, `UPDATE jobs SET waiting = 1, setback = $1, answer = NULL WHERE run_id = $2 AND attempt = $3`, setback, job.ID, job.Attempt))
		if err == nil {
			_, err = tx.ExecContext(ctx, `DELETE FROM events WHERE run_id = $1 AND seq > (SELECT min(seq) FROM events WHERE run_id = $1)`, job.ID)
		}
		if err == nil {
			_, err = tx.ExecContext(ctx, `UPDATE runs SET status = $1 WHERE id = $2`, journal.Queued, job.ID)
		}
		return err
	})
	if err != nil {
		return err
	}
	return s.explain(s.removeFiles(ctx, job.ID), "put back run "+job.ID)
}

// EndJob wipes a job, and only then does its run read as ended. The event, unless it is nil, overrules how the journal ends.
func (s *Store) EndJob(ctx context.Context, job Job, end *journal.Event) error {
	events, err := s.queryEvents(ctx, job.ID, false)
	if err != nil {
		return s.explain(err, "end run "+job.ID)
	}
	var added []journal.Event
	if end != nil && len(events) > 0 {
		sent := 0
		// The task of a run that never began becomes its first event, and it took no time.
		if len(events) == 1 {
			events[0].Seq, events[0].Time = max(events[0].Seq, 1), time.Now()
			added = append(added, events[0])
			// A follower may have had any event of an attempt that was put back.
			sent = job.Attempt * eventsPerAttempt
		}
		last, ending := events[len(events)-1], *end
		ending.Seq, ending.Time = max(last.Seq, sent)+1, last.Time
		events, added = append(events, ending), append(added, ending)
	}
	recorded := s.isRecorded(ctx, job.ID, events)
	return s.transact(ctx, "end run "+job.ID, func(tx *sql.Tx) error {
		if err := fenced(tx.ExecContext(ctx, `DELETE FROM jobs WHERE run_id = $1 AND attempt = $2`, job.ID, job.Attempt)); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `DELETE FROM events WHERE run_id = $1 AND seq = 0`, job.ID); err != nil {
			return err
		}
		for _, event := range added {
			if err := putEvent(ctx, tx, job.ID, event); err != nil {
				return err
			}
		}
		// A rescue trusts less than the run itself did, and a batch or --once must not repeat what it has called uncertain.
		if end != nil && end.Uncertain {
			if _, err := tx.ExecContext(ctx, `UPDATE progress SET doubt = $1 WHERE run_id = $2 AND doubt = ''`, journal.EndedUncertain, job.ID); err != nil {
				return err
			}
		}
		return digest(ctx, tx, job.ID, events, recorded)
	})
}

// Live reports whether a run may still change: it has a job, or a process is writing it.
func (s *Store) Live(ctx context.Context, id string) (bool, error) {
	var jobs int
	err := s.db.QueryRowContext(ctx, `SELECT count(*) FROM jobs WHERE run_id = $1`, id).Scan(&jobs)
	live := jobs > 0
	if err == nil && !live {
		live, err = s.isWritten(ctx, id)
	}
	return live, s.explain(err, "read run "+id)
}
