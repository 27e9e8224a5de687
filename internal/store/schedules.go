package store

import (
	"context"
	"database/sql"
)

// Schedule is a request that is made again and again. Only a shared store has them.
type Schedule struct {
	ID, Name, Cron, Zone string
	// Task holds no secret, and Request is sealed.
	Task    string
	Request []byte
	// Problem says why no run could be made at its latest time.
	LastRun, Problem string
}

// AddSchedule reports false if another has its name.
func (s *Store) AddSchedule(ctx context.Context, n Schedule) (bool, error) {
	added, err := changed(s.db.ExecContext(ctx, `INSERT INTO schedules (id, name, cron, zone, task, request) VALUES ($1, $2, $3, $4, $5, $6)
		ON CONFLICT (name) DO UPDATE SET id = $1 WHERE schedules.id = $1`, n.ID, n.Name, n.Cron, n.Zone, n.Task, n.Request))
	return added, s.explain(err, "keep the schedule")
}

// Schedules returns the one with this id or name, or with "" all, by name.
func (s *Store) Schedules(ctx context.Context, name string) ([]Schedule, error) {
	all, err := queryAll(ctx, s.db, func(rows *sql.Rows, n *Schedule) error {
		return rows.Scan(&n.ID, &n.Name, &n.Cron, &n.Zone, &n.Task, &n.Request, &n.LastRun, &n.Problem)
	}, `SELECT id, name, cron, zone, task, request, last_run, problem FROM schedules WHERE $1 IN ('', id, name) ORDER BY name`, name)
	return all, s.explain(err, "read the schedules")
}

// SetLastRun notes a schedule's latest run, and what has gone wrong since.
func (s *Store) SetLastRun(ctx context.Context, id, runID, problem string) error {
	_, err := s.db.ExecContext(ctx, `UPDATE schedules SET last_run = $1, problem = $2 WHERE id = $3`, runID, problem, id)
	return s.explain(err, "keep the schedule")
}

// RemoveSchedule forgets one. Its runs stay.
func (s *Store) RemoveSchedule(ctx context.Context, id string) error {
	_, err := s.db.ExecContext(ctx, `DELETE FROM schedules WHERE id = $1`, id)
	return s.explain(err, "remove the schedule")
}
