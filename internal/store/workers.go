package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
)

// What the workers of a shared store know of one another.

// Enlist counts this process among the workers, until it leaves or ends.
func (s *Store) Enlist(ctx context.Context) (leave func(), err error) {
	return s.claimLease(ctx, "worker-"+rand.Text())
}

// Workers counts those that are alive.
func (s *Store) Workers(ctx context.Context) (count int, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT count(*) FROM leases WHERE name LIKE 'worker-%' AND `+leaseHolds).Scan(&count)
	return count, s.explain(err, "count the workers")
}

// ClaimSite takes one of a site's so many places. If all are taken, the error matches ErrClaimed.
func (s *Store) ClaimSite(ctx context.Context, site string, places int) (release func(), err error) {
	free, err := s.ids(ctx, fmt.Sprintf(`SELECT place FROM (SELECT 'site-' || n || '-' || $1 AS place FROM generate_series(1, %d) n) places
		WHERE NOT EXISTS (SELECT FROM leases WHERE name = place AND %s)`, places, leaseHolds), site)
	if err != nil {
		return nil, s.explain(err, "claim the site")
	}
	return s.claimLease(ctx, free...)
}

// Ahead counts the jobs for a job's site that have waited longer.
func (s *Store) Ahead(ctx context.Context, job Job) (count int, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT count(*) FROM jobs WHERE site = $1 AND waiting = 1 AND queued_us < (SELECT queued_us FROM jobs WHERE run_id = $2)`,
		job.Site, job.ID).Scan(&count)
	return count, s.explain(err, "read the queue")
}

// JobsKeyed counts the jobs whose idempotency key starts so, and the workers that could do them.
func (s *Store) JobsKeyed(ctx context.Context, prefix string) (jobs, workers int, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT count(*) FROM jobs JOIN submissions USING (run_id) WHERE starts_with(idempotency_key, $1)`, prefix).Scan(&jobs)
	if err != nil {
		return 0, 0, s.explain(err, "read the queue")
	}
	workers, err = s.Workers(ctx)
	return jobs, workers, err
}

// Dispatched notes that Temporal knows of a job.
func (s *Store) Dispatched(ctx context.Context, id string) error {
	_, err := s.db.ExecContext(ctx, `UPDATE jobs SET remind = now() + interval '5 minutes' WHERE run_id = $1`, id)
	return s.explain(err, "queue the run")
}

// Undispatched returns some of the jobs that Temporal may not know of, the oldest first.
func (s *Store) Undispatched(ctx context.Context) ([]string, error) {
	ids, err := s.ids(ctx, `SELECT run_id FROM jobs WHERE remind < now() ORDER BY remind, queued_us LIMIT 500`)
	return ids, s.explain(err, "read the queue")
}

// DropOldLeases forgets those of processes that are long dead.
func (s *Store) DropOldLeases(ctx context.Context) error {
	_, err := s.db.ExecContext(ctx, `DELETE FROM leases WHERE renewed < now() - interval '7 days'`)
	return s.explain(err, "write to the database")
}

// WatchFrames says that someone watches a job now, and returns its frame unless that has the number given.
// The frame is nil once there will be no more.
func (s *Store) WatchFrames(ctx context.Context, id string, seen int) (number int, jpeg []byte, err error) {
	// Without the lock, a job that ends meanwhile would fail the reference to it.
	err = s.db.QueryRowContext(ctx, `INSERT INTO frames (run_id) SELECT run_id FROM jobs WHERE run_id = $1 FOR KEY SHARE
		ON CONFLICT (run_id) DO UPDATE SET watched = now() RETURNING number, CASE WHEN number <> $2 THEN jpeg END`, id, seen).Scan(&number, &jpeg)
	if errors.Is(err, sql.ErrNoRows) {
		return seen, nil, ErrNoJob
	}
	return number, jpeg, s.explain(err, "watch run "+id)
}

// IsWatched reports whether someone has asked for a job's frame lately.
func (s *Store) IsWatched(ctx context.Context, id string) (watched bool, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT count(*) > 0 FROM frames WHERE run_id = $1 AND watched > now() - interval '3 seconds'`, id).Scan(&watched)
	return watched, s.explain(err, "film run "+id)
}

// SetFrame shows a frame to those who watch a job.
func (s *Store) SetFrame(ctx context.Context, id string, jpeg []byte) error {
	_, err := s.db.ExecContext(ctx, `UPDATE frames SET number = number + 1, jpeg = $1 WHERE run_id = $2`, jpeg, id)
	return s.explain(err, "film run "+id)
}
