package temporal

import (
	"context"
	"errors"
	"fmt"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/serviceerror"
	"go.temporal.io/sdk/client"
)

// ErrTimetable is in the chain of the error for a timetable that Temporal cannot read.
var ErrTimetable = errors.New("could not read the timetable")

// catchUp is how late a run may still start, after Temporal was down at its time.
const catchUp = time.Hour

func (c *Client) scheduleID(id string) string { return c.controlQueue() + "-" + id }

// Schedule has [Overseer.Fire] called with this id at the times of a cron expression, or of "@every 90m".
func (c *Client) Schedule(ctx context.Context, id, cron, zone string) error {
	ctx, cancel := context.WithTimeout(ctx, 2*callTimeout)
	defer cancel()
	_, err := c.sdk.ScheduleClient().Create(ctx, client.ScheduleOptions{
		ID: c.scheduleID(id), Spec: client.ScheduleSpec{CronExpressions: []string{cron}, TimeZoneName: zone},
		Overlap: enums.SCHEDULE_OVERLAP_POLICY_SKIP, CatchupWindow: catchUp,
		Action: &client.ScheduleWorkflowAction{
			ID: c.scheduleID(id), Workflow: scheduledWorkflow, Args: []any{id}, TaskQueue: c.controlQueue(), WorkflowTaskTimeout: decisionTimeout,
		},
	})
	if refusal, ok := errors.AsType[*serviceerror.InvalidArgument](err); ok {
		return fmt.Errorf("%w %q in the zone %s: %w", ErrTimetable, cron, zone, refusal)
	}
	return c.explain(err, "make the schedule")
}

// Next returns a schedule's next time, which is zero if it has none or Temporal does not know the schedule.
func (c *Client) Next(ctx context.Context, id string) (time.Time, error) {
	ctx, cancel := context.WithTimeout(ctx, 2*callTimeout)
	defer cancel()
	found, err := c.sdk.ScheduleClient().GetHandle(ctx, c.scheduleID(id)).Describe(ctx)
	if err != nil || found.Schedule.State.Paused || len(found.Info.NextActionTimes) == 0 {
		return time.Time{}, c.explain(unlessMissing(err), "read the schedule")
	}
	return found.Info.NextActionTimes[0], nil
}

// Unschedule removes a schedule, if it is there. A run that it has started goes on.
func (c *Client) Unschedule(ctx context.Context, id string) error {
	ctx, cancel := context.WithTimeout(ctx, 2*callTimeout)
	defer cancel()
	return c.explain(unlessMissing(c.sdk.ScheduleClient().GetHandle(ctx, c.scheduleID(id)).Delete(ctx)), "remove the schedule")
}

func unlessMissing(err error) error {
	if errors.As(err, new(*serviceerror.NotFound)) {
		return nil
	}
	return err
}
