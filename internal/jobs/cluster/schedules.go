package cluster

import (
	"context"
	"errors"
	"math"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/jobs/queue"
)

// Fire serves the schedules that the first release stored, whose times Temporal keeps.
// It makes one run each time that one is due, however often it is called for that firing.
func (o overseer) Fire(ctx context.Context, schedule, firing string) (id string, err error) {
	rows, err := o.store.Schedules(ctx, schedule)
	if err != nil || len(rows) == 0 {
		return "", err
	}
	request, err := o.Schedules.Request(rows[0])
	if err != nil {
		return "", err
	}
	// The workflow that asks goes on to hand the run out. A schedule adds one run at most, so a full queue takes it too.
	own := queue.New(o.client, queue.Options{Access: o.Queue.Access, Length: math.MaxInt, Dispatcher: dispatcher(o.store.Dispatched)})
	r, err := own.Submit(ctx, request, firing)
	if errors.Is(err, engine.ErrUsage) {
		o.log.Warn("a schedule made no run", "name", rows[0].Name, "error", err)
		return "", o.store.SetLastRun(ctx, schedule, rows[0].LastRun, err.Error())
	} else if err != nil {
		return "", err
	}
	return r.ID, o.store.SetLastRun(ctx, schedule, r.ID, "")
}
