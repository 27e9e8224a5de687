package store

import (
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"github.com/errand/errand/internal/store/blob"
)

// ErrUnavailable matches the error of a service that stayed down for as long as it was waited for.
var ErrUnavailable = errors.New("a service is down")

type unavailableError struct{ error }

func (unavailableError) Is(target error) bool { return target == ErrUnavailable }
func (e unavailableError) Unwrap() error      { return e.error }

// A run waits this long rather than lose an entry of its journal.
const defaultOutageTimeout = time.Hour

type outageTimeoutKey struct{}

// WithOutageTimeout bounds how long each use of a shared store under this context waits for a service that is down.
func WithOutageTimeout(ctx context.Context, timeout time.Duration) context.Context {
	return context.WithValue(ctx, outageTimeoutKey{}, timeout)
}

// detached is for a run's journal, which is neither cancelled nor given up with whatever started the run.
func detached(ctx context.Context) context.Context {
	return WithOutageTimeout(context.WithoutCancel(ctx), defaultOutageTimeout)
}

// database repeats what an outage of PostgreSQL has failed. As only the reply may have been lost, every write must bear repeating.
type database struct {
	*sql.DB
	// server names PostgreSQL, and is "" for SQLite.
	server  string
	drivers Drivers
	log     *slog.Logger
	closed  atomic.Bool
	// warned is when an outage was last told of, in seconds.
	warned atomic.Int64
}

func (d *database) Close() error {
	d.closed.Store(true)
	return d.DB.Close()
}

func (d *database) ExecContext(ctx context.Context, query string, arguments ...any) (result sql.Result, err error) {
	err = d.retry(ctx, func() (err error) { result, err = d.DB.ExecContext(ctx, query, arguments...); return err })
	return result, err
}

func (d *database) QueryContext(ctx context.Context, query string, arguments ...any) (rows *sql.Rows, err error) {
	err = d.retry(ctx, func() (err error) { rows, err = d.DB.QueryContext(ctx, query, arguments...); return err })
	return rows, err
}

func (d *database) QueryRowContext(ctx context.Context, query string, arguments ...any) (row *sql.Row) {
	_ = d.retry(ctx, func() error { row = d.DB.QueryRowContext(ctx, query, arguments...); return row.Err() }) // the row has it
	return row
}

func (d *database) transact(ctx context.Context, work func(*sql.Tx) error) error {
	return d.retry(ctx, func() error {
		tx, err := d.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		defer func() { _ = tx.Rollback() }()
		if err := work(tx); err != nil {
			return err
		}
		return tx.Commit()
	})
}

func (d *database) isOutage(err error) bool {
	return err != nil && d.server != "" && (errors.Is(err, blob.ErrUnavailable) || d.drivers.IsTransient(err))
}

// retry tries until the services answer, or the context's outage timeout has passed.
func (d *database) retry(ctx context.Context, try func() error) error {
	timeout, bounded := ctx.Value(outageTimeoutKey{}).(time.Duration)
	if !bounded {
		timeout = defaultOutageTimeout
	}
	began := time.Now()
	for pause := 20 * time.Millisecond; ; pause = min(2*pause, time.Second) {
		err := try()
		if !d.isOutage(err) || time.Since(began) >= timeout || d.closed.Load() {
			return err
		}
		if now, last := time.Now().Unix(), d.warned.Load(); pause == time.Second && now-last >= 30 && d.warned.CompareAndSwap(last, now) {
			d.log.Warn("waiting for a service", "error", d.explain(err))
		}
		select {
		case <-time.After(pause/2 + rand.N(pause/2)):
		case <-ctx.Done():
			return err
		}
	}
}

func (d *database) explain(err error) error {
	switch {
	case errors.Is(err, blob.ErrUnavailable):
		return unavailableError{err}
	case d.isOutage(err):
		return unavailableError{d.drivers.Explain(err, d.server)}
	}
	return d.drivers.Explain(err, d.server)
}
