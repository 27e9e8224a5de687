package store

import (
	"context"
	"database/sql"
	"errors"
)

// RunSize is the room that a run takes.
type RunSize struct {
	ID, Schedule string
	Bytes        int64
	// Needed says that a schedule, a batch or --once may look at the run again.
	Needed bool
}

// Usage is the bytes that the runs which have ended take.
type Usage struct {
	All int64
	// Routine is the part of those that a schedule made, and that downloaded nothing.
	Routine int64
}

const routine = `schedule <> '' AND downloaded = 0`

// Usage first measures the runs that have ended since it was last asked.
func (s *Store) Usage(ctx context.Context) (u Usage, err error) {
	if err := s.CatchUp(ctx); err != nil {
		return u, err
	}
	ids, err := s.ids(ctx, `SELECT id FROM runs WHERE bytes IS NULL AND digested = 1`)
	for i := 0; i < len(ids) && err == nil; i++ {
		err = s.measure(ctx, ids[i])
	}
	if err == nil {
		err = s.db.QueryRowContext(ctx, `SELECT coalesce(sum(bytes), 0), coalesce(sum(CASE WHEN `+routine+` THEN bytes END), 0) FROM runs`).Scan(&u.All, &u.Routine)
	}
	return u, s.explain(err, "measure the runs")
}

func (s *Store) measure(ctx context.Context, id string) error {
	size, sizeErr := s.sizeOf(ctx, id)
	downloads, err := s.files.List(ctx, runKey(id, downloadsFolder))
	if err = errors.Join(sizeErr, err); err == nil {
		_, err = s.db.ExecContext(ctx, `UPDATE runs SET bytes = $1, downloaded = $2 WHERE id = $3`, size, len(downloads) > 0, id)
	}
	return err
}

// RunSizes returns those that [Store.Usage] has measured, oldest first.
//
// A task's progress is enough for --once. Its run is read too if the progress has a key of the first release, or is that of
// a batch's row: then a note names its key, or the key numbers a repeated row. And the user is sent to a run that left a doubt.
func (s *Store) RunSizes(ctx context.Context, onlyRoutine bool) ([]RunSize, error) {
	test := `bytes IS NOT NULL`
	if onlyRoutine {
		test += ` AND ` + routine
	}
	sizes, err := queryAll(ctx, s.db, func(rows *sql.Rows, r *RunSize) error { return rows.Scan(&r.ID, &r.Schedule, &r.Bytes, &r.Needed) },
		`SELECT id, schedule, bytes, id IN (SELECT last_run FROM schedules UNION
			SELECT run_id FROM progress WHERE task < $1 OR doubt <> '' OR task LIKE '% row %' OR task IN (SELECT value FROM notes))
		FROM runs WHERE `+test+` ORDER BY started_ms, id`, KeyPrefix)
	return sizes, s.explain(err, "measure the runs")
}
