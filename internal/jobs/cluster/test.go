package cluster

import (
	"context"
	"errors"
	"fmt"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/engine/suite"
	"github.com/errand/errand/internal/jobs/queue"
)

// RunTest has a worker do one run of a suite. The end of the context cancels it.
func (c *Cluster) RunTest(ctx context.Context, job suite.Job) (journal.Result, error) {
	request, err := c.Queue.FlowRequest(job.Flow, "", job.Request)
	if err != nil {
		return journal.Result{}, err
	}
	// The flow's text has the values, with those that only the team's own steps use.
	request.Vars, request.Timeout = nil, job.Timeout.Seconds()
	request.Test = &queue.Test{Isolation: *job.Request.Isolation, Definitions: job.Request.Definitions, OwnSites: job.Request.OwnSites}
	run, err := c.Queue.Submit(context.WithoutCancel(ctx), request, "")
	if errors.Is(err, engine.ErrUsage) {
		err = fmt.Errorf("the workers cannot do it: %w; --here runs the tests on this machine", err)
	}
	if err != nil {
		return journal.Result{}, err
	}
	return c.await(ctx, ctx, run.ID)
}

// WarnWithoutWorkers logs when the last worker has gone, until stop is called.
func (c *Cluster) WarnWithoutWorkers(ctx context.Context) (stop func()) {
	return alongside(ctx, c.warnWithoutWorkers)
}
