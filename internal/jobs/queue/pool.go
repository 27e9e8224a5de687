package queue

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"
)

// pauseAfterError is how long a worker waits after an error of the store.
const pauseAfterError = 2 * time.Second

// Pool does a queue's jobs in this process, oldest first. Several can share one store.
type Pool struct {
	Queue *Queue
	// Workers is how many runs are done at a time.
	Workers int
	// Drain is how long the runs in progress may go on once the pool is to stop.
	Drain time.Duration
	Log   *slog.Logger

	// inProgress spares this pool's workers from asking for one another's jobs.
	inProgress sync.Map
}

// Run works until the context ends. Then it takes no more, and returns once the runs in progress have ended or been put back.
func (p *Pool) Run(ctx context.Context) {
	working, interrupt := context.WithCancel(context.WithoutCancel(ctx))
	defer interrupt()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(p.Drain, interrupt) })()

	p.recoverAll(ctx)
	var workers sync.WaitGroup
	for range p.Workers {
		workers.Go(func() {
			for ctx.Err() == nil {
				_ = p.Queue.notifier.until(ctx, anyJob, func() (bool, error) { return p.doNext(ctx, working), nil })
			}
		})
	}
	workers.Wait()
}

// recoverAll tells at once what became of the runs of a process that was killed, however few the workers are.
func (p *Pool) recoverAll(ctx context.Context) {
	ids, _ := p.Queue.store.Jobs(ctx) // a worker meets any error again, and tells of it
	for _, id := range ids {
		if job, err := p.Queue.store.Job(ctx, id); err == nil && !job.Waiting {
			_, _ = p.Queue.Recover(ctx, id)
		}
	}
}

// doNext reports whether there was a job that nobody else had.
func (p *Pool) doNext(ctx, working context.Context) bool {
	ids, err := p.Queue.store.Jobs(ctx)
	p.complain(ctx, err)
	for _, id := range ids {
		if ctx.Err() != nil {
			return false
		}
		if _, taken := p.inProgress.LoadOrStore(id, true); taken {
			continue
		}
		err := p.Queue.Do(working, id)
		p.inProgress.Delete(id)
		switch {
		case errors.Is(err, ErrClaimed):
		case errors.Is(err, ErrRequeued):
			p.Log.Info("run put back", "id", id)
		case err != nil:
			p.complain(ctx, err)
		default:
			if row, err := p.Queue.store.Row(context.WithoutCancel(ctx), id); err == nil {
				p.Log.Info("run ended", "id", id, "status", row.Status, "ms", row.DurationMS)
			}
			return true
		}
	}
	return false
}

func (p *Pool) complain(ctx context.Context, err error) {
	if err == nil || ctx.Err() != nil {
		return
	}
	p.Log.Error(err.Error())
	select {
	case <-time.After(pauseAfterError):
	case <-ctx.Done():
	}
}
