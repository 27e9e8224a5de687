package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// Batch is a saved flow's run over a table.
type Batch struct {
	ID, Flow string
	// Source is the name of the table's file.
	Source  string
	Started time.Time
	// Seen is when the server that does it was last heard of. It is zero once the batch has ended.
	Seen     time.Time
	Stopping bool
	// Failure is what kept it from going on, if anything.
	Failure string
}

// AddBatch keeps a batch that is about to begin, with its sealed table.
func (s *Store) AddBatch(ctx context.Context, b Batch, sealed []byte) error {
	_, err := s.db.ExecContext(ctx, `INSERT INTO batches (id, flow, source, started_ms, content, seen_ms) VALUES ($1, $2, $3, $4, $5, $4) ON CONFLICT DO NOTHING`,
		b.ID, b.Flow, b.Source, b.Started.UnixMilli(), sealed)
	return s.explain(err, "keep the batch")
}

// Batches returns those of a flow, newest first.
func (s *Store) Batches(ctx context.Context, flow string) ([]Batch, error) {
	all, err := queryAll(ctx, s.db, func(rows *sql.Rows, b *Batch) error {
		var started, seen int64
		err := rows.Scan(&b.ID, &b.Flow, &b.Source, &started, &seen, &b.Stopping, &b.Failure)
		b.Started, b.Seen = moment(started), moment(seen)
		return err
	}, `SELECT id, flow, source, started_ms, seen_ms, stopping, failure FROM batches WHERE flow = $1 ORDER BY started_ms DESC, id`, flow)
	return all, s.explain(err, "read the batches")
}

// BatchContent returns a batch's sealed table, and the outcome of each row that has one, by its index.
func (s *Store) BatchContent(ctx context.Context, id string) (sealed []byte, outcomes map[int]string, err error) {
	outcomes = map[int]string{}
	if err = s.db.QueryRowContext(ctx, `SELECT content FROM batches WHERE id = $1`, id).Scan(&sealed); err == nil {
		_, err = queryAll(ctx, s.db, func(rows *sql.Rows, index *int) error {
			var outcome string
			err := rows.Scan(index, &outcome)
			outcomes[*index] = outcome
			return err
		}, `SELECT number, outcome FROM batch_rows WHERE batch = $1`, id)
	}
	return sealed, outcomes, s.explain(err, "read the batch")
}

// SetBatchRow keeps what came of a row, unless its batch has been removed.
func (s *Store) SetBatchRow(ctx context.Context, id string, index int, outcome string) error {
	_, err := s.db.ExecContext(ctx, `INSERT INTO batch_rows (batch, number, outcome) SELECT id, CAST($2 AS BIGINT), CAST($3 AS TEXT) FROM batches WHERE id = $1 ON CONFLICT DO NOTHING`, id, index, outcome)
	return s.explain(err, "keep the row's outcome")
}

// TouchBatch notes that a batch's server is alive, and reports whether the batch is to stop. One that has been removed is.
func (s *Store) TouchBatch(ctx context.Context, id string, now time.Time) (stop bool, err error) {
	_, err = s.db.ExecContext(ctx, `UPDATE batches SET seen_ms = $1 WHERE id = $2 AND seen_ms > 0`, now.UnixMilli(), id)
	if err == nil {
		err = s.db.QueryRowContext(ctx, `SELECT stopping FROM batches WHERE id = $1`, id).Scan(&stop)
	}
	if errors.Is(err, sql.ErrNoRows) {
		return true, nil
	}
	return stop, s.explain(err, "keep the batch")
}

// StopBatch asks whoever does a batch to begin no more rows.
func (s *Store) StopBatch(ctx context.Context, id string) error {
	_, err := s.db.ExecContext(ctx, `UPDATE batches SET stopping = 1 WHERE id = $1`, id)
	return s.explain(err, "stop the batch")
}

// EndBatch notes that a batch has ended.
func (s *Store) EndBatch(ctx context.Context, id, failure string) error {
	_, err := s.db.ExecContext(ctx, `UPDATE batches SET seen_ms = 0, failure = $1 WHERE id = $2`, failure, id)
	return s.explain(err, "keep the batch")
}

// RemoveBatch forgets a batch's table and outcomes. Its runs stay, and so does the record of which rows are done.
func (s *Store) RemoveBatch(ctx context.Context, id string) error {
	_, err := s.db.ExecContext(ctx, `DELETE FROM batches WHERE id = $1`, id)
	return s.explain(err, "remove the batch")
}
