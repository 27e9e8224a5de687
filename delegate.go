package errand

import (
	"context"
	"crypto/rand"
	"fmt"
	"time"

	"github.com/errand/errand/internal/plan"
	"github.com/errand/errand/internal/run"
)

// Delegation is a row of a batch that is to be done as a job. Like [Host], it is for errand itself.
type Delegation struct {
	Request Request
	// Occasion is as an [Attempt]'s, and Key is the job's idempotency key.
	Occasion, Key string
}

// Delegate is [Client.RunBatch] with another way to do a row.
func (h Host) Delegate(ctx context.Context, batch Batch, do func(context.Context, Delegation) (Result, error)) ([]Row, error) {
	return h.runBatch(ctx, batch, func(ctx context.Context, row Request) (Result, error) {
		return do(ctx, Delegation{Request: row, Occasion: row.occasion, Key: batch.id() + " " + rand.Text()})
	})
}

func (b Batch) id() string {
	return "batch-" + plan.Digest(b.Request.Task + b.Request.URL + b.Request.Profile)[:16]
}

// awaitDelegated waits for the rows that an attempt which was killed has left with the workers, as they would be done twice.
func (c *Client) awaitDelegated(ctx context.Context, batch Batch) error {
	for c.settings.Cluster.Enabled() {
		left, workers, err := c.store.JobsKeyed(ctx, batch.id()+" ")
		switch {
		case err != nil || left == 0:
			return err
		case workers == 0:
			return fmt.Errorf(`an earlier attempt has left %s in the queue, and no worker is running; start "errand worker", or cancel them in the dashboard`, run.Count(left, "row"))
		}
		select {
		case <-time.After(time.Second):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}
