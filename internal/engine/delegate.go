package engine

import (
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/lang/task"
)

// Delegate is [Client.RunBatch] with each row done as a job, which do queues under the idempotency key that it is given.
func (c *Client) Delegate(ctx context.Context, batch Batch, do func(ctx context.Context, row Request, key string) (journal.Result, error)) ([]Row, error) {
	return c.runBatch(ctx, batch, func(ctx context.Context, row Request) (journal.Result, error) {
		return do(ctx, row, batch.id()+" "+rand.Text())
	})
}

func (b Batch) id() string {
	return "batch-" + plan.Digest(b.Request.Task + b.where())[:16]
}

// where is the same however the batch's address and profile are written.
func (b Batch) where() string {
	return task.PageOf(b.Request.URL) + startTarget{profile: strings.ToLower(b.Request.Profile)}.flag()
}

// awaitDelegated waits for the rows that an attempt which was killed has left with the workers, as they would be done twice.
func (c *Client) awaitDelegated(ctx context.Context, batch Batch) error {
	for c.settings.Cluster.Enabled() {
		left, workers, err := c.store.JobsKeyed(ctx, batch.id()+" ")
		switch {
		case err != nil || left == 0:
			return err
		case workers == 0:
			return fmt.Errorf(`an earlier attempt has left %s in the queue, and no worker is running; start "errand worker", or cancel them in the dashboard`, journal.Count(left, "row"))
		}
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}
