package cluster

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/jobs/cluster/temporal"
	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/store"
)

// Schedule is a request that Temporal has made again and again.
type Schedule struct {
	Name string `json:"name"`
	// Cron has five fields, or is "@daily" or "@every 90m". Its times are those of the Zone.
	Cron string     `json:"cron"`
	Zone string     `json:"zone"`
	Task string     `json:"task"`
	Next *time.Time `json:"next"`
	// Problem says why no run could be made at its latest time.
	LastRun string `json:"last_run,omitempty"`
	Problem string `json:"problem,omitempty"`
}

// scheduled is what is sealed in a schedule.
type scheduled struct {
	Version int           `json:"version"`
	Request queue.Request `json:"request"`
}

const scheduledVersion = 1

// AddSchedule checks a request, and has it made at the schedule's times.
func (c *Cluster) AddSchedule(ctx context.Context, s Schedule, request queue.Request) (Schedule, error) {
	if strings.TrimSpace(s.Name) == "" || strings.TrimSpace(s.Cron) == "" {
		return s, usageError{errors.New("a schedule needs a name and times; give --name, and --cron or --every")}
	}
	task, err := c.Queue.Preview(ctx, request)
	if err != nil {
		return s, err
	}
	s.Task = task.Query
	row := store.Schedule{ID: strings.ToLower(rand.Text()[:12]), Name: s.Name, Cron: s.Cron, Zone: s.Zone, Task: s.Task}
	plain, err := json.Marshal(scheduled{scheduledVersion, request})
	if err == nil {
		row.Request, err = c.client.Keys().Seal("schedule "+row.ID, plain)
	}
	if err != nil {
		return s, err
	}
	// The row comes first, so that whatever Temporal has can be listed and removed.
	if added, err := c.store.AddSchedule(ctx, row); err != nil {
		return s, err
	} else if !added {
		return s, usageError{fmt.Errorf(`a schedule is named %q already; choose another --name, or remove it with "errand schedules rm"`, s.Name)}
	}
	if s.Next, err = c.start(ctx, row); err != nil {
		undoing := context.WithoutCancel(ctx)
		_ = c.temporal.Unschedule(undoing, row.ID) // without its row, it would make no run
		return s, errors.Join(err, c.store.RemoveSchedule(undoing, row.ID))
	}
	return s, nil
}

func (c *Cluster) start(ctx context.Context, row store.Schedule) (*time.Time, error) {
	const advice = `give five fields, as in "30 9 * * MON-FRI", and a zone such as Europe/Paris`
	if err := c.temporal.Schedule(ctx, row.ID, row.Cron, row.Zone); errors.Is(err, temporal.ErrTimetable) {
		return nil, usageError{fmt.Errorf("%w; %s", err, advice)}
	} else if err != nil {
		return nil, err
	}
	next, err := c.temporal.Next(ctx, row.ID)
	if err == nil && next.IsZero() {
		err = usageError{fmt.Errorf("the time %q never comes; %s", row.Cron, advice)}
	}
	return &next, err
}

// Schedules lists them by name.
func (c *Cluster) Schedules(ctx context.Context) ([]Schedule, error) {
	rows, err := c.store.Schedules(ctx, "")
	list := []Schedule{}
	for i := 0; i < len(rows) && err == nil; i++ {
		row := rows[i]
		s := Schedule{Name: row.Name, Cron: row.Cron, Zone: row.Zone, Task: row.Task, LastRun: row.LastRun, Problem: row.Problem}
		var next time.Time
		if next, err = c.temporal.Next(ctx, row.ID); !next.IsZero() {
			s.Next = &next
		}
		list = append(list, s)
	}
	return list, err
}

// RemoveSchedule ends one. A run that it has started goes on.
func (c *Cluster) RemoveSchedule(ctx context.Context, name string) error {
	rows, err := c.store.Schedules(ctx, name)
	if err != nil {
		return err
	}
	if name == "" || len(rows) == 0 {
		return usageError{fmt.Errorf(`no schedule is named %q; "errand schedules" lists them`, name)}
	}
	if err := c.temporal.Unschedule(ctx, rows[0].ID); err != nil {
		return err
	}
	return c.store.RemoveSchedule(ctx, rows[0].ID)
}

// Fire makes one run each time that a schedule is due, however often it is called for that firing.
func (o overseer) Fire(ctx context.Context, schedule, firing string) (id string, err error) {
	rows, err := o.store.Schedules(ctx, schedule)
	if err != nil || len(rows) == 0 {
		return "", err
	}
	var sealed scheduled
	plain, err := o.client.Keys().Open("schedule "+schedule, rows[0].Request)
	if err == nil {
		err = json.Unmarshal(plain, &sealed)
	}
	if sealed.Version > scheduledVersion {
		err = errors.New("a newer errand made the schedule; upgrade errand")
	}
	if err != nil {
		return "", err
	}
	// The workflow that asks goes on to hand the run out. A schedule adds one run at most, so a full queue takes it too.
	own := queue.New(o.client, queue.Options{Access: o.Queue.Access, Length: math.MaxInt, Dispatcher: dispatcher(o.store.Dispatched)})
	r, err := own.Submit(ctx, sealed.Request, firing)
	if errors.Is(err, engine.ErrUsage) {
		o.log.Warn("a schedule could not make its run", "name", rows[0].Name, "error", err)
		return "", o.store.SetLastRun(ctx, schedule, rows[0].LastRun, err.Error())
	} else if err != nil {
		return "", err
	}
	return r.ID, o.store.SetLastRun(ctx, schedule, r.ID, "")
}
