package store

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"
	"net/url"
	"path/filepath"
)

// newerError refuses a schema that a later errand has made.
type newerError struct{ found, known int64 }

func (e newerError) Error() string {
	return fmt.Sprintf("it has schema version %d, from a newer errand, and this one knows up to %d; upgrade errand", e.found, e.known)
}

// refuseNewer reads a home's version without writing a byte. An ordinary connection would switch the database
// to WAL mode as it opens, and fold a killed process's log into it as it closes.
// What it cannot read is left for that connection to explain.
func (s *Store) refuseNewer(ctx context.Context) error {
	path := filepath.Join(s.home, databaseFile)
	options := url.Values{"mode": {"ro"}}
	switch {
	case !exists(path + "-wal"):
		options.Set("immutable", "1") // or a log would be made, and left
	case exists(path + "-shm"):
		options.Set("readonly_shm", "1")
	}
	db, err := sql.Open("sqlite", addressWith(path, options))
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }()
	var found int64
	_ = db.QueryRowContext(ctx, `SELECT max(version_id) FROM goose_db_version`).Scan(&found)
	// Migrations are numbered from 1, without gaps.
	scripts, err := fs.Glob(migrations, "migrations/sqlite/*.sql")
	if known := int64(len(scripts)); found > known {
		return suggestAnotherHome(newerError{found, known})
	}
	return err
}

func suggestAnotherHome(err newerError) error {
	return fmt.Errorf("%w, or set ERRAND_HOME to another folder", err)
}
