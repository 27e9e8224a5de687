package schedule

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/jobs/webhook"
	"github.com/errand/errand/internal/store"
)

// Pause has a schedule let its times pass. A run that it has queued goes on.
func (s *Scheduler) Pause(ctx context.Context, name string) (Schedule, error) {
	row, err := s.findOwn(ctx, name)
	if err == nil {
		err = s.store.PauseSchedule(ctx, row.ID)
	}
	if err != nil {
		return Schedule{}, err
	}
	return s.Get(ctx, row.ID)
}

// Resume has a schedule go on from its next time. Those that passed while it was paused get no run.
func (s *Scheduler) Resume(ctx context.Context, name string) (Schedule, error) {
	row, err := s.findOwn(ctx, name)
	if err != nil {
		return Schedule{}, err
	}
	times, err := s.Times(row.Cron, row.Zone, 1)
	if err == nil {
		err = s.store.ResumeSchedule(ctx, row.ID, times[0])
	}
	if err != nil {
		return Schedule{}, err
	}
	return s.Get(ctx, row.ID)
}

// RunNow queues a run besides those of a schedule's times, even if it is paused. The run is compared and told of like the others.
func (s *Scheduler) RunNow(ctx context.Context, name string) (queue.Run, error) {
	row, err := s.findOwn(ctx, name)
	if err == nil && row.Awaited {
		if row, err = s.follow(ctx, row); errors.Is(err, store.ErrOvertaken) {
			row, err = s.find(ctx, row.ID)
		}
	}
	if err != nil {
		return queue.Run{}, err
	}
	if row.Awaited {
		return queue.Run{}, refuse(queue.ErrConflict, "the last run of %q has not ended; wait for it, or cancel it", row.Name)
	}
	request, err := s.Request(row)
	if err != nil {
		return queue.Run{}, err
	}
	id, err := s.queue.SubmitFiring(ctx, request, store.Firing{Schedule: row, Next: row.Next})
	if errors.Is(err, store.ErrOvertaken) {
		return queue.Run{}, refuse(queue.ErrConflict, "%q has just started a run or been changed; look at its runs before you try again", row.Name)
	} else if err != nil {
		return queue.Run{}, err
	}
	return s.queue.Get(ctx, id)
}

// SetWebhook gives a schedule a webhook, or another. Without a secret it keeps the one that it has, and does not return that.
func (s *Scheduler) SetWebhook(ctx context.Context, name string, hook webhook.Endpoint) (Schedule, error) {
	row, err := s.findOwn(ctx, name)
	if err != nil {
		return Schedule{}, err
	}
	content, err := s.unseal(row)
	if err != nil {
		return Schedule{}, err
	}
	earlier := content.Webhook.Secret
	hook.Secret = cmp.Or(strings.TrimSpace(hook.Secret), earlier)
	if content.Webhook, row.Webhook, err = complete(hook); err != nil {
		return Schedule{}, err
	}
	if row.Request, err = s.seal(row, content); err == nil {
		err = s.store.SetWebhook(ctx, row)
	}
	if err != nil {
		return Schedule{}, err
	}
	changed, err := s.Get(ctx, row.ID)
	if content.Webhook.Secret != earlier {
		changed.WebhookSecret = content.Webhook.Secret
	}
	return changed, err
}

// complete is [webhook.Endpoint.Complete], with an error that names its field.
func complete(hook webhook.Endpoint) (_ webhook.Endpoint, host string, err error) {
	if hook, host, err = hook.Complete(); err == nil {
		return hook, host, nil
	}
	fault := engine.FieldError{Field: "webhook.secret", Err: refuse(engine.ErrUsage, "%v", err)}
	if host == "" {
		fault.Field = "webhook.url"
	}
	return hook, "", fault
}

// findOwn refuses a schedule whose times are not in the store.
func (s *Scheduler) findOwn(ctx context.Context, name string) (store.Schedule, error) {
	row, err := s.find(ctx, name)
	if err == nil && row.Next.IsZero() {
		err = refuse(queue.ErrConflict, "an earlier errand added %q, and Temporal keeps its times; remove it and add it again first", row.Name)
	}
	return row, err
}
