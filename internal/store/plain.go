package store

import (
	"context"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// PlainFolder is where the browser without automation keeps a profile.
func (s *Store) PlainFolder(profile string) string { return filepath.Join(s.home, "profiles", profile) }

// ClaimPlainFolder makes that folder, and takes it for this process.
func (s *Store) ClaimPlainFolder(profile string) (release func(), err error) {
	if err := os.MkdirAll(s.PlainFolder(profile), 0o700); err != nil {
		return nil, s.explain(err, "make the browser's profile")
	}
	if release, err = s.Claim("profile-" + profile); err != nil {
		return nil, fmt.Errorf("could not use the plain browser of the profile %s: %w", profile, err)
	}
	return release, nil
}

// RemovePlainFolder removes it, and reports whether there was one.
func (s *Store) RemovePlainFolder(profile string) (bool, error) {
	if !exists(s.PlainFolder(profile)) {
		return false, nil
	}
	release, err := s.ClaimPlainFolder(profile)
	if err != nil {
		return false, err
	}
	defer release()
	return true, s.explain(os.RemoveAll(s.PlainFolder(profile)), "remove the browser's profile")
}

// PlainVisits returns the addresses that the browser, which must have quit, has been to since a time.
func (s *Store) PlainVisits(ctx context.Context, profile string, since time.Time) (addresses []string, err error) {
	path := filepath.Join(s.PlainFolder(profile), "Default", "History")
	if !exists(path) {
		return nil, nil
	}
	defer func() { err = s.explain(err, "read the plain browser's history") }()
	history, err := sql.Open("sqlite", addressWith(path, nil))
	if err != nil {
		return nil, err
	}
	defer func() { _ = history.Close() }()
	// Chromium counts microseconds from 1601.
	from := since.UnixMicro() - time.Date(1601, 1, 1, 0, 0, 0, 0, time.UTC).UnixMicro()
	return queryAll(ctx, history, scanText, `SELECT url FROM urls WHERE last_visit_time >= $1`, from)
}
