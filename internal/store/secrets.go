package store

import (
	"context"
	"database/sql"
)

// Secrets returns each secret as it was sealed, by name.
func (s *Store) Secrets(ctx context.Context) (map[string][]byte, error) {
	secrets := map[string][]byte{}
	_, err := queryAll(ctx, s.db, func(rows *sql.Rows, name *string) error {
		var sealed []byte
		err := rows.Scan(name, &sealed)
		secrets[*name] = sealed
		return err
	}, `SELECT name, sealed FROM secrets`)
	return secrets, s.explain(err, "read the secrets")
}

// SetSecret keeps a sealed secret, in place of any of that name.
func (s *Store) SetSecret(ctx context.Context, name string, sealed []byte) error {
	_, err := s.db.ExecContext(ctx, `INSERT INTO secrets (name, sealed) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET sealed = excluded.sealed`, name, sealed)
	return s.explain(err, "keep the secret")
}

// RemoveSecret reports whether there was one of that name.
func (s *Store) RemoveSecret(ctx context.Context, name string) (bool, error) {
	removed, err := changed(s.db.ExecContext(ctx, `DELETE FROM secrets WHERE name = $1`, name))
	return removed, s.explain(err, "remove the secret")
}

// ClaimCode notes that a TOTP key's code of some moment is being used, unless another run has done so since the note was old.
func (s *Store) ClaimCode(ctx context.Context, key, old, moment string) (bool, error) {
	claimed, err := changed(s.db.ExecContext(ctx, `INSERT INTO notes (key, value) VALUES ($1, $2) ON CONFLICT (key) DO UPDATE SET value = excluded.value WHERE notes.value = $3`, key, moment, old))
	return claimed, s.explain(err, "write to the database")
}
