package store

import "context"

// Secrets returns each secret as it was sealed, by name.
func (s *Store) Secrets(ctx context.Context) (map[string][]byte, error) {
	rows, err := s.db.QueryContext(ctx, `SELECT name, sealed FROM secrets`)
	if err != nil {
		return nil, s.explain(err, "read the secrets")
	}
	defer func() { _ = rows.Close() }()
	secrets := map[string][]byte{}
	for rows.Next() {
		var name string
		var sealed []byte
		if err := rows.Scan(&name, &sealed); err != nil {
			return nil, s.explain(err, "read the secrets")
		}
		secrets[name] = sealed
	}
	return secrets, s.explain(rows.Err(), "read the secrets")
}

// SetSecret keeps a sealed secret, in place of any of that name.
func (s *Store) SetSecret(ctx context.Context, name string, sealed []byte) error {
	_, err := s.db.ExecContext(ctx, `INSERT INTO secrets (name, sealed) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET sealed = excluded.sealed`, name, sealed)
	return s.explain(err, "keep the secret")
}

// RemoveSecret reports whether there was one of that name.
func (s *Store) RemoveSecret(ctx context.Context, name string) (bool, error) {
	result, err := s.db.ExecContext(ctx, `DELETE FROM secrets WHERE name = ?`, name)
	if err != nil {
		return false, s.explain(err, "remove the secret")
	}
	removed, err := result.RowsAffected()
	return removed > 0, s.explain(err, "remove the secret")
}

// ClaimCode notes that a TOTP key's code of some moment is being used, unless another run has done so since the note was old.
func (s *Store) ClaimCode(ctx context.Context, key, old, moment string) (bool, error) {
	result, err := s.db.ExecContext(ctx, `INSERT INTO notes (key, value) VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET value = excluded.value WHERE notes.value = ?`, key, moment, old)
	if err != nil {
		return false, s.explain(err, "write to the database")
	}
	claimed, err := result.RowsAffected()
	return claimed > 0, s.explain(err, "write to the database")
}
