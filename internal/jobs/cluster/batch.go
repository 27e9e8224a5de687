package cluster

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/store"
)

const (
	// A batch looks so often whether it has workers, and whether a row that it wants no more is back in the queue.
	lookEvery = time.Second
	// A living worker ends a cancelled run within this time, even on a page that hangs.
	cancelTimeout = 10 * time.Second
)

// RunBatch is [engine.Client.RunBatch] with each row done by a worker. The address is as for [queue.Queue.FlowRequest].
// The end of ctx cancels the rows that are still queued, and the end of abort those that have begun.
func (c *Cluster) RunBatch(ctx, abort context.Context, batch engine.Batch, flow engine.Flow, address string) ([]engine.Row, error) {
	defer alongside(ctx, c.warnWithoutWorkers)()
	return c.client.Delegate(ctx, batch, func(lasting context.Context, row engine.Request, key string) (journal.Result, error) {
		request, err := c.Queue.FlowRequest(flow, address, row)
		request.RowKey, request.Meanings, request.Timeout = row.RowKey, row.Meanings, batch.Timeout.Seconds()
		var r queue.Run
		if err == nil {
			r, err = c.Queue.Submit(lasting, request, key)
		}
		if errors.Is(err, engine.ErrUsage) {
			err = fmt.Errorf("the workers cannot do it: %w; --here does the rows on this machine", err)
		}
		if err != nil {
			return journal.Refusal(err.Error()), err
		}
		return c.await(ctx, abort, r.ID)
	})
}

// alongside does some work until stop is called, also after the context has ended.
func alongside(ctx context.Context, work func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var working sync.WaitGroup
	working.Go(func() { work(ctx) })
	return func() {
		cancel()
		working.Wait()
	}
}

func (c *Cluster) warnWithoutWorkers(ctx context.Context) {
	for had := 1; ctx.Err() == nil; pause(ctx, lookEvery) {
		if workers, err := c.store.Workers(ctx); err == nil {
			if workers == 0 && had > 0 {
				c.log.Warn(`no worker is taking runs any more, so the rows wait; start "errand worker", or press Ctrl-C`)
			}
			had = workers
		}
	}
}

// await returns how a row's run ends, or that it is still running if that cannot be learned.
func (c *Cluster) await(ctx, abort context.Context, id string) (journal.Result, error) {
	lasting := context.WithoutCancel(ctx)
	following, giveUp := context.WithCancel(lasting)
	defer giveUp()
	// Both fail for a run that has just ended. Any other error meets Follow too.
	defer context.AfterFunc(ctx, func() {
		for ; following.Err() == nil; pause(following, lookEvery) {
			_ = c.Queue.Withdraw(following, id)
		}
	})()
	defer context.AfterFunc(abort, func() {
		time.AfterFunc(cancelTimeout, giveUp)
		_ = c.Queue.Cancel(following, id)
	})()
	err := c.Queue.Follow(following, id, 0, func(e store.JournalEntry) error {
		if e.Kind == journal.Asked {
			c.log.Warn("a row waits for an answer in the dashboard", "id", id, "question", e.Text)
		}
		return nil
	})
	var r queue.Run
	if err == nil {
		r, err = c.Queue.Get(lasting, id)
	}
	if err == nil {
		return r.Result, nil
	}
	cause := err.Error()
	if following.Err() != nil {
		cause, err = "its worker has not answered the cancel", nil
	}
	unknown := journal.Refusal(fmt.Sprintf(`could not learn how the row ended: %s; "errand runs show %s" tells later`, cause, id))
	unknown.ID, unknown.Status = id, journal.Running
	return unknown, err
}
