package temporal

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"
)

// Overseer does for runs what needs no browser. Any of it may be asked twice.
type Overseer interface {
	// Recover is told that a run's worker has fallen silent. It ends the run, or makes it ready to start again.
	Recover(ctx context.Context, id string) (ended bool, err error)
	// Fire makes a schedule's run for one firing, and returns its id, or "" if there is to be none.
	Fire(ctx context.Context, schedule, firing string) (id string, err error)
}

// Later, as an error, asks to be called again after this time, in any process.
type Later time.Duration

func (l Later) Error() string { return fmt.Sprintf("not before %s from now", time.Duration(l)) }

// Oversee takes part in moving the workflows along, until stop is called.
func (c *Client) Oversee(overseer Overseer) (stop func(), err error) {
	w := worker.New(c.sdk, c.controlQueue(), worker.Options{
		MaxHeartbeatThrottleInterval: heartbeatEvery, StickyScheduleToStartTimeout: time.Second, WorkerStopTimeout: time.Second,
		DeadlockDetectionTimeout: time.Minute, // a busy machine is no deadlock
	})
	w.RegisterWorkflowWithOptions(c.run, workflow.RegisterOptions{Name: runWorkflow})
	w.RegisterWorkflowWithOptions(c.scheduled, workflow.RegisterOptions{Name: scheduledWorkflow})
	w.RegisterActivityWithOptions(func(ctx context.Context, id string) (ended bool, err error) {
		err = c.attend(ctx, id, func() (err error) { ended, err = overseer.Recover(ctx, id); return err })
		return ended, err
	}, activity.RegisterOptions{Name: recoverActivity})
	w.RegisterActivityWithOptions(func(ctx context.Context, schedule, firing string) (id string, err error) {
		err = c.attend(ctx, firing, func() (err error) { id, err = overseer.Fire(ctx, schedule, firing); return err })
		return id, err
	}, activity.RegisterOptions{Name: fireActivity})
	return w.Stop, c.explain(w.Start(), "watch over the runs")
}

// Work does so many runs at a time. Its stop takes no more, and waits for those in progress.
//
// Do gets no context from Temporal, which would end it for one lost heartbeat. Whose run it is, the store says.
func (c *Client) Work(slots int, do func(id string) error) (stop func(), err error) {
	w := worker.New(c.sdk, c.runQueue(), worker.Options{
		DisableWorkflowWorker: true, MaxConcurrentActivityExecutionSize: slots, MaxConcurrentActivityTaskPollers: min(slots, 2),
		MaxHeartbeatThrottleInterval: 2 * heartbeatEvery, WorkerStopTimeout: longestRun,
	})
	w.RegisterActivityWithOptions(func(ctx context.Context, id string) error {
		return c.attend(ctx, id, func() error { return do(id) })
	}, activity.RegisterOptions{Name: doActivity})
	return w.Stop, c.explain(w.Start(), "take runs")
}

// attend heartbeats while the work lasts. It keeps the words of an error or a panic, which can quote a task, out of the history.
func (c *Client) attend(ctx context.Context, id string, work func() error) error {
	done := make(chan error, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				done <- fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
		}()
		done <- work()
	}()
	beats := time.NewTicker(heartbeatEvery / 2)
	defer beats.Stop()
	for {
		select {
		case <-beats.C:
			activity.RecordHeartbeat(ctx)
		case err := <-done:
			return c.withhold(err, id)
		}
	}
}

func (c *Client) withhold(err error, id string) error {
	if err == nil {
		return nil
	}
	if delay, ok := errors.AsType[Later](err); ok {
		return temporal.NewApplicationErrorWithOptions("it waits its turn", "Later", temporal.ApplicationErrorOptions{
			NextRetryDelay: time.Duration(delay), Category: temporal.ApplicationErrorCategoryBenign,
		})
	}
	c.log.Warn("it will be tried again", "run", id, "error", err)
	return temporal.NewApplicationError("the log of errand's process says why", "Failed")
}
