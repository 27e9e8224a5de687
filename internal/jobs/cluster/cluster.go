// Package cluster spreads a queue over several machines. Temporal says which worker tries a run, and when.
// The store says whose run it is, so an outage of Temporal delays the runs that wait, and harms none that has begun.
package cluster

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/jobs/cluster/temporal"
	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/jobs/retention"
	"github.com/errand/errand/internal/jobs/schedule"
	"github.com/errand/errand/internal/store"
)

const sweepEvery = 5 * time.Second

// Cluster is one process's part in it.
type Cluster struct {
	// Queue and Schedules are those that all share.
	Queue     *queue.Queue
	Schedules *schedule.Scheduler

	client   *engine.Client
	store    *store.Store
	temporal *temporal.Client
	log      *slog.Logger
}

type usageError struct{ error }

func (usageError) Is(target error) bool { return target == engine.ErrUsage }

// Join connects to Temporal. Close the cluster when done.
func Join(ctx context.Context, client *engine.Client, options queue.Options, log *slog.Logger) (*Cluster, error) {
	deployment := client.Store().Deployment()
	if deployment == nil {
		return nil, usageError{errors.New("this needs the services that several machines share; " +
			"set TEMPORAL_ADDRESS, ERRAND_DATABASE_URL and ERRAND_BLOB_URL, as docs/deploying.md describes")}
	}
	connection, err := temporal.Dial(ctx, client.Settings().Cluster.Temporal, deployment.ID, log)
	if err != nil {
		return nil, usageError{err}
	}
	c := &Cluster{client: client, store: client.Store(), temporal: connection, log: log}
	options.Frames, options.Dispatcher = frames{client.Store()}, dispatcher(c.dispatch)
	c.Queue = queue.New(client, options)
	c.Schedules = schedule.New(client, c.Queue, log)
	c.Schedules.Temporal = connection
	return c, nil
}

// Close disconnects from Temporal.
func (c *Cluster) Close() { c.temporal.Close() }

// Ping reports whether all three services answer.
func (c *Cluster) Ping(ctx context.Context) error {
	return errors.Join(c.store.Ping(ctx), c.temporal.Ping(ctx))
}

type dispatcher func(ctx context.Context, id string) error

func (d dispatcher) Dispatch(ctx context.Context, id string) error { return d(ctx, id) }

// dispatch never fails: the job is in the store, where the sweep finds it.
func (c *Cluster) dispatch(ctx context.Context, id string) error {
	if err := c.tell(ctx, id); err != nil {
		c.log.Warn("the run waits until Temporal is back", "id", id, "error", err)
	}
	return nil
}

func (c *Cluster) tell(ctx context.Context, id string) error {
	if err := c.temporal.Dispatch(ctx, id); err != nil {
		return err
	}
	return c.store.Dispatched(ctx, id)
}

// Oversee takes part in recovering runs, starting those of schedules and removing old ones, until stop is called. It needs no browser.
func (c *Cluster) Oversee() (stop func(), err error) {
	if file := c.store.Deployment().KeyFile; file != "" {
		c.log.Warn("ERRAND_KEY is not set, so whoever can read both the database and the files can read the sign-ins and secrets; "+
			"set it on every machine to what this file holds, and then delete the file", "file", file)
	}
	stopTemporal, err := c.temporal.Oversee(overseer{c})
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	var sweeping sync.WaitGroup
	sweeping.Go(func() { c.Schedules.Run(ctx) })
	sweeping.Go(func() { retention.Run(ctx, c.store, c.log) })
	sweeping.Go(func() {
		_ = c.store.DropOldLeases(ctx) // they only take room
		for ; ctx.Err() == nil; pause(ctx, sweepEvery) {
			if err := c.sweep(ctx); err != nil && ctx.Err() == nil {
				c.log.Warn(err.Error())
			}
		}
	})
	return func() {
		cancel()
		stopTemporal()
		sweeping.Wait()
	}, nil
}

// sweep hands out the jobs whose server died, or found Temporal down, between accepting them and doing so.
func (c *Cluster) sweep(ctx context.Context) error {
	ids, err := c.store.Undispatched(ctx)
	for i := 0; i < len(ids) && err == nil; i++ {
		err = c.tell(ctx, ids[i])
	}
	return err
}

func pause(ctx context.Context, length time.Duration) {
	select {
	case <-time.After(length):
	case <-ctx.Done():
	}
}

type overseer struct{ *Cluster }

// Recover waits while the run's lease is renewed: then only Temporal has lost sight of its worker.
func (o overseer) Recover(ctx context.Context, id string) (ended bool, err error) {
	ended, err = o.Queue.Recover(ctx, id)
	switch {
	case errors.Is(err, queue.ErrClaimed), errors.Is(err, store.ErrFenced):
		return false, temporal.Later(500 * time.Millisecond)
	case err == nil:
		o.log.Info("a worker fell silent", "id", id, "ended", ended)
	}
	return ended, err
}
