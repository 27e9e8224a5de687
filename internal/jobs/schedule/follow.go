package schedule

import (
	"context"
	"errors"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/store"
)

// follow looks at a schedule's last run, and returns the schedule as that leaves it.
func (s *Scheduler) follow(ctx context.Context, row store.Schedule) (store.Schedule, error) {
	run, err := s.queue.Get(ctx, row.LastRun)
	switch {
	case errors.Is(err, queue.ErrNotFound): // it was removed
	case err != nil || !run.Status.Ended():
		return row, err
	}
	// Only the page may have shown that a word of the task is a password.
	if strings.Count(run.Task, journal.Mask) > strings.Count(row.Task, journal.Mask) {
		row.Task = run.Task
	}
	row.Awaited = false
	return row, s.store.Settle(ctx, row)
}
