// Package postgres connects to PostgreSQL, and tells an outage from a refusal.
package postgres

import (
	"cmp"
	"context"
	"crypto/tls"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

// Connections bounds those of one process.
const Connections = 10

// Open returns a pool that has not connected yet, and a name for its server that holds no password.
func Open(address string) (db *sql.DB, name string, err error) {
	config, err := pgx.ParseConfig(address)
	if err != nil {
		// The parser's own words may quote the password.
		return nil, "", errors.New("could not read ERRAND_DATABASE_URL, or a file that it names; " +
			"write it as postgres://user:password@host:5432/errand, with any of @ : / ? # % in the password percent-encoded")
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, 5*time.Second)
	// A server that vanishes without a word must not hold a statement for minutes.
	config.DialFunc = (&net.Dialer{KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: 5 * time.Second, Interval: 2 * time.Second, Count: 3}}).DialContext
	config.RuntimeParams["application_name"] = cmp.Or(config.RuntimeParams["application_name"], "errand")
	db = sql.OpenDB(connector{stdlib.GetConnector(*config, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		// A process that freezes within a transaction would otherwise keep its run locked against the rescue.
		_, err := conn.Exec(ctx, `SET idle_in_transaction_session_timeout = '5s'`)
		return err
	}))})
	db.SetMaxOpenConns(Connections)
	db.SetMaxIdleConns(Connections)
	db.SetConnMaxIdleTime(time.Minute)
	return db, "PostgreSQL at " + net.JoinHostPort(config.Host, strconv.Itoa(int(config.Port))), nil
}

// Passing reports whether the same may succeed later. It may also have succeeded already.
func Passing(err error) bool {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		// Classes: connection, rollback, resources, shutdown. Then: read-only during a failover, and idle for too long.
		return slices.ContainsFunc([]string{"08", "40", "53", "57P", "25006", "25P03"}, func(code string) bool { return strings.HasPrefix(refusal.Code, code) })
	}
	// An error of the system's passes for one of the network's.
	if errors.Is(err, context.Canceled) || errors.As(err, new(*fs.PathError)) || errors.As(err, new(*os.LinkError)) || errors.As(err, new(*tls.CertificateVerificationError)) {
		return false
	}
	return errors.As(err, new(net.Error)) || errors.As(err, new(*pgconn.ConnectError)) || pgconn.SafeToRetry(err) ||
		slices.ContainsFunc([]error{io.EOF, io.ErrUnexpectedEOF, driver.ErrBadConn, pgconn.ErrConnClosed}, func(lost error) bool { return errors.Is(err, lost) })
}

// Explain words an error of the server with this name, and leaves any other as it is.
func Explain(err error, name string) error {
	refusal, refused := errors.AsType[*pgconn.PgError](err)
	switch {
	case refused && strings.HasPrefix(refusal.Code, "28"):
		return fmt.Errorf("%s refuses the user (%w); correct the name and password in ERRAND_DATABASE_URL", name, refusal)
	case refused && (refusal.Code == "3D000" || refusal.Code == "3F000"):
		return fmt.Errorf(`%s has no such database or schema (%w); create it, as with "createdb", or correct ERRAND_DATABASE_URL`, name, refusal)
	case refused && refusal.Code == "42501":
		return fmt.Errorf("%s denies it (%w); make errand's user the owner of its database", name, refusal)
	case refused:
		return fmt.Errorf("%s answers %w; its log says more", name, refusal)
	case errors.Is(err, context.Canceled):
		return err
	}
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		err = failure.Err
	} else if failure, ok := errors.AsType[*pgconn.ConnectError](err); ok {
		err = failure.Unwrap()
	} else if !Passing(err) {
		return err
	}
	return fmt.Errorf("%s does not answer (%w); start it, or correct ERRAND_DATABASE_URL", name, err)
}
