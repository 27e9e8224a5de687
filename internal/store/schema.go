package store

import (
	"context"
	"embed"
	"errors"
	"io/fs"

	"github.com/pressly/goose/v3"
)

// Every migration has one script in migrations/sqlite and one of the same name in migrations/postgres.
// The tables that only several machines need are in migrations/shared.
//
//go:embed migrations
var migrations embed.FS

func (s *Store) migrator(dialect goose.Dialect, folder, versionTable string) (*goose.Provider, error) {
	scripts, err := fs.Sub(migrations, "migrations/"+folder)
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(dialect, s.db.DB, scripts, goose.WithDisableGlobalRegistry(true), goose.WithTableName(versionTable))
}

var errOutdated = errors.New("the schema is out of date")

// migrateShared checks the tables that a home has too, and then those that only several machines need. With apply it brings them up to date.
func (s *Store) migrateShared(ctx context.Context, apply bool) error {
	var behind []*goose.Provider
	// Nothing is written, not even a table of versions, until neither set is known to be newer.
	for _, set := range []struct{ folder, table string }{{"postgres", "errand_version"}, {"shared", "errand_shared_version"}} {
		provider, err := s.migrator(goose.DialectPostgres, set.folder, set.table)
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
	err = s.db.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = $1)`, table).Scan(&present)
	if present {
		err = s.db.QueryRowContext(ctx, `SELECT coalesce(max(version_id), 0) FROM `+table).Scan(&version)
	}
	return version, err
}
