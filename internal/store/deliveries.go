package store

import (
	"context"
	"database/sql"
	"time"
)

// keptDeliveries is how many a schedule keeps.
const keptDeliveries = 1000

// Delivery is a message to a schedule's webhook.
type Delivery struct {
	ID, Schedule string
	// Body is JSON, and holds no secret.
	Body     string
	Created  time.Time
	Attempts int
	// Next is when it is to be sent, and zero once it has arrived or been given up. Error is that of the latest attempt.
	Next  time.Time
	Error string
}

// AddDelivery queues a message, unless it is there already or its schedule is gone.
func (s *Store) AddDelivery(ctx context.Context, d *Delivery) error {
	return s.transact(ctx, "queue the message", func(tx *sql.Tx) error { return d.add(ctx, tx) })
}

// add does nothing for a nil delivery.
func (d *Delivery) add(ctx context.Context, tx *sql.Tx) error {
	if d == nil {
		return nil
	}
	added, err := changed(tx.ExecContext(ctx, `INSERT INTO deliveries (id, schedule, body, created_ms, next_ms)
		SELECT $1, id, $2, $3, $3 FROM schedules WHERE id = $4 ON CONFLICT DO NOTHING`, d.ID, d.Body, d.Created.UnixMilli(), d.Schedule))
	if added {
		_, err = tx.ExecContext(ctx, `DELETE FROM deliveries WHERE schedule = $1 AND created_ms <
			(SELECT created_ms FROM deliveries WHERE schedule = $1 ORDER BY created_ms DESC LIMIT 1 OFFSET $2)`, d.Schedule, keptDeliveries-1)
	}
	return err
}

// Deliveries returns some of a schedule's, newest first.
func (s *Store) Deliveries(ctx context.Context, schedule string, offset, limit int) ([]Delivery, error) {
	return s.deliveries(ctx, `schedule = $1 ORDER BY created_ms DESC, id DESC LIMIT $2 OFFSET $3`, schedule, limit, offset)
}

// CountDeliveries counts a schedule's, and those among them whose latest attempt failed.
func (s *Store) CountDeliveries(ctx context.Context, schedule string) (total, failing int, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT count(*), count(NULLIF(error, '')) FROM deliveries WHERE schedule = $1`, schedule).Scan(&total, &failing)
	return total, failing, s.explain(err, "read the deliveries")
}

// DueDeliveries returns, for each schedule, the one that has been due for longest.
func (s *Store) DueDeliveries(ctx context.Context, now time.Time) ([]Delivery, error) {
	return s.deliveries(ctx, `id IN (SELECT id FROM (SELECT id, row_number() OVER (PARTITION BY schedule ORDER BY next_ms, created_ms) AS place
		FROM deliveries WHERE next_ms > 0 AND next_ms <= $1) AS due WHERE place = 1)`, now.UnixMilli())
}

func (s *Store) deliveries(ctx context.Context, test string, arguments ...any) ([]Delivery, error) {
	all, err := queryAll(ctx, s.db, func(rows *sql.Rows, d *Delivery) error {
		var created, next int64
		err := rows.Scan(&d.ID, &d.Schedule, &d.Body, &created, &d.Attempts, &next, &d.Error)
		d.Created, d.Next = moment(created), moment(next)
		return err
	}, `SELECT id, schedule, body, created_ms, attempts, next_ms, error FROM deliveries WHERE `+test, arguments...)
	return all, s.explain(err, "read the deliveries")
}

// SwapDelivery stores a delivery's new state, and reports false if another process has changed it since it was read.
func (s *Store) SwapDelivery(ctx context.Context, old, now Delivery) (bool, error) {
	swapped, err := changed(s.db.ExecContext(ctx, `UPDATE deliveries SET attempts = $1, next_ms = $2, error = $3 WHERE id = $4 AND attempts = $5`,
		now.Attempts, milliseconds(now.Next), now.Error, old.ID, old.Attempts))
	return swapped, s.explain(err, "keep the delivery")
}

// RetryDeliveries makes those of a schedule due whose latest attempt failed, and counts them.
func (s *Store) RetryDeliveries(ctx context.Context, schedule string, now time.Time) (int, error) {
	ids, err := s.ids(ctx, `UPDATE deliveries SET next_ms = $1 WHERE schedule = $2 AND error <> '' RETURNING id`, now.UnixMilli(), schedule)
	return len(ids), s.explain(err, "keep the delivery")
}
