package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// ErrOvertaken says that another process has dealt with a schedule's time, or that the schedule is gone.
var ErrOvertaken = errors.New("the schedule has moved on")

// Schedule is a request that is made again and again.
type Schedule struct {
	ID, Name, Cron, Zone string
	// Task holds no secret, and Request is sealed.
	Task    string
	Request []byte
	// Next is zero if Temporal keeps the schedule's times.
	Next time.Time
	// Problem says why no run was made at its latest time.
	LastRun, Problem string
	// Awaited says that the end of the last run has yet to be dealt with.
	Awaited bool
	// Webhook is the host of the one in its Request, if there is one.
	Webhook string
	// Flow is the id of the saved flow that it runs, if its Request has no steps.
	Flow   string
	Paused bool
}

// Purpose is what the schedule's request is sealed for.
func (n Schedule) Purpose() string { return "schedule " + n.ID }

// Firing is a schedule's time that has come.
type Firing struct {
	// Schedule is as it was read, and Next is its time after this one.
	Schedule Schedule
	Next     time.Time
}

// AddSchedule reports false if another has its name. Only one that comes from another store has a reading.
func (s *Store) AddSchedule(ctx context.Context, n Schedule, reading string) (bool, error) {
	added, err := changed(s.db.ExecContext(ctx, `INSERT INTO schedules (id, name, cron, zone, task, request, next_ms, last_run, webhook, reading, flow, paused)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12) ON CONFLICT (name) DO UPDATE SET id = $1 WHERE schedules.id = $1`,
		n.ID, n.Name, n.Cron, n.Zone, n.Task, n.Request, milliseconds(n.Next), n.LastRun, n.Webhook, reading, n.Flow, n.Paused))
	return added, s.explain(err, "keep the schedule")
}

// Schedules returns those with this id or name, or with "" all, by name. An id comes first, as anyone may take it for a name.
func (s *Store) Schedules(ctx context.Context, name string) ([]Schedule, error) {
	return s.schedules(ctx, `$1 IN ('', id, name) ORDER BY id <> $1, name`, name)
}

// DueSchedules returns those whose time has come, or whose run is awaited.
func (s *Store) DueSchedules(ctx context.Context, now time.Time) ([]Schedule, error) {
	return s.schedules(ctx, `next_ms BETWEEN 1 AND $1 AND paused = 0 OR awaited = 1 ORDER BY next_ms, name`, now.UnixMilli())
}

func (s *Store) schedules(ctx context.Context, test string, argument any) ([]Schedule, error) {
	all, err := queryAll(ctx, s.db, func(rows *sql.Rows, n *Schedule) error {
		var next int64
		err := rows.Scan(&n.ID, &n.Name, &n.Cron, &n.Zone, &n.Task, &n.Request, &next, &n.LastRun, &n.Problem, &n.Awaited, &n.Webhook, &n.Flow, &n.Paused)
		n.Next = moment(next)
		return err
	}, `SELECT id, name, cron, zone, task, request, next_ms, last_run, problem, awaited, webhook, flow, paused FROM schedules WHERE `+test, argument)
	return all, s.explain(err, "read the schedules")
}

// milliseconds and moment store the zero time as 0.
func milliseconds(t time.Time) int64 { return max(t.UnixMilli(), 0) }

func moment(milliseconds int64) time.Time {
	if milliseconds == 0 {
		return time.Time{}
	}
	return time.UnixMilli(milliseconds).UTC()
}

// advance moves the schedule on to its next time. Of all who try that for one time, only the first succeeds.
// Nor does one who has missed that the schedule was paused, or was run by hand.
func (f Firing) advance(ctx context.Context, tx *sql.Tx, problem string) error {
	return overtaken(tx.ExecContext(ctx, `UPDATE schedules SET next_ms = $1, problem = $2 WHERE id = $3 AND next_ms = $4 AND last_run = $5 AND paused = $6`,
		milliseconds(f.Next), problem, f.Schedule.ID, milliseconds(f.Schedule.Next), f.Schedule.LastRun, f.Schedule.Paused))
}

func overtaken(result sql.Result, err error) error {
	if first, err := changed(result, err); first || err != nil {
		return err
	}
	return ErrOvertaken
}

// claim makes a run the one for this time, in the transaction that queues it.
func (f Firing) claim(ctx context.Context, tx *sql.Tx, runID string) error {
	err := f.advance(ctx, tx, "")
	if err == nil {
		_, err = tx.ExecContext(ctx, `UPDATE schedules SET last_run = $1, awaited = 1 WHERE id = $2`, runID, f.Schedule.ID)
	}
	if err == nil {
		_, err = tx.ExecContext(ctx, `UPDATE runs SET schedule = $1 WHERE id = $2`, f.Schedule.ID, runID)
	}
	return err
}

// SkipFiring lets a time pass without a run, notes why, and queues the message unless it is nil.
func (s *Store) SkipFiring(ctx context.Context, f Firing, problem string, message *Delivery) error {
	return s.transact(ctx, "keep the schedule", func(tx *sql.Tx) error {
		if err := f.advance(ctx, tx, problem); err != nil {
			return err
		}
		return message.add(ctx, tx)
	})
}

// SetWebhook keeps a schedule's Webhook, and the Request that it is sealed in.
func (s *Store) SetWebhook(ctx context.Context, n Schedule) error {
	_, err := s.db.ExecContext(ctx, `UPDATE schedules SET webhook = $1, request = $2 WHERE id = $3`, n.Webhook, n.Request, n.ID)
	return s.explain(err, "keep the schedule")
}

// PauseSchedule keeps a schedule from being due.
func (s *Store) PauseSchedule(ctx context.Context, id string) error {
	_, err := s.db.ExecContext(ctx, `UPDATE schedules SET paused = 1 WHERE id = $1`, id)
	return s.explain(err, "keep the schedule")
}

// ResumeSchedule has a paused one go on from a time, or from its own next one if the clock has been set back.
func (s *Store) ResumeSchedule(ctx context.Context, id string, next time.Time) error {
	_, err := s.db.ExecContext(ctx, `UPDATE schedules SET paused = 0, next_ms = CASE WHEN next_ms < $1 THEN $1 ELSE next_ms END
		WHERE id = $2 AND paused = 1`, milliseconds(next), id)
	return s.explain(err, "keep the schedule")
}

// Settle deals with the end of a schedule's last run, once. It keeps the schedule's Task, any reading and the run's changes, and queues any message.
func (s *Store) Settle(ctx context.Context, n Schedule, reading, changes string, message *Delivery) error {
	return s.transact(ctx, "keep the schedule", func(tx *sql.Tx) error {
		if err := overtaken(tx.ExecContext(ctx, `UPDATE schedules SET awaited = 0, task = $1, reading = coalesce(NULLIF($2, ''), reading)
			WHERE id = $3 AND last_run = $4 AND awaited = 1`, n.Task, reading, n.ID, n.LastRun)); err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `UPDATE runs SET changes = $1 WHERE id = $2`, changes, n.LastRun); err != nil {
			return err
		}
		return message.add(ctx, tx)
	})
}

// Reading returns the latest that was kept for a schedule, or "". It outlives the run that read it.
func (s *Store) Reading(ctx context.Context, id string) (reading string, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT coalesce(max(reading), '') FROM schedules WHERE id = $1`, id).Scan(&reading)
	return reading, s.explain(err, "read the schedules")
}

// Changes returns those that were kept for a scheduled run, or "".
func (s *Store) Changes(ctx context.Context, runID string) (changes string, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT coalesce(max(changes), '') FROM runs WHERE id = $1`, runID).Scan(&changes)
	return changes, s.explain(err, "list the runs")
}

// SetLastRun notes the latest run of a schedule whose times Temporal keeps, and what has gone wrong since.
func (s *Store) SetLastRun(ctx context.Context, id, runID, problem string) error {
	_, err := s.db.ExecContext(ctx, `UPDATE schedules SET last_run = $1, problem = $2 WHERE id = $3`, runID, problem, id)
	return s.explain(err, "keep the schedule")
}

// RemoveSchedule forgets one, and its deliveries. Its runs stay.
func (s *Store) RemoveSchedule(ctx context.Context, id string) error {
	return s.transact(ctx, "remove the schedule", func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `DELETE FROM schedules WHERE id = $1`, id)
		if err == nil {
			_, err = tx.ExecContext(ctx, `DELETE FROM deliveries WHERE schedule = $1`, id)
		}
		return err
	})
}
