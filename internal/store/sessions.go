package store

import (
	"context"
	"database/sql"
	"time"
)

// AddSession notes that a browser is signed in to the dashboard until a time, and drops the sessions that have expired.
func (s *Store) AddSession(ctx context.Context, hash string, expires time.Time) error {
	return s.transact(ctx, "sign in", func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `DELETE FROM sessions WHERE expires_ms <= $1`, time.Now().UnixMilli())
		if err == nil {
			_, err = tx.ExecContext(ctx, `INSERT INTO sessions (hash, expires_ms) VALUES ($1, $2) ON CONFLICT DO NOTHING`, hash, expires.UnixMilli())
		}
		return err
	})
}

// HasSession reports whether a session was added, and has neither expired nor been removed.
func (s *Store) HasSession(ctx context.Context, hash string) (bool, error) {
	found, err := s.ids(ctx, `SELECT hash FROM sessions WHERE hash = $1 AND expires_ms > $2`, hash, time.Now().UnixMilli())
	return len(found) > 0, s.explain(err, "check the cookie")
}

// RemoveSession ends a session, if there is one.
func (s *Store) RemoveSession(ctx context.Context, hash string) error {
	_, err := s.db.ExecContext(ctx, `DELETE FROM sessions WHERE hash = $1`, hash)
	return s.explain(err, "sign out")
}
