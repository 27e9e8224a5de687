package schedule

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/errand/errand/internal/core/cron"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/store"
)

const (
	// The store is asked again and again, as other processes add schedules, and a timer does not count a laptop's sleep.
	pollEvery       = time.Second
	pauseAfterError = 10 * time.Second
	// catchUp is how late a run may still be queued.
	catchUp = time.Hour
)

// Run queues the schedules' runs and sends their messages until the context ends. A slow receiver delays no run.
func (s *Scheduler) Run(ctx context.Context) {
	var delivering sync.WaitGroup
	delivering.Go(func() { s.poll(ctx, s.deliver) })
	s.poll(ctx, s.tick)
	delivering.Wait()
}

func (s *Scheduler) poll(ctx context.Context, work func(context.Context) error) {
	for ctx.Err() == nil {
		pause := pollEvery
		if err := work(ctx); err != nil && ctx.Err() == nil {
			s.log.Error(err.Error())
			pause = pauseAfterError
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
}

// tick attends to each schedule that needs it. One that fails does not hold up the others.
func (s *Scheduler) tick(ctx context.Context) error {
	now := s.now()
	rows, failures := s.store.DueSchedules(ctx, now)
	for _, row := range rows {
		if err := s.attend(ctx, row, now); err != nil && !errors.Is(err, store.ErrOvertaken) {
			failures = errors.Join(failures, fmt.Errorf("schedule %s: %w", row.Name, err))
		}
	}
	return failures
}

func (s *Scheduler) attend(ctx context.Context, row store.Schedule, now time.Time) (err error) {
	if row.Awaited {
		if row, err = s.follow(ctx, row); err != nil {
			return err
		}
	}
	if row.Paused || row.Next.After(now) {
		return nil
	}
	table, err := cron.Parse(row.Cron, row.Zone)
	if err != nil {
		return err
	}
	// However many times have passed, they get one run.
	firing := store.Firing{Schedule: row, Next: table.Next(now)}
	switch {
	case row.Awaited:
		return s.store.SkipFiring(ctx, firing, fmt.Sprintf("its run %s had not ended", row.LastRun), nil)
	case table.Next(now.Add(-catchUp)).After(now):
		return s.miss(ctx, firing, fmt.Sprintf(`errand was not running at %s, or within an hour of it; keep "errand serve" running`, row.Next.In(table.Zone()).Format("2006-01-02 15:04 MST")))
	}
	var id string
	request, err := s.Request(row)
	if err == nil {
		id, err = s.queue.SubmitFiring(ctx, request, firing)
	}
	if errors.Is(err, engine.ErrUsage) {
		return s.miss(ctx, firing, err.Error())
	} else if err == nil {
		s.log.Info("run queued", "id", id, "schedule", row.Name)
	}
	return err
}

// miss gives up a time for a reason that the user must put right.
func (s *Scheduler) miss(ctx context.Context, firing store.Firing, problem string) error {
	row := firing.Schedule
	err := s.store.SkipFiring(ctx, firing, problem, s.delivery(row, fmt.Sprint(row.ID, "-", row.Next.Unix()), Message{Type: Missed, Problem: problem}))
	if err == nil {
		s.log.Warn("a schedule made no run", "name", row.Name, "error", problem)
	}
	return err
}

// Request returns what a schedule queues.
func (s *Scheduler) Request(row store.Schedule) (queue.Request, error) {
	content, err := s.unseal(row)
	return content.Request, err
}
