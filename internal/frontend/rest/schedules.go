package rest

import (
	"context"
	"net/http"
	"time"

	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/jobs/schedule"
	"github.com/errand/errand/internal/jobs/webhook"
)

// ScheduleID is a path's part. It is exported so that it can be embedded in inputs.
type ScheduleID struct {
	ID string `path:"id" doc:"The schedule's id or name"`
}

type scheduleList struct {
	Schedules []schedule.Schedule `json:"schedules"`
}

type scheduled struct {
	Location string `header:"Location"`
	Body     schedule.Schedule
}

type timesQuery struct {
	Cron string `query:"cron" required:"true" maxLength:"1000"`
	Zone string `query:"zone" default:"UTC"`
}

type timeList struct {
	Times []time.Time `json:"times"`
}

type schedulePaging struct {
	ScheduleID
	Page    int `query:"page" default:"1" minimum:"1" maximum:"100000000"`
	PerPage int `query:"perPage" default:"20" minimum:"1" maximum:"1000"`
}

type scheduledRunPage struct {
	Runs []schedule.ScheduledRun `json:"runs"`
	Paging
}

type deliveryPage struct {
	Deliveries []schedule.Delivery `json:"deliveries"`
	Paging
}

type webhookSetting struct {
	ScheduleID
	Body webhook.Endpoint
}

type resending struct {
	Count int `json:"count" doc:"How many messages are tried again"`
}

func (s *server) addSchedules() {
	handle(s, route{id: "add-schedule", pattern: "POST /api/schedules", summary: "Have a run queued at set times", status: http.StatusCreated},
		func(ctx context.Context, in *struct{ Body schedule.Spec }) (*scheduled, error) {
			added, err := s.Schedules.Add(ctx, in.Body)
			return &scheduled{"/api/schedules/" + added.ID, added}, err
		})
	handle(s, route{id: "list-schedules", pattern: "GET /api/schedules", summary: "List the schedules by name"},
		func(ctx context.Context, _ *struct{}) (*reply[scheduleList], error) {
			list, err := s.Schedules.List(ctx)
			return replyWith(scheduleList{list}, err)
		})
	handle(s, route{id: "get-schedule", pattern: "GET /api/schedules/{id}", summary: "Get a schedule"},
		func(ctx context.Context, in *ScheduleID) (*reply[schedule.Schedule], error) {
			return replyWith(s.Schedules.Get(ctx, in.ID))
		})
	handle(s, route{id: "remove-schedule", pattern: "DELETE /api/schedules/{id}", summary: "End a schedule; its runs stay", status: http.StatusNoContent},
		func(ctx context.Context, in *ScheduleID) (*struct{}, error) {
			return nil, s.Schedules.Remove(ctx, in.ID)
		})
	handle(s, route{id: "pause-schedule", pattern: "POST /api/schedules/{id}/pause", summary: "Have a schedule let its times pass"},
		func(ctx context.Context, in *ScheduleID) (*reply[schedule.Schedule], error) {
			return replyWith(s.Schedules.Pause(ctx, in.ID))
		})
	handle(s, route{id: "resume-schedule", pattern: "POST /api/schedules/{id}/resume", summary: "Have a paused schedule go on from its next time"},
		func(ctx context.Context, in *ScheduleID) (*reply[schedule.Schedule], error) {
			return replyWith(s.Schedules.Resume(ctx, in.ID))
		})
	handle(s, route{id: "run-schedule", pattern: "POST /api/schedules/{id}/runs", summary: "Queue a run of a schedule now", status: http.StatusAccepted},
		func(ctx context.Context, in *ScheduleID) (*reply[queue.Run], error) {
			return replyWith(s.Schedules.RunNow(ctx, in.ID))
		})
	handle(s, route{id: "list-scheduled-runs", pattern: "GET /api/schedules/{id}/runs", summary: "List a schedule's runs and what changed, newest first"},
		func(ctx context.Context, in *schedulePaging) (*reply[scheduledRunPage], error) {
			list, total, err := s.Schedules.Runs(ctx, in.ID, (in.Page-1)*in.PerPage, in.PerPage)
			return replyWith(scheduledRunPage{list, pagingOf(total, in.Page, in.PerPage)}, err)
		})
	handle(s, route{id: "set-webhook", pattern: "PUT /api/schedules/{id}/webhook", summary: "Give a schedule a webhook, or another"},
		func(ctx context.Context, in *webhookSetting) (*reply[schedule.Schedule], error) {
			return replyWith(s.Schedules.SetWebhook(ctx, in.ID, in.Body))
		})
	handle(s, route{id: "list-deliveries", pattern: "GET /api/schedules/{id}/deliveries", summary: "List the messages to a schedule's webhook, newest first"},
		func(ctx context.Context, in *schedulePaging) (*reply[deliveryPage], error) {
			list, total, err := s.Schedules.Deliveries(ctx, in.ID, (in.Page-1)*in.PerPage, in.PerPage)
			return replyWith(deliveryPage{list, pagingOf(total, in.Page, in.PerPage)}, err)
		})
	handle(s, route{id: "resend-deliveries", pattern: "POST /api/schedules/{id}/resend", summary: "Try again now the messages that did not arrive", status: http.StatusAccepted},
		func(ctx context.Context, in *ScheduleID) (*reply[resending], error) {
			count, err := s.Schedules.Resend(ctx, in.ID)
			return replyWith(resending{count}, err)
		})
	handle(s, route{id: "get-times", pattern: "GET /api/cron", summary: "Check a cron expression, and get its next five times"},
		func(_ context.Context, in *timesQuery) (*reply[timeList], error) {
			times, err := s.Schedules.Times(in.Cron, in.Zone, 5)
			return replyWith(timeList{times}, err)
		})
}
