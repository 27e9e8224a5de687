package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"
)

// ErrNoSuchFlow says that no saved flow has an id.
var ErrNoSuchFlow = errors.New("no such flow")

// Flow is a flow that is kept in the database.
type Flow struct {
	ID, Name string
	// Text is that of its file, and holds no secret.
	Text    string
	Written time.Time
	// Revision rises with each change.
	Revision int
}

// AddFlow keeps a new flow.
func (s *Store) AddFlow(ctx context.Context, f Flow) error {
	_, err := s.db.ExecContext(ctx, `INSERT INTO flows (id, name, content, written_ms, revision) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`,
		f.ID, f.Name, f.Text, f.Written.UnixMilli(), f.Revision)
	return s.explain(err, "keep the flow")
}

// ReviseFlow replaces the revision before this one, and reports false if that is no longer the latest.
func (s *Store) ReviseFlow(ctx context.Context, f Flow) (bool, error) {
	revised, err := changed(s.db.ExecContext(ctx, `UPDATE flows SET name = $2, content = $3, written_ms = $4, revision = $5 WHERE id = $1 AND revision + 1 = $5`,
		f.ID, f.Name, f.Text, f.Written.UnixMilli(), f.Revision))
	return revised, s.explain(err, "keep the flow")
}

// Flows returns all flows by name.
func (s *Store) Flows(ctx context.Context) ([]Flow, error) {
	return s.flows(ctx, `ORDER BY lower(name), id`)
}

// Flow returns the flow with an id, or ErrNoSuchFlow.
func (s *Store) Flow(ctx context.Context, id string) (Flow, error) {
	switch found, err := s.flows(ctx, `WHERE id = $1`, id); {
	case err != nil:
		return Flow{}, err
	case len(found) == 0:
		return Flow{}, fmt.Errorf("%w: %q; it may have been deleted, so choose one that is listed", ErrNoSuchFlow, id)
	default:
		return found[0], nil
	}
}

func (s *Store) flows(ctx context.Context, clause string, arguments ...any) ([]Flow, error) {
	all, err := queryAll(ctx, s.db, func(rows *sql.Rows, f *Flow) error {
		var written int64
		err := rows.Scan(&f.ID, &f.Name, &f.Text, &written, &f.Revision)
		f.Written = moment(written)
		return err
	}, `SELECT id, name, content, written_ms, revision FROM flows `+clause, arguments...)
	return all, s.explain(err, "read the flows")
}

// RemoveFlow forgets a flow and its batches. Its runs stay.
func (s *Store) RemoveFlow(ctx context.Context, id string) error {
	_, err := s.db.ExecContext(ctx, `DELETE FROM flows WHERE id = $1`, id)
	return s.explain(err, "remove the flow")
}
