package store

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"
	"testing/fstest"

	"github.com/pressly/goose/v3"
)

// A migration is written once, for SQLite. One that this cannot translate has a namesake in migrations/postgres.
var toPostgres = strings.NewReplacer(" INTEGER", " BIGINT", " BLOB", " BYTEA", ") STRICT;", ", rowid BIGINT GENERATED ALWAYS AS IDENTITY);")

func postgresMigrations() (fs.FS, error) {
	names, err := fs.Glob(migrations, "migrations/*.sql")
	translated := fstest.MapFS{}
	for i := 0; i < len(names) && err == nil; i++ {
		name := path.Base(names[i])
		var script []byte
		if script, err = migrations.ReadFile("migrations/postgres/" + name); err != nil {
			script, err = migrations.ReadFile(names[i])
			script = []byte(toPostgres.Replace(string(script)))
		}
		translated[name] = &fstest.MapFile{Data: script}
	}
	return translated, err
}

var errOutdated = errors.New("the schema is out of date")

// migrateShared checks the tables that a home has too, and then those that only several machines need. With apply it brings them up to date.
func (s *Store) migrateShared(ctx context.Context, apply bool) error {
	common, err := postgresMigrations()
	own, ownErr := fs.Sub(migrations, "migrations/shared")
	if err := errors.Join(err, ownErr); err != nil {
		return err
	}
	var behind []*goose.Provider
	// Nothing is written, not even a table of versions, until neither set is known to be newer.
	for _, set := range []struct {
		table   string
		scripts fs.FS
	}{{"errand_version", common}, {"errand_shared_version", own}} {
		provider, err := goose.NewProvider(goose.DialectPostgres, s.db.DB, set.scripts, goose.WithDisableGlobalRegistry(true), goose.WithTableName(set.table))
		if err != nil {
			return err
		}
		sources := provider.ListSources()
		known := sources[len(sources)-1].Version
		switch found, err := s.versionIn(ctx, set.table); {
		case err != nil:
			return err
		case found > known:
			return newerError{found, known}
		case found < known:
			behind = append(behind, provider)
		}
	}
	if len(behind) > 0 && !apply {
		return errOutdated
	}
	for _, provider := range behind {
		if _, err := provider.Up(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) versionIn(ctx context.Context, table string) (version int64, err error) {
	var present bool
	err = s.db.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = ?)`, table).Scan(&present)
	if present {
		err = s.db.QueryRowContext(ctx, `SELECT coalesce(max(version_id), 0) FROM `+table).Scan(&version)
	}
	return version, err
}
