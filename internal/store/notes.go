package store

import (
	"context"
	"database/sql"
	"errors"
	"maps"
	"slices"
	"strings"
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

// SetNotes is [Store.SetNote] for many, in one transaction.
func (s *Store) SetNotes(ctx context.Context, notes map[string]string) error {
	const perStatement = 25
	if len(notes) == 0 {
		return nil
	}
	// In one order, so that two machines do not each wait for the other's rows.
	keys := slices.Sorted(maps.Keys(notes))
	return s.explain(s.db.transact(ctx, func(tx *sql.Tx) error {
		for some := range slices.Chunk(keys, perStatement) {
			var rows []string
			var arguments []any
			for _, key := range some {
				rows, arguments = append(rows, "("+placeholders(len(arguments)+1, 2)+")"), append(arguments, key, notes[key])
			}
			if _, err := tx.ExecContext(ctx, `INSERT INTO notes (key, value) VALUES `+strings.Join(rows, ", ")+` ON CONFLICT (key) DO UPDATE SET value = excluded.value`, arguments...); err != nil {
				return err
			}
		}
		return nil
	}), "write to the database")
}
