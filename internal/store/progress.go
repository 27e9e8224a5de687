package store

import (
	"context"
	"database/sql"
	"errors"

	"github.com/errand/errand/internal/platform/disk"
)

// Progress is how far a task has got. The zero value is one that was never begun.
type Progress struct {
	// Run is the latest that worked on it.
	Run string
	// Done of its Total steps need not be done again, and URL is where the last of those left the page.
	Done, Total int
	URL         string
	// Doubt says what a run may have changed since.
	Doubt string
	// Items is a journal.LoopProgress as JSON, if a run has begun a loop since.
	Items string
}

// Complete reports whether the whole task has been done.
func (p Progress) Complete() bool { return p.Total > 0 && p.Done == p.Total }

// Begun reports whether anything may have been done that must not be done again.
func (p Progress) Begun() bool { return p.Done > 0 || p.Doubt != "" || p.Items != "" }

// Progress returns that of the task with this key.
func (s *Store) Progress(ctx context.Context, task string) (p Progress, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT run_id, done, total, url, doubt, items FROM progress WHERE task = $1`, task).Scan(&p.Run, &p.Done, &p.Total, &p.URL, &p.Doubt, &p.Items)
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return p, s.explain(err, "read how far the task has got")
}

// SetProgress notes that of the task with this key.
func (s *Store) SetProgress(ctx context.Context, task string, p Progress) error {
	_, err := s.db.ExecContext(ctx, `INSERT INTO progress (task, run_id, done, total, url, doubt, items) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (task) DO UPDATE SET run_id = $2, done = $3, total = $4, url = $5, doubt = $6, items = $7`,
		task, p.Run, p.Done, p.Total, p.URL, p.Doubt, p.Items)
	return s.explain(err, "note how far the task has got")
}

// IsLive reports whether a run is still going on, or may be.
func (s *Store) IsLive(id string) bool {
	written, err := s.isWritten(context.Background(), id)
	return written || err != nil
}

func (s *Store) isWritten(ctx context.Context, id string) (bool, error) {
	if s.shared() {
		return s.isLeased(ctx, id)
	}
	return disk.Held(s.lockPath(id)), nil
}
