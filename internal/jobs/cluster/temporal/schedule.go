package temporal

import (
	"context"
	"errors"
	"time"

	"go.temporal.io/api/serviceerror"
)

// The first release stored its schedules in Temporal. They stay there, and so keep their times.

func (c *Client) scheduleID(id string) string { return c.controlQueue() + "-" + id }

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
