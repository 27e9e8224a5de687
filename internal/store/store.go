// Package store keeps errand's state: runs and their journals in a database, screenshots and snapshots as files.
// Those are SQLite and a home folder, or for several machines PostgreSQL and a blob store.
// Any number of processes can use one store at the same time.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlitecodes "modernc.org/sqlite/lib"

	"github.com/errand/errand/internal/platform/disk"
	"github.com/errand/errand/internal/store/blob"
)

const databaseFile = "errand.db"

// Store is one home folder, or what several machines share. It is safe for concurrent use.
type Store struct {
	home  string
	db    *database
	files blob.Store
	// Only a shared store has these. The leases are those that it holds, by name.
	deployment *Deployment
	leases     sync.Map
}

// Open creates the home folder if need be, and brings its database up to date.
func Open(ctx context.Context, home string) (*Store, error) {
	home, err := filepath.Abs(home)
	if err != nil {
		return nil, fmt.Errorf("could not resolve ERRAND_HOME: %w; set it to an absolute path", err)
	}
	s := &Store{home: home, db: &database{}, files: blob.Folder(home)}
	if err := os.MkdirAll(home, 0o700); err != nil {
		return nil, s.explain(err, "keep errand's data")
	}
	if s.db.DB, err = sql.Open("sqlite", address(filepath.Join(home, databaseFile))); err != nil {
		return nil, s.explain(err, "open the database")
	}
	// SQLite has one writer anyway, and waiting here is cheaper than its polling.
	s.db.SetMaxOpenConns(1)
	if err := s.migrate(ctx); err != nil {
		_ = s.db.Close()
		return nil, s.explain(err, "open the database")
	}
	return s, nil
}

// Close releases the database.
func (s *Store) Close() error { return s.explain(s.db.Close(), "close the database") }

func address(path string) string {
	options := url.Values{
		// A deferred transaction that meets another writer fails at once, whatever the timeout.
		"_txlock": {"immediate"},
		// In WAL mode, NORMAL loses nothing when the process is killed, and spares each event a sync.
		"_pragma": {"busy_timeout(10000)", "journal_mode(WAL)", "synchronous(NORMAL)", "foreign_keys(ON)", "secure_delete(ON)"},
	}
	return addressWith(path, options)
}

func addressWith(path string, options url.Values) string {
	path = "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	return (&url.URL{Scheme: "file", Path: path, RawQuery: options.Encode()}).String()
}

func (s *Store) migrate(ctx context.Context) error {
	// Switching a new database to WAL does not wait for another process that does the same.
	lock, err := disk.Acquire(filepath.Join(s.home, databaseFile+".lock"))
	if err != nil {
		return err
	}
	defer lock.Release()
	if err := s.refuseNewer(ctx); err != nil {
		return err
	}
	// SQLite would create the file readable by all; its side files copy this mode.
	if path := filepath.Join(s.home, databaseFile); !exists(path) {
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			return err
		}
	}

	provider, err := s.migrator(goose.DialectSQLite3, "sqlite", "goose_db_version")
	if err != nil {
		return err
	}
	// Without this, goose would take a damaged file for a missing table, and retry.
	if _, err := s.db.ExecContext(ctx, `SELECT count(*) FROM sqlite_schema`); err != nil {
		return err
	}
	current, known, err := provider.GetVersions(ctx)
	switch {
	case err != nil:
		return err
	case current > known:
		return suggestAnotherHome(newerError{current, known})
	case current < known:
		_, err = provider.Up(ctx)
	}
	return err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (s *Store) explain(err error, doing string) error {
	if err != nil && s.shared() {
		return fmt.Errorf("could not %s: %w", doing, s.db.explain(err))
	}
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		const primaryCode = 0xff
		switch code := failure.Code(); {
		// The WAL's index is the first thing to grow, and fails with a code of its own.
		case code&primaryCode == sqlitecodes.SQLITE_FULL, code == sqlitecodes.SQLITE_IOERR_SHMSIZE:
			err = disk.ErrFull
		case code&primaryCode == sqlitecodes.SQLITE_NOTADB, code&primaryCode == sqlitecodes.SQLITE_CORRUPT:
			err = fmt.Errorf("%s is damaged (%w); move it away, and errand starts a new one", databaseFile, failure)
		case code&primaryCode == sqlitecodes.SQLITE_BUSY:
			err = fmt.Errorf("another program keeps %s locked (%w); close it and try again", databaseFile, failure)
		default:
			err = fmt.Errorf("%w; check that the disk has room and that you can write to ERRAND_HOME", failure)
		}
	}
	return disk.Explain(err, doing, s.home, "ERRAND_HOME")
}
