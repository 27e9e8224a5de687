package store

import (
	"context"
	"errors"
	"time"
)

// Excess lists the runs that began before a time, and the oldest of the rest until those that are left fit in so many bytes.
// A zero time or size is no bound. Runs that are still going on are never among them. It also returns the bytes that they take.
func (s *Store) Excess(ctx context.Context, before time.Time, size int64) (runs []Summary, bytes int64, err error) {
	all, err := s.List(ctx, 0)
	var newer int64
	for i := 0; i < len(all) && err == nil; i++ {
		var own int64
		own, err = s.sizeOf(ctx, all[i].ID)
		if newer += own; all[i].Status.Ended() && (all[i].Started.Before(before) || size > 0 && newer > size) {
			runs, bytes = append(runs, all[i]), bytes+own
		}
	}
	return runs, bytes, s.explain(err, "measure the runs")
}

func (s *Store) sizeOf(ctx context.Context, id string) (size int64, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT coalesce(sum(octet_length(body)), 0) FROM events WHERE run_id = $1`, id).Scan(&size)
	files, listErr := s.files.List(ctx, runKey(id, ""))
	for _, file := range files {
		size += file.Size
	}
	return size, errors.Join(err, listErr)
}

// Compact gives back to the disk the room that removed runs had in the database.
func (s *Store) Compact(ctx context.Context) error {
	if s.shared() {
		return nil // PostgreSQL sees to that itself
	}
	_, err := s.db.ExecContext(ctx, `VACUUM; PRAGMA wal_checkpoint(TRUNCATE)`)
	return s.explain(err, "compact the database")
}
