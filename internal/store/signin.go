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

// SignInID is the key that a site's sign-in is stored under. The hash keeps sites with like names apart.
func SignInID(site string) string {
	site = strings.ToLower(site)
	readable := strings.Trim(unsafeInName.ReplaceAllString(site, "_"), "._")
	hash := sha256.Sum256([]byte(site))
	return fmt.Sprintf("%.60s-%x", readable, hash[:8])
}

// SignIn returns that of a profile for a site, saved or not.
func (s *Store) SignIn(ctx context.Context, profile, site string) (SignIn, error) {
	in := SignIn{Profile: profile, ID: SignInID(site), Site: site}
	err := s.db.QueryRowContext(ctx, `SELECT revision, state FROM sign_ins WHERE profile = $1 AND id = $2`, profile, in.ID).Scan(&in.Revision, &in.Sealed)
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return in, s.explain(err, "read the sign-in for "+site)
}

// SwapSignIn saves a sign-in if its Revision is still the saved one, and reports whether it was.
func (s *Store) SwapSignIn(ctx context.Context, in SignIn) (bool, error) {
	query := `INSERT INTO sign_ins (site, revision, saved_ms, state, profile, id) VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT DO NOTHING`
	values := []any{in.Site, rand.Text(), time.Now().UnixMilli(), in.Sealed, in.Profile, in.ID}
	if in.Revision != "" {
		query = `UPDATE sign_ins SET site = $1, revision = $2, saved_ms = $3, state = $4 WHERE profile = $5 AND id = $6 AND revision = $7`
		values = append(values, in.Revision)
	}
	swapped, err := changed(s.db.ExecContext(ctx, query, values...))
	return swapped, s.explain(err, "save the sign-in for "+in.Site)
}

// SignIns lists those of all profiles, without their content.
func (s *Store) SignIns(ctx context.Context) ([]SignIn, error) {
	all, err := queryAll(ctx, s.db, func(rows *sql.Rows, in *SignIn) error {
		var saved int64
		err := rows.Scan(&in.Profile, &in.ID, &in.Site, &saved)
		in.Saved = time.UnixMilli(saved)
		return err
	}, `SELECT profile, id, site, saved_ms FROM sign_ins ORDER BY profile, id`)
	return all, s.explain(err, "list the sign-ins")
}

// RemoveSignIn forgets one.
func (s *Store) RemoveSignIn(ctx context.Context, in SignIn) error {
	_, err := s.db.ExecContext(ctx, `DELETE FROM sign_ins WHERE profile = $1 AND id = $2`, in.Profile, in.ID)
	return s.explain(err, "remove the sign-in for "+in.Site)
}
