package temporal

import (
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"
)

// Running workflows and stored schedules hold these names, and replay the code below: change neither without workflow.GetVersion.
const (
	runWorkflow, scheduledWorkflow            = "Run", "ScheduledRun"
	doActivity, recoverActivity, fireActivity = "Do", "Rescue", "Fire"
)

const (
	heartbeatEvery, heartbeatTimeout = time.Second, 8 * time.Second
	// decisionTimeout is how long a frozen process can keep a workflow from its next step.
	decisionTimeout = 3 * time.Second
	// longestRun only satisfies Temporal: a run has limits of its own.
	longestRun = 30 * 24 * time.Hour
)

// run has a worker do a run. If that worker falls silent, the run is ended or goes to the head of the queue.
func (c *Client) run(ctx workflow.Context, id string) error {
	work := workflow.ActivityOptions{
		TaskQueue: c.runQueue(), StartToCloseTimeout: longestRun, HeartbeatTimeout: heartbeatTimeout,
		RetryPolicy: &temporal.RetryPolicy{MaximumInterval: time.Minute, NonRetryableErrorTypes: []string{"TemporalTimeout:Heartbeat"}},
	}
	for workflow.ExecuteActivity(workflow.WithActivityOptions(ctx, work), doActivity, id).Get(ctx, nil) != nil {
		var ended bool
		if err := workflow.ExecuteActivity(brief(ctx), recoverActivity, id).Get(ctx, &ended); ended || err != nil {
			return err
		}
		work.Priority = temporal.Priority{PriorityKey: 1}
	}
	return nil
}

// scheduled makes a run of a schedule, and lasts as long as that, so that Temporal skips a time at which it is still going on.
func (c *Client) scheduled(ctx workflow.Context, schedule string) error {
	var id string
	// The workflow's id has the time that it is for.
	firing := workflow.GetInfo(ctx).WorkflowExecution.ID
	if err := workflow.ExecuteActivity(brief(ctx), fireActivity, schedule, firing).Get(ctx, &id); id == "" {
		return err
	}
	return c.run(ctx, id)
}

// brief is for an activity that needs no browser. It is tried until it succeeds, soon again if it went to a frozen process.
func brief(ctx workflow.Context) workflow.Context {
	return workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		StartToCloseTimeout: time.Hour, HeartbeatTimeout: decisionTimeout,
		RetryPolicy: &temporal.RetryPolicy{InitialInterval: 200 * time.Millisecond, MaximumInterval: 10 * time.Second},
	})
}
