package postgres

import (
	"context"
	"database/sql/driver"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5/stdlib"
)

// conn takes statements and values as SQLite does, so that the store has one text for both.
type conn struct{ *stdlib.Conn }

type connector struct{ driver.Connector }

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	opened, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return conn{opened.(*stdlib.Conn)}, nil
}

// storable is a text as PostgreSQL takes it. A page can have any bytes in its title.
func storable(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", "\uFFFD"), "\uFFFD")
}

func (c conn) CheckNamedValue(argument *driver.NamedValue) (err error) {
	argument.Value, err = driver.DefaultParameterConverter.ConvertValue(argument.Value)
	switch value := argument.Value.(type) {
	case string:
		argument.Value = storable(value)
	case bool: // as text, it fits an integer too
		if argument.Value = "0"; value {
			argument.Value = "1"
		}
	}
	return err
}

var placeholder = regexp.MustCompile(`'[^']*'|--.*|\?\d*`)

// rebind writes ? and ?2 as $1 and $2.
func rebind(query string) string {
	highest := 0
	return placeholder.ReplaceAllStringFunc(query, func(found string) string {
		if found[0] != '?' {
			return found
		}
		number, err := strconv.Atoi(found[1:])
		if err != nil {
			number = highest + 1
		}
		highest = max(highest, number)
		return "$" + strconv.Itoa(number)
	})
}

func (c conn) ExecContext(ctx context.Context, query string, arguments []driver.NamedValue) (driver.Result, error) {
	return c.Conn.ExecContext(ctx, rebind(query), arguments)
}

// QueryContext reads all rows at once. An outage then fails the query, which can be repeated, and not the loop over its rows.
func (c conn) QueryContext(ctx context.Context, query string, arguments []driver.NamedValue) (driver.Rows, error) {
	source, err := c.Conn.QueryContext(ctx, rebind(query), arguments)
	if err != nil {
		return nil, err
	}
	defer func() { _ = source.Close() }()
	all := &rows{columns: source.Columns()}
	for {
		row := make([]driver.Value, len(all.columns))
		if err := source.Next(row); err == io.EOF { //nolint:errorlint // a wrapped one is a connection that broke
			return all, nil
		} else if err != nil {
			return nil, err
		}
		all.left = append(all.left, row)
	}
}

type rows struct {
	columns []string
	left    [][]driver.Value
}

func (r *rows) Columns() []string { return r.columns }
func (r *rows) Close() error      { return nil }

func (r *rows) Next(into []driver.Value) error {
	if len(r.left) == 0 {
		return io.EOF
	}
	copy(into, r.left[0])
	r.left = r.left[1:]
	return nil
}
