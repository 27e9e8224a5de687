package postgres

import (
	"context"
	"database/sql/driver"
	"io"
	"strings"

	"github.com/jackc/pgx/v5/stdlib"
)

// conn takes the values that SQLite does: any bytes as text, and a bool for an integer.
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

// QueryContext reads all rows at once. An outage then fails the query, which can be repeated, and not the loop over its rows.
func (c conn) QueryContext(ctx context.Context, query string, arguments []driver.NamedValue) (driver.Rows, error) {
	source, err := c.Conn.QueryContext(ctx, query, arguments)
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
