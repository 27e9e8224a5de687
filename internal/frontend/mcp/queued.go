package mcp

import (
	"context"
	"errors"
	"fmt"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/store"
)

var errLeftWaiting = errors.New("the question is left to the dashboard")

// Queued does jobs through a server's queue, where they are bounded and can be watched.
func Queued(q *queue.Queue) Runner {
	return func(ctx context.Context, job Job) (journal.Result, error) {
		r, err := q.Submit(ctx, queue.Request{Task: job.Task, Flow: job.Flow, Written: job.Written, Folder: job.Folder, URL: job.URL, Vars: job.Vars, Schema: job.Schema, ByAgent: true}, "")
		if err != nil {
			return journal.Result{}, err
		}
		id, question := r.ID, ""
		err = q.Follow(ctx, id, 0, func(e store.JournalEntry) error {
			if job.OnEvent(e.Event); e.Question == nil {
				return nil
			}
			question = e.Question.Text
			return answer(ctx, q, id, e.Event, job)
		})
		lasting := context.WithoutCancel(ctx)
		switch {
		case isStopping(ctx):
			if r, err = q.Get(lasting, id); err == nil && r.Status.Ended() {
				return r.Result, nil
			}
			return journal.Result{}, fmt.Errorf("this server is stopping, and run %s goes on without it, or once it is back; do not start it again, but look for it in the dashboard", id)
		case ctx.Err() != nil:
			_ = q.Cancel(lasting, id) // it may just have ended
			return journal.Result{}, fmt.Errorf("run %s was cancelled, and may have changed something: %w", id, context.Cause(ctx))
		case errors.Is(err, errLeftWaiting):
			r, err = q.Get(lasting, id)
			if !r.Status.Ended() {
				r.Status, r.Error = journal.NeedsInput, new(question+" The run waits for the user's answer in errand's dashboard, and then goes on by itself; do not start it again.")
			}
			return r.Result, err
		case err != nil:
			return journal.Result{}, fmt.Errorf("lost sight of run %s, which may go on; look for it in the dashboard: %w", id, err)
		}
		r, err = q.Get(ctx, id)
		return r.Result, err
	}
}

func answer(ctx context.Context, q *queue.Queue, id string, asked journal.Event, job Job) error {
	if job.Ask == nil {
		return errLeftWaiting
	}
	asking, withdraw := context.WithCancel(ctx)
	defer withdraw()
	go func() {
		if q.WaitPast(asking, id, asked.Seq) == nil {
			withdraw()
		}
	}()
	text, err := job.Ask(asking, *asked.Question)
	if asking.Err() != nil {
		return ctx.Err()
	}
	if err == nil {
		err = q.Answer(ctx, id, asked.Seq, text)
	}
	// A conflict means that someone has answered in the dashboard meanwhile.
	if err != nil && !errors.Is(err, queue.ErrConflict) {
		return errLeftWaiting
	}
	return nil
}
