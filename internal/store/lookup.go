package store

import (
	"context"
	"database/sql"
	"strconv"
)

// Lookup returns what is stored under a key, or the zero value. It may not see what was written after it was made.
type Lookup[T any] func(key string) (T, error)

// Notes is [Store.Note] for about so many keys.
func (s *Store) Notes(ctx context.Context, keys int) (Lookup[string], error) {
	return lookupIn(ctx, s, keys, "notes", "key, value", s.Note, func(rows *sql.Rows, key, value *string) error { return rows.Scan(key, value) })
}

// Progresses is [Store.Progress] for about so many keys.
func (s *Store) Progresses(ctx context.Context, keys int) (Lookup[Progress], error) {
	return lookupIn(ctx, s, keys, "progress", "task, run_id, done, total, url, doubt, items", s.Progress, func(rows *sql.Rows, key *string, p *Progress) error {
		return rows.Scan(key, &p.Run, &p.Done, &p.Total, &p.URL, &p.Doubt, &p.Items)
	})
}

// lookupIn reads a whole table at once, unless it is so long that a query for each key costs less.
func lookupIn[T any](ctx context.Context, s *Store, keys int, table, columns string,
	one func(context.Context, string) (T, error), scan func(*sql.Rows, *string, *T) error,
) (Lookup[T], error) {
	const rowsPerQuery = 10
	var rows int
	err := s.db.QueryRowContext(ctx, `SELECT count(*) FROM (SELECT 1 FROM `+table+` LIMIT `+strconv.Itoa(keys*rowsPerQuery)+`) AS head`).Scan(&rows)
	if err != nil || rows == keys*rowsPerQuery {
		return func(key string) (T, error) { return one(ctx, key) }, s.explain(err, "read the database")
	}
	all := make(map[string]T, rows)
	_, err = queryAll(ctx, s.db, func(rows *sql.Rows, _ *struct{}) error {
		var key string
		var value T
		err := scan(rows, &key, &value)
		all[key] = value
		return err
	}, `SELECT `+columns+` FROM `+table)
	return func(key string) (T, error) { return all[key], context.Cause(ctx) }, s.explain(err, "read the database")
}
