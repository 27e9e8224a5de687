package schedule

import (
	"context"
	"encoding/json"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/errand/errand/internal/jobs/webhook"
	"github.com/errand/errand/internal/store"
)

// retryPauses come after each failed attempt in turn, and add up to about a day. Then the message is given up.
var retryPauses = []time.Duration{
	5 * time.Second, 30 * time.Second, 2 * time.Minute, 10 * time.Minute, 30 * time.Minute, time.Hour, 3 * time.Hour, 6 * time.Hour, 12 * time.Hour,
}

const (
	// attemptLease is how long others leave a message to a process that may have died while sending it.
	attemptLease = 6 * webhook.Timeout
	sendsAtATime = 16
)

// Delivery is how a message to a webhook stands.
type Delivery struct {
	ID       string     `json:"id" doc:"The message's Webhook-Id"`
	Status   string     `json:"status" enum:"pending,delivered,failed"`
	Attempts int        `json:"attempts"`
	Next     *time.Time `json:"next" doc:"When it is tried next"`
	Error    string     `json:"error,omitempty" doc:"Why the latest attempt failed"`
	Message  Message    `json:"message"`
}

// Deliveries returns some of a schedule's, newest first, and how many it has.
func (s *Scheduler) Deliveries(ctx context.Context, name string, offset, limit int) (list []Delivery, total int, err error) {
	row, err := s.find(ctx, name)
	if err != nil {
		return nil, 0, err
	}
	if total, _, err = s.store.CountDeliveries(ctx, row.ID); err != nil {
		return nil, 0, err
	}
	rows, err := s.store.Deliveries(ctx, row.ID, offset, limit)
	list = make([]Delivery, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		d := rows[i]
		list[i] = Delivery{ID: d.ID, Status: "delivered", Attempts: d.Attempts, Error: d.Error}
		if !d.Next.IsZero() {
			list[i].Status, list[i].Next = "pending", &d.Next
		} else if d.Error != "" {
			list[i].Status = "failed"
		}
		err = json.Unmarshal([]byte(d.Body), &list[i].Message)
	}
	return list, total, err
}

// Resend has a schedule's undelivered messages tried now, even those that were given up, and counts them.
func (s *Scheduler) Resend(ctx context.Context, name string) (int, error) {
	row, err := s.find(ctx, name)
	if err != nil {
		return 0, err
	}
	return s.store.RetryDeliveries(ctx, row.ID, s.now())
}

// deliver sends one message for each schedule that has any due. At one round a second, that is as many as Slack takes.
func (s *Scheduler) deliver(ctx context.Context) error {
	due, err := s.store.DueDeliveries(ctx, s.now())
	if err != nil {
		return err
	}
	var sending errgroup.Group
	sending.SetLimit(sendsAtATime)
	for _, d := range due {
		sending.Go(func() error { return s.attempt(ctx, d) })
	}
	return sending.Wait()
}

func (s *Scheduler) attempt(ctx context.Context, d store.Delivery) error {
	rows, err := s.store.Schedules(ctx, d.Schedule)
	if err != nil {
		return err
	}
	taken := d
	taken.Attempts, taken.Next, taken.Error = d.Attempts+1, s.now().Add(attemptLease), ""
	if ours, err := s.store.SwapDelivery(ctx, d, taken); !ours || len(rows) == 0 {
		return err
	}
	// An attempt that a stop cut short would be made again, and the message might arrive twice.
	ctx = store.WithOutageTimeout(context.WithoutCancel(ctx), webhook.Timeout)
	var retryAfter time.Duration
	content, err := s.unseal(rows[0])
	if err == nil {
		retryAfter, err = content.Webhook.Send(ctx, d.ID, []byte(d.Body), s.now())
	}
	done := taken
	if done.Next = (time.Time{}); err != nil {
		if done.Error = err.Error(); d.Attempts < len(retryPauses) {
			done.Next = s.now().Add(max(retryPauses[d.Attempts], retryAfter))
		}
		s.log.Warn("a message did not reach its webhook", "schedule", rows[0].Name, "attempt", done.Attempts, "error", err)
	}
	_, err = s.store.SwapDelivery(ctx, taken, done)
	return err
}
