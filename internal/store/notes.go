package store

import (
	"context"
	"database/sql"
	"errors"
)

// Note returns what has been noted under a key, or "".
func (s *Store) Note(ctx context.Context, key string) (value string, err error) {
	if err = s.db.QueryRowContext(ctx, `SELECT value FROM notes WHERE key = $1`, key).Scan(&value); errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return value, s.explain(err, "read the database")
}

// SetNote notes a value under a key, in place of any that it had.
func (s *Store) SetNote(ctx context.Context, key, value string) error {
	_, err := s.db.ExecContext(ctx, `INSERT INTO notes (key, value) VALUES ($1, $2) ON CONFLICT (key) DO UPDATE SET value = excluded.value`, key, value)
	return s.explain(err, "write to the database")
}
