package store

import (
	"context"
	"database/sql"
	"strconv"
	"strings"
)

// Statements number their parameters as $1, $2 and so on, which both SQLite and PostgreSQL take.

// placeholders lists count parameters, starting at the one numbered first.
func placeholders(first, count int) string {
	list := make([]string, count)
	for i := range list {
		list[i] = "$" + strconv.Itoa(first+i)
	}
	return strings.Join(list, ", ")
}

type querier interface {
	QueryContext(ctx context.Context, query string, arguments ...any) (*sql.Rows, error)
}

// queryAll runs a query, and has scan fill in one value for each row.
func queryAll[T any](ctx context.Context, db querier, scan func(*sql.Rows, *T) error, query string, arguments ...any) ([]T, error) {
	rows, err := db.QueryContext(ctx, query, arguments...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }()
	var all []T
	for rows.Next() {
		var value T
		if err := scan(rows, &value); err != nil {
			return nil, err
		}
		all = append(all, value)
	}
	return all, rows.Err()
}

func scanText(rows *sql.Rows, text *string) error { return rows.Scan(text) }

func (s *Store) ids(ctx context.Context, query string, arguments ...any) ([]string, error) {
	return queryAll(ctx, s.db, scanText, query, arguments...)
}

// changed reports whether a statement affected any row.
func changed(result sql.Result, err error) (bool, error) {
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	return rows > 0, err
}
