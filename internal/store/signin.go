package store

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
)

// SignIn is what one profile keeps for one site.
type SignIn struct {
	Profile string
	// ID is SignInID of the Site, which is an app's name, or a host and port.
	ID, Site string
	// Revision is "" for one that is not saved.
	Revision string
	Saved    time.Time
	Sealed   []byte
}

var unsafeInName = regexp.MustCompile(`[^a-z0-9.]+`)

// SignInID is what the site's file was named, when sign-ins were files. The hash keeps sites with like names apart.
func SignInID(site string) string {
	site = strings.ToLower(site)
	readable := strings.Trim(unsafeInName.ReplaceAllString(site, "_"), "._")
	hash := sha256.Sum256([]byte(site))
	return fmt.Sprintf("%.60s-%x", readable, hash[:8])
}

// SignIn returns that of a profile for a site, saved or not.
func (s *Store) SignIn(ctx context.Context, profile, site string) (SignIn, error) {
	in := SignIn{Profile: profile, ID: SignInID(site), Site: site}
	err := s.db.QueryRowContext(ctx, `SELECT revision, state FROM sign_ins WHERE profile = ? AND id = ?`, profile, in.ID).Scan(&in.Revision, &in.Sealed)
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return in, s.explain(err, "read the sign-in for "+site)
}

// SwapSignIn saves a sign-in if its Revision is still the saved one, and reports whether it was.
func (s *Store) SwapSignIn(ctx context.Context, in SignIn) (bool, error) {
	query := `INSERT INTO sign_ins (site, revision, saved_ms, state, profile, id) VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING`
	values := []any{in.Site, rand.Text(), time.Now().UnixMilli(), in.Sealed, in.Profile, in.ID}
	if in.Revision != "" {
		query = `UPDATE sign_ins SET site = ?, revision = ?, saved_ms = ?, state = ? WHERE profile = ? AND id = ? AND revision = ?`
		values = append(values, in.Revision)
	}
	result, err := s.db.ExecContext(ctx, query, values...)
	if err != nil {
		return false, s.explain(err, "save the sign-in for "+in.Site)
	}
	n, err := result.RowsAffected()
	return n == 1, err
}

// SignIns lists those of all profiles, without their content.
func (s *Store) SignIns(ctx context.Context) (all []SignIn, err error) {
	defer func() { err = s.explain(err, "list the sign-ins") }()
	rows, err := s.db.QueryContext(ctx, `SELECT profile, id, site, saved_ms FROM sign_ins ORDER BY profile, id`)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	for rows.Next() {
		var in SignIn
		var saved int64
		if err := rows.Scan(&in.Profile, &in.ID, &in.Site, &saved); err != nil {
			return nil, err
		}
		in.Saved = time.UnixMilli(saved)
		all = append(all, in)
	}
	return all, rows.Err()
}

// RemoveSignIn forgets one.
func (s *Store) RemoveSignIn(ctx context.Context, in SignIn) error {
	_, err := s.db.ExecContext(ctx, `DELETE FROM sign_ins WHERE profile = ? AND id = ?`, in.Profile, in.ID)
	return s.explain(err, "remove the sign-in for "+in.Site)
}
