package cli

import (
	"context"
	"log/slog"
	"time"

	"github.com/errand/errand/internal/host"
	"github.com/errand/errand/internal/jobs/cluster"
	"github.com/errand/errand/internal/jobs/queue"
)

// A request sits out a restart of the database, and is refused in a longer outage.
const outagePatience = 20 * time.Second

// engine is a server's queue and what does its runs: a pool in this process, or the cluster.
type engine struct {
	queue *queue.Queue
	// run returns once the context has ended and the runs have drained.
	run   func(context.Context) error
	ping  func(context.Context) error
	close func()
}

func (p *program) engineFor(ctx context.Context, host host.Host, flags serveFlags, log *slog.Logger) (engine, error) {
	options, drain := queue.Options{Length: flags.length, AnswerTimeout: time.Duration(flags.patience)}, time.Duration(flags.drain)
	if !host.Settings.Cluster.Enabled() {
		pool := &queue.Pool{Queue: queue.New(host, options), Workers: flags.workers, Drain: drain, Log: log}
		return engine{queue: pool.Queue, run: func(ctx context.Context) error { pool.Run(ctx); return nil }, close: func() {}}, nil
	}
	c, err := cluster.Join(ctx, host, options, log)
	if err != nil {
		return engine{}, err
	}
	limits := cluster.Limits{Runs: flags.workers, PerSite: flags.perSite, Drain: drain}
	return engine{queue: c.Queue, run: func(ctx context.Context) error { return p.takePart(ctx, host, c, limits) }, ping: c.Ping, close: c.Close}, nil
}
