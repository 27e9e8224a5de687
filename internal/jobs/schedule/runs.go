package schedule

import (
	"context"
	"encoding/json"

	"github.com/errand/errand/internal/core/diff"
	"github.com/errand/errand/internal/store"
)

const mostChanges = 100

// Differences are how a run differs from the schedule's last one that succeeded.
type Differences struct {
	Changes     []diff.Change `json:"changes,omitempty"`
	MoreChanges int           `json:"more_changes,omitempty" doc:"How many were left out"`
}

func shortened(changes []diff.Change) Differences {
	kept := min(len(changes), mostChanges)
	return Differences{changes[:kept], len(changes) - kept}
}

// ScheduledRun is a run as a schedule's list shows it.
type ScheduledRun struct {
	store.Row
	Compared bool `json:"compared" doc:"It succeeded, and there was something that an earlier run had read to compare it with"`
	Differences
}

// Runs returns some of a schedule's, newest first, and how many it has.
func (s *Scheduler) Runs(ctx context.Context, name string, offset, limit int) (list []ScheduledRun, total int, err error) {
	row, err := s.find(ctx, name)
	if err != nil {
		return nil, 0, err
	}
	rows, total, err := s.store.Page(ctx, store.Filter{Schedule: row.ID}, offset, limit)
	list = make([]ScheduledRun, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		list[i], err = s.withChanges(ctx, rows[i])
	}
	return list, total, err
}

func (s *Scheduler) withChanges(ctx context.Context, row store.Row) (ScheduledRun, error) {
	changes, err := s.store.Changes(ctx, row.ID)
	run := ScheduledRun{Row: row, Compared: changes != ""}
	if run.Compared {
		err = json.Unmarshal([]byte(changes), &run.Differences)
	}
	return run, err
}
