package store

import (
	"context"
	"errors"
	"fmt"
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
	if err := s.migrateSet(ctx, common, "errand_version", apply); err != nil {
		return err
	}
	return s.migrateSet(ctx, own, "errand_shared_version", apply)
}

func (s *Store) migrateSet(ctx context.Context, scripts fs.FS, table string, apply bool) error {
	provider, err := goose.NewProvider(goose.DialectPostgres, s.db.DB, scripts, goose.WithDisableGlobalRegistry(true), goose.WithTableName(table))
	if err != nil {
		return err
	}
	current, known, err := provider.GetVersions(ctx)
	switch {
	case err != nil || current == known:
		return err
	case current > known:
		return fmt.Errorf("it has schema version %d, from a newer errand, and this one knows up to %d; upgrade errand", current, known)
	case !apply:
		return errOutdated
	}
	_, err = provider.Up(ctx)
	return err
}
