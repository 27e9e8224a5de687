package cluster

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/errand/errand"
	"github.com/errand/errand/internal/hatch"
	"github.com/errand/errand/internal/queue"
	"github.com/errand/errand/internal/run"
	"github.com/errand/errand/internal/store"
)

// FlowRequest is a request that was made from a flow, as the queue takes it. The address is that of another copy of the site, or "".
func (c *Cluster) FlowRequest(flow errand.Flow, address string, r errand.Request) (queue.Request, error) {
	text, written, err := c.host.FlowText(flow)
	vars, s := maps.Clone(r.Vars), c.host.Settings
	maps.DeleteFunc(vars, func(name, _ string) bool { return !slices.Contains(flow.Variables(), name) })
	request := queue.Request{
		Flow: text, Written: written, URL: address, Vars: vars, MaxRetries: s.MaxRetries, MaxSteps: s.MaxSteps, Profile: r.Profile, Allow: r.Allow,
		Yes: r.Yes, RespectRobots: r.RespectRobots, Rehearse: r.Rehearse, Judge: r.Judge,
		Once: r.Once, Force: r.Force, ResetExecuted: r.ResetExecuted, ClearCache: r.ClearCache,
	}
	if s.NoScreenshots {
		request.Evidence = "none"
	}
	return request, err
}

// RunBatch is [errand.Client.RunBatch] with each row done by a worker.
func (c *Cluster) RunBatch(ctx context.Context, batch errand.Batch, flow errand.Flow, address string) ([]errand.Row, error) {
	return c.host.Delegate(ctx, batch, func(ctx context.Context, row errand.Request, as hatch.Delegation) (errand.Result, error) {
		request, err := c.FlowRequest(flow, address, row)
		request.Occasion, request.Timeout = as.Occasion, batch.Timeout.Seconds()
		var r queue.Run
		if err == nil {
			r, err = c.Queue.Submit(ctx, request, as.Key)
		}
		if errors.Is(err, errand.ErrUsage) {
			err = fmt.Errorf("the workers cannot do it: %w; --here does the rows on this machine", err)
		}
		if err == nil {
			r, err = c.await(ctx, r.ID)
		}
		if err != nil {
			return run.Refusal(err.Error()), err
		}
		return r.Result, nil
	})
}

func (c *Cluster) await(ctx context.Context, id string) (queue.Run, error) {
	err := c.Queue.Follow(ctx, id, 0, func(e store.JournalEntry) error {
		if e.Kind == run.Asked {
			c.log.Warn("a row waits for an answer in the dashboard", "id", id, "question", e.Text)
		}
		return nil
	})
	if err != nil {
		return queue.Run{}, err
	}
	return c.Queue.Get(ctx, id)
}
