package cluster

import (
	"context"
	"errors"
	"time"

	"github.com/errand/errand/internal/jobs/cluster/temporal"
	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/store"
)

// DefaultPerSite is how many runs may be at one site at a time.
const DefaultPerSite = 8

// Limits bound a worker.
type Limits struct {
	// Runs is how many it does at a time.
	Runs int
	// PerSite is how many may be at one site, counting those of all workers. With 0 there is no limit.
	PerSite int
	// Drain is how long the runs in progress may go on once it is to stop.
	Drain time.Duration
}

// Work takes runs until stop is called, which returns once those in progress have ended or been put back.
func (c *Cluster) Work(ctx context.Context, limits Limits) (stop func(), err error) {
	c.store.SweepScratch(ctx)
	leave, err := c.store.Enlist(ctx)
	if err != nil {
		return nil, err
	}
	working, interrupt := context.WithCancel(context.WithoutCancel(ctx))
	stopTaking, err := c.temporal.Work(limits.Runs, func(id string) error { return c.do(working, id, limits.PerSite) })
	if err != nil {
		interrupt()
		leave()
		return nil, err
	}
	return func() {
		defer interrupt()
		defer time.AfterFunc(limits.Drain, interrupt).Stop()
		leave()
		stopTaking()
	}, nil
}

func (c *Cluster) do(ctx context.Context, id string, perSite int) error {
	job, err := c.store.Job(ctx, id)
	if errors.Is(err, store.ErrNoJob) {
		return nil
	} else if err != nil {
		return err
	}
	if job.Site != "" && perSite > 0 {
		release, err := c.store.ClaimSite(ctx, job.Site, perSite)
		if errors.Is(err, store.ErrClaimed) {
			return c.waitForSite(ctx, job, perSite)
		} else if err != nil {
			return err
		}
		defer release()
	}
	switch err := c.Queue.Do(ctx, id); {
	case errors.Is(err, queue.ErrClaimed):
		return temporal.Later(2 * time.Second)
	case errors.Is(err, queue.ErrRequeued):
		c.log.Info("run put back", "id", id)
		return temporal.Later(time.Millisecond)
	case err != nil:
		return err
	}
	if row, err := c.store.Row(ctx, id); err == nil {
		c.log.Info("run ended", "id", id, "status", row.Status, "ms", row.DurationMS)
	}
	return nil
}

// waitForSite frees the worker for other sites. The further back a job is, the later it asks again,
// which keeps a long line nearly in order and cheap.
func (c *Cluster) waitForSite(ctx context.Context, job store.Job, perSite int) error {
	const shortestRun, longestWait = 300 * time.Millisecond, time.Minute
	ahead, err := c.store.Ahead(ctx, job)
	if err != nil {
		return err
	}
	return temporal.Later(min(time.Duration(1+ahead/perSite)*shortestRun, longestWait))
}
