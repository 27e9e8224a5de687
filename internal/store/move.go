package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/errand/errand/internal/store/blob"
)

// IsHome reports whether errand has kept anything in a folder.
func IsHome(folder string) bool { return exists(filepath.Join(folder, databaseFile)) }

// Copied counts what [Store.CopyFrom] did.
type Copied struct {
	// Runs were copied, Present were there already, and Unfinished are queued or going on.
	Runs, Present, Unfinished int
	Files, Plans, Flows       int
	Bytes                     int64
}

// CopyFrom adds a home's runs, plans, flows and progress to this store. Where both have a thing, this store's stays.
// What is sealed is left to the caller. It can be broken off and repeated: a run arrives whole or not at all.
func (s *Store) CopyFrom(ctx context.Context, home *Store, progress func(done, total int)) (copied Copied, err error) {
	defer func() { err = s.explain(err, "copy the home") }()
	if err := home.CatchUp(ctx); err != nil {
		return copied, err
	}
	ids, err := home.ids(ctx, `SELECT id FROM runs ORDER BY started_ms, rowid`)
	for i := 0; i < len(ids) && err == nil; i++ {
		if err = s.copyRun(ctx, home, ids[i], &copied); err == nil {
			progress(i+1, len(ids))
		}
	}
	if err != nil {
		return copied, err
	}
	// A task that has got further in the home must not be done twice.
	const further = `(task) DO UPDATE SET run_id = excluded.run_id, done = excluded.done, total = excluded.total, url = excluded.url, doubt = excluded.doubt, items = excluded.items
		WHERE (excluded.done, excluded.doubt <> '', excluded.items <> '') > (progress.done, progress.doubt <> '', progress.items <> '')`
	for _, t := range []table{{"plans", "*", keepOurs}, {"progress", "*", further}, {"notes", "*", keepOurs}, {"flows", "*", keepOurs}} {
		rows, err := home.read(ctx, t, `1 = 1`)
		if err != nil {
			return copied, err
		}
		for _, row := range rows.values {
			added, err := changed(s.db.ExecContext(ctx, rows.insert, row...))
			if err != nil {
				return copied, err
			}
			if added && t.name == "plans" {
				copied.Plans++
			} else if added && t.name == "flows" {
				copied.Flows++
			}
		}
	}
	return copied, nil
}

// SealedSignIns returns all sign-ins with their content, as rows that are yet to be saved.
func (s *Store) SealedSignIns(ctx context.Context) ([]SignIn, error) {
	all, err := s.SignIns(ctx)
	for i := 0; i < len(all) && err == nil; i++ {
		in := &all[i]
		err = s.explain(s.db.QueryRowContext(ctx, `SELECT state FROM sign_ins WHERE profile = $1 AND id = $2`, in.Profile, in.ID).Scan(&in.Sealed), "read the sign-in for "+in.Site)
	}
	return all, err
}

type table struct{ name, columns, onConflict string }

const keepOurs = "DO NOTHING"

// An idempotency key stays behind, as it is a promise of the server that it was sent to.
var tablesOfRun = []table{
	{"runs", "*", keepOurs}, {"events", "*", keepOurs}, {"submissions", "run_id, options", keepOurs},
	{"examples", "run_id, host, task, words, outline, vector_model, vector", keepOurs},
}

func (s *Store) copyRun(ctx context.Context, home *Store, id string, copied *Copied) error {
	if present, err := s.ids(ctx, `SELECT id FROM runs WHERE id = $1`, id); err != nil || len(present) > 0 {
		copied.Present += len(present)
		return err
	}
	if live, err := home.Live(ctx, id); err != nil || live {
		copied.Unfinished++
		return err
	}
	files, err := home.files.List(ctx, runKey(id, ""))
	for i := 0; i < len(files) && err == nil; i++ {
		err = s.copyFile(ctx, home, files[i], copied)
	}
	var parts []extract
	for _, t := range tablesOfRun {
		test := `run_id = $1`
		if t.name == "runs" {
			test = `id = $1`
		}
		part, readErr := home.read(ctx, t, test, id)
		parts, err = append(parts, part), errors.Join(err, readErr)
	}
	if err != nil {
		return err
	}
	copied.Runs++
	return s.db.transact(ctx, func(tx *sql.Tx) error {
		for _, part := range parts {
			for _, row := range part.values {
				if _, err := tx.ExecContext(ctx, part.insert, row...); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func (s *Store) copyFile(ctx context.Context, home *Store, entry blob.Entry, copied *Copied) error {
	if strings.HasSuffix(entry.Key, "/"+lockFile) && entry.Size == 0 {
		return nil
	}
	file, err := os.Open(home.files.Locate(entry.Key))
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	copied.Files, copied.Bytes = copied.Files+1, copied.Bytes+entry.Size
	return s.db.retry(ctx, func() error { return s.files.Put(ctx, entry.Key, io.NewSectionReader(file, 0, entry.Size), entry.Size) })
}

// extract is some rows, and the statement that adds one of them to another store.
type extract struct {
	insert string
	values [][]any
}

func (s *Store) read(ctx context.Context, t table, test string, arguments ...any) (e extract, err error) {
	rows, err := s.db.QueryContext(ctx, fmt.Sprintf(`SELECT %s FROM %s WHERE %s ORDER BY rowid`, t.columns, t.name, test), arguments...)
	if err != nil {
		return e, err
	}
	defer func() { _ = rows.Close() }()
	columns, err := rows.Columns()
	e.insert = fmt.Sprintf(`INSERT INTO %s (%s) VALUES (%s) ON CONFLICT %s`,
		t.name, strings.Join(columns, ", "), placeholders(1, len(columns)), t.onConflict)
	for err == nil && rows.Next() {
		row, into := make([]any, len(columns)), make([]any, len(columns))
		for i := range row {
			into[i] = &row[i]
		}
		err, e.values = rows.Scan(into...), append(e.values, row)
	}
	return e, errors.Join(err, rows.Err())
}
