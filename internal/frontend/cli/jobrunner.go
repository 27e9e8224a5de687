package cli

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/jobs/cluster"
	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/jobs/retention"
	"github.com/errand/errand/internal/jobs/schedule"
	"github.com/errand/errand/internal/planner"
)

// A request sits out a restart of the database, and is refused in a longer outage.
const outageTimeout = 20 * time.Second

// jobRunner is a server's queue and what does its runs: a pool in this process, or the cluster.
type jobRunner struct {
	queue     *queue.Queue
	schedules *schedule.Scheduler
	// run returns once the context has ended and the runs have drained.
	run   func(context.Context) error
	ping  func(context.Context) error
	close func()
}

func (p *program) runnerFor(ctx context.Context, client *engine.Client, access planner.Access, flags serveFlags, log *slog.Logger) (jobRunner, error) {
	options, drain := queue.Options{Access: access, Length: flags.length, AnswerTimeout: time.Duration(flags.answerTimeout)}, time.Duration(flags.drain)
	if !client.Settings().Cluster.Enabled() {
		pool := &queue.Pool{Queue: queue.New(client, options), Workers: flags.workers, Drain: drain, Log: log}
		schedules := schedule.New(client, pool.Queue, log)
		return jobRunner{queue: pool.Queue, schedules: schedules, close: func() {}, run: func(ctx context.Context) error {
			var background sync.WaitGroup
			background.Go(func() { schedules.Run(ctx) })
			background.Go(func() { retention.Run(ctx, client.Store(), log) })
			pool.Run(ctx)
			background.Wait()
			return nil
		}}, nil
	}
	c, err := cluster.Join(ctx, client, options, log)
	if err != nil {
		return jobRunner{}, err
	}
	limits := cluster.Limits{Runs: flags.workers, PerSite: flags.perSite, Drain: drain}
	run := func(ctx context.Context) error { return p.joinWork(ctx, client, c, limits) }
	return jobRunner{queue: c.Queue, schedules: c.Schedules, run: run, ping: c.Ping, close: c.Close}, nil
}
