// Package schedule queues runs at set times, and tells a webhook of them. A schedule's next time is in the store, and moves on
// in the transaction that queues its run. So any number of processes can keep the same schedules, and no time gets two runs.
package schedule

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/errand/errand/internal/core/cron"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/jobs/webhook"
	"github.com/errand/errand/internal/store"
)

const longestName = 100

// Spec is what a schedule is made from.
type Spec struct {
	Name    string            `json:"name" example:"report"`
	Cron    string            `json:"cron" doc:"Five fields as in a crontab, a shorthand such as @daily, or an interval such as @every 90m" example:"30 9 * * MON-FRI"`
	Zone    string            `json:"zone,omitempty" doc:"The time zone of cron; default UTC" example:"Europe/Paris"`
	Request queue.Request     `json:"request" doc:"What is queued each time. A savedFlow is read anew for each run"`
	Webhook *webhook.Endpoint `json:"webhook,omitempty" doc:"Who is told when a run fails, needs a person, or reads something new"`
}

// Schedule is how a schedule stands.
type Schedule struct {
	ID         string         `json:"id"`
	Name       string         `json:"name"`
	Cron       string         `json:"cron"`
	Zone       string         `json:"zone"`
	Task       string         `json:"task"`
	Next       *time.Time     `json:"next" doc:"It is in the past if no server has been running since, and null while it is paused"`
	Paused     bool           `json:"paused,omitempty"`
	Flow       string         `json:"flow,omitempty" doc:"The id of the saved flow that it runs"`
	LastRun    string         `json:"last_run,omitempty"`
	LastStatus journal.Status `json:"last_status,omitempty" doc:"That of the last run, unless it has been removed"`
	Last       *ScheduledRun  `json:"last,omitempty" doc:"The last run, unless it has been removed"`
	Problem    string         `json:"problem,omitempty" doc:"Why no run was made at its latest time"`
	Obstacle   string         `json:"obstacle,omitempty" doc:"Why its saved flow could not be queued now, after an edit for example"`

	Webhook       string `json:"webhook,omitempty" doc:"The host of its webhook"`
	WebhookSecret string `json:"webhook_secret,omitempty" doc:"The key that signs its messages; given only as that is set"`
	Undelivered   int    `json:"undelivered,omitempty" doc:"How many messages failed at their latest attempt"`
}

// Timekeeper has the times of the schedules that have none in the store.
type Timekeeper interface {
	Next(ctx context.Context, id string) (time.Time, error)
	Unschedule(ctx context.Context, id string) error
}

// Scheduler keeps the schedules of a queue's store. It is safe for concurrent use.
type Scheduler struct {
	// Temporal is set on several machines, where the first release left the times to it.
	Temporal Timekeeper

	client *engine.Client
	store  *store.Store
	queue  *queue.Queue
	log    *slog.Logger
	now    func() time.Time
}

// New returns a scheduler, which queues nothing until [Scheduler.Run] is called.
func New(client *engine.Client, q *queue.Queue, log *slog.Logger) *Scheduler {
	return &Scheduler{client: client, store: client.Store(), queue: q, log: log, now: time.Now}
}

// Add checks a spec as the queue would check its request, and keeps it.
func (s *Scheduler) Add(ctx context.Context, d Spec) (Schedule, error) {
	row := store.Schedule{
		ID: strings.ToLower(rand.Text()[:12]), Name: strings.TrimSpace(d.Name), Cron: strings.TrimSpace(d.Cron), Zone: cmp.Or(strings.TrimSpace(d.Zone), "UTC"),
	}
	if row.Name == "" || utf8.RuneCountInString(row.Name) > longestName || strings.ContainsFunc(row.Name, unicode.IsControl) {
		return Schedule{}, engine.FieldError{Field: "name", Err: refuse(engine.ErrUsage, "the schedule's name is %.120q; give one line of 1 to %d characters", d.Name, longestName)}
	}
	times, err := s.Times(row.Cron, row.Zone, 1)
	if err != nil {
		return Schedule{}, engine.FieldError{Field: "cron", Err: err}
	}
	if d.Request.Once {
		return Schedule{}, refuse(engine.ErrUsage, `the request has "once", so only the schedule's first run would do anything; leave it out`)
	}
	d.Request.Force = true // whatever a server's FORCE_EXECUTE is
	task, err := s.queue.Preview(ctx, d.Request)
	if err != nil {
		return Schedule{}, err
	}
	if row.Next, row.Task = times[0], task.Query; d.Request.Flow == "" {
		row.Flow = d.Request.SavedFlow
	}
	content := envelope{Request: d.Request}
	if d.Webhook != nil {
		if content.Webhook, row.Webhook, err = complete(*d.Webhook); err != nil {
			return Schedule{}, err
		}
	}
	if row.Request, err = s.seal(row, content); err != nil {
		return Schedule{}, err
	}
	if added, err := s.store.AddSchedule(ctx, row, ""); err != nil {
		return Schedule{}, err
	} else if !added {
		return Schedule{}, engine.FieldError{Field: "name", Err: refuse(queue.ErrConflict, "a schedule is named %q already; choose another name, or remove that one first", row.Name)}
	}
	added, err := s.describe(ctx, row)
	added.WebhookSecret = content.Webhook.Secret
	return added, err
}

// Times returns the next times of a cron expression.
func (s *Scheduler) Times(expression, zone string, count int) (times []time.Time, err error) {
	table, err := cron.Parse(expression, zone)
	if err != nil {
		return nil, refuse(engine.ErrUsage, "%v", err)
	}
	for at := s.now(); len(times) < count; times = append(times, at) {
		if at = table.Next(at); at.IsZero() {
			return nil, refuse(engine.ErrUsage, "the time %q never comes; give a day that its month has", expression)
		}
	}
	return times, nil
}

// List returns the schedules by name.
func (s *Scheduler) List(ctx context.Context) ([]Schedule, error) {
	rows, err := s.store.Schedules(ctx, "")
	list := make([]Schedule, len(rows))
	for i := 0; i < len(rows) && err == nil; i++ {
		list[i], err = s.describe(ctx, rows[i])
	}
	return list, err
}

// Get returns the schedule with an id or a name.
func (s *Scheduler) Get(ctx context.Context, name string) (Schedule, error) {
	row, err := s.find(ctx, name)
	if err != nil {
		return Schedule{}, err
	}
	return s.describe(ctx, row)
}

// Remove ends a schedule. A run that it has queued goes on.
func (s *Scheduler) Remove(ctx context.Context, name string) error {
	row, err := s.find(ctx, name)
	if err == nil && row.Next.IsZero() {
		err = s.Temporal.Unschedule(ctx, row.ID)
	}
	if err != nil {
		return err
	}
	return s.store.RemoveSchedule(ctx, row.ID)
}

func (s *Scheduler) find(ctx context.Context, name string) (store.Schedule, error) {
	rows, err := s.store.Schedules(ctx, name)
	if err != nil || name == "" || len(rows) == 0 {
		return store.Schedule{}, cmp.Or(err, refuse(queue.ErrNotFound, `no schedule is named %q; "errand schedules" lists them`, name))
	}
	return rows[0], nil
}

func (s *Scheduler) describe(ctx context.Context, row store.Schedule) (d Schedule, err error) {
	d = Schedule{ID: row.ID, Name: row.Name, Cron: row.Cron, Zone: row.Zone, Task: row.Task, LastRun: row.LastRun, Problem: row.Problem, Webhook: row.Webhook}
	d.Paused, d.Flow = row.Paused, row.Flow
	if _, d.Undelivered, err = s.store.CountDeliveries(ctx, row.ID); err != nil {
		return d, err
	}
	d.Obstacle = s.obstacle(ctx, row)
	if row.Next.IsZero() {
		if row.Next, err = s.Temporal.Next(ctx, row.ID); err != nil {
			return d, err
		}
	}
	if !row.Next.IsZero() && !row.Paused {
		d.Next = &row.Next
	}
	last, err := s.store.CurrentRow(ctx, row.LastRun)
	if errors.Is(err, store.ErrNoSuchRun) {
		return d, nil
	} else if err != nil {
		return d, err
	}
	run, err := s.withChanges(ctx, last)
	d.LastStatus, d.Last = last.Status, &run
	return d, err
}

// obstacle lets the user hear of an edit that has broken a schedule before its time comes. It is no error, which would hide the others.
func (s *Scheduler) obstacle(ctx context.Context, row store.Schedule) string {
	if row.Flow == "" {
		return ""
	}
	request, err := s.Request(row)
	if err == nil {
		_, err = s.queue.Preview(ctx, request)
	}
	if err != nil {
		return err.Error()
	}
	return ""
}

// envelope is what is sealed in a schedule.
type envelope struct {
	Version int              `json:"version"`
	Request queue.Request    `json:"request"`
	Webhook webhook.Endpoint `json:"webhook,omitzero"`
}

const envelopeVersion = 1

func (s *Scheduler) seal(row store.Schedule, content envelope) ([]byte, error) {
	content.Version = envelopeVersion
	plain, err := json.Marshal(content)
	if err != nil {
		return nil, err
	}
	return s.client.Keys().Seal(row.Purpose(), plain)
}

func (s *Scheduler) unseal(row store.Schedule) (content envelope, err error) {
	plain, err := s.client.Keys().Open(row.Purpose(), row.Request)
	if err == nil {
		err = json.Unmarshal(plain, &content)
	}
	if content.Version > envelopeVersion {
		err = errors.New("a newer errand made it; upgrade errand")
	}
	if err != nil {
		return content, refuse(queue.ErrConflict, "could not read the schedule: %v", err)
	}
	return content, nil
}

// refusal is the asker's mistake, and also matches a narrower kind.
type refusal struct {
	kind error
	text string
}

func (r refusal) Error() string   { return r.text }
func (r refusal) Unwrap() []error { return []error{r.kind, engine.ErrUsage} }

func refuse(kind error, format string, values ...any) error {
	return refusal{kind, fmt.Sprintf(format, values...)}
}
