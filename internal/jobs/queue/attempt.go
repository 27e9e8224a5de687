package queue

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/errand/errand"
	"github.com/errand/errand/internal/core/run"
	"github.com/errand/errand/internal/hatch"
	"github.com/errand/errand/internal/store"
)

// attempt starts a job that waits.
func (q *Queue) attempt(stopping context.Context, id string) (ended bool, err error) {
	ctx := context.WithoutCancel(stopping)
	job, err := q.store.Job(ctx, id)
	if err == nil {
		job, err = q.store.Take(ctx, job)
	}
	if err != nil {
		return false, err
	}
	if job.Cancel {
		return q.end(ctx, job, &cancelledUnbegun)
	}
	running, interrupt := context.WithCancelCause(ctx)
	defer interrupt(nil)
	defer context.AfterFunc(stopping, func() { interrupt(run.ErrInterrupted) })()
	go q.heed(running, job, interrupt)

	result, browserDied, err := q.perform(running, job)
	switch {
	case result.Status == run.Succeeded:
	case errors.Is(context.Cause(running), run.ErrInterrupted):
		return q.breakOff(ctx, job, run.ErrInterrupted.Error())
	case browserDied:
		return q.breakOff(ctx, job, crashed)
	case err != nil && errors.Is(context.Cause(running), errCancelled):
		return q.end(ctx, job, &cancelledUnbegun)
	case err != nil:
		return q.end(ctx, job, &run.Event{Kind: run.Finished, Status: run.Failed, Text: *result.Error})
	}
	return q.conclude(ctx, job, result)
}

// conclude ends a job whose run has. A journal lacks its end if the disk was full just then.
func (q *Queue) conclude(ctx context.Context, job store.Job, result errand.Result) (ended bool, err error) {
	events, err := q.store.Events(ctx, job.ID)
	if err != nil {
		return false, err
	}
	if run.Summarize(events).Status == result.Status {
		return q.end(ctx, job, q.unanswered(events))
	}
	end := run.Event{Kind: run.Finished, Status: result.Status, Uncertain: result.Uncertain}
	if result.Error != nil {
		end.Text = *result.Error
	}
	return q.end(ctx, job, &end)
}

// unanswered returns the end of a run that gave up waiting, and otherwise nil. The run's own advice is for someone at a terminal.
func (q *Queue) unanswered(events []run.Event) *run.Event {
	var asked *run.Question
	var end run.Event
	for _, e := range events {
		switch e.Kind {
		case run.Asked, run.Told:
			asked = e.Question
		case run.Finished:
			end = e
		}
	}
	if asked == nil || end.Status != run.NeedsInput {
		return nil
	}
	instead := "put the answer in the task"
	if asked.Approval {
		instead = `approve in advance with "yes": true`
	}
	end.Text = fmt.Sprintf("the run asked %q, and no answer came within %s; run it again and answer in the dashboard or at /api/runs/{id}/answer, or %s", asked.Text, q.Patience, instead)
	if end.Uncertain {
		end.Text += "\nThe run has sent changes, so look at the site before you run it again."
	}
	return &end
}

// perform is host.Host.Attempt for a job. With an error, the result has the same without secrets.
func (q *Queue) perform(ctx context.Context, job store.Job) (result errand.Result, browserDied bool, err error) {
	sealed, err := q.unseal(job)
	var request errand.Request
	if err == nil {
		request, err = q.read(sealed)
	}
	if err != nil {
		return run.Refusal(err.Error()), false, err
	}
	limit := sealed.timeout()
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("it took longer than its timeout of %s; allow more time", limit))
	defer cancel()
	var asked atomic.Int64
	request.OnEvent = func(e errand.Event) {
		if e.Kind == run.Asked {
			asked.Store(int64(e.Seq))
		}
		q.bells.ring(job.ID)
	}
	request.Ask = func(ctx context.Context, _ errand.Question) (string, error) {
		return q.awaitAnswer(ctx, job.ID, int(asked.Load()))
	}
	return q.host.Attempt(ctx, request, hatch.Attempt{
		Job: job, Occasion: sealed.Occasion, Meanings: sealed.Meanings, Patience: q.Patience,
		Offer: func(ctx context.Context, film Film) { q.Frames.Offer(ctx, job.ID, film) },
	})
}

var errCancelled = refusal{context.Canceled, "the run was cancelled"}

// heed interrupts an attempt once it is to be cancelled, or is no longer the latest.
func (q *Queue) heed(ctx context.Context, job store.Job, interrupt context.CancelCauseFunc) {
	_ = q.bells.until(ctx, job.ID, func() (bool, error) {
		switch now, err := q.store.Job(ctx, job.ID); {
		case errors.Is(err, store.ErrNoJob), err == nil && now.Attempt != job.Attempt:
			interrupt(store.ErrFenced)
		case err == nil && now.Cancel:
			interrupt(errCancelled)
		}
		return ctx.Err() != nil, nil
	})
}
