package queue

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine"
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
	defer context.AfterFunc(stopping, func() { interrupt(journal.ErrInterrupted) })()
	go q.watchSignals(running, job, interrupt)

	result, browserDied, err := q.perform(running, job)
	switch {
	case result.Status == journal.Succeeded:
	case errors.Is(context.Cause(running), journal.ErrInterrupted):
		return q.breakOff(ctx, job, journal.ErrInterrupted.Error())
	case browserDied:
		return q.breakOff(ctx, job, crashed)
	case err != nil && errors.Is(context.Cause(running), errCancelled):
		return q.end(ctx, job, &cancelledUnbegun)
	case err != nil:
		return q.end(ctx, job, &journal.Event{Kind: journal.Finished, Status: journal.Failed, Text: *result.Error})
	}
	return q.conclude(ctx, job, result)
}

// conclude ends a job whose run has. A journal lacks its end if the disk was full just then.
func (q *Queue) conclude(ctx context.Context, job store.Job, result journal.Result) (ended bool, err error) {
	events, err := q.store.Events(ctx, job.ID)
	if err != nil {
		return false, err
	}
	if journal.Summarize(events).Status == result.Status {
		return q.end(ctx, job, q.unanswered(events))
	}
	end := journal.Event{Kind: journal.Finished, Status: result.Status, Uncertain: result.Uncertain}
	if result.Error != nil {
		end.Text = *result.Error
	}
	return q.end(ctx, job, &end)
}

// unanswered returns the end of a run that gave up waiting, and otherwise nil. The run's own advice is for someone at a terminal.
func (q *Queue) unanswered(events []journal.Event) *journal.Event {
	var asked *journal.Question
	var end journal.Event
	for _, e := range events {
		switch e.Kind {
		case journal.Asked, journal.UserReplied:
			asked = e.Question
		case journal.Finished:
			end = e
		}
	}
	if asked == nil || end.Status != journal.NeedsInput {
		return nil
	}
	instead := "put the answer in the task"
	if asked.Approval {
		instead = `approve in advance with "yes": true`
	}
	end.Text = fmt.Sprintf("the run asked %q, and no answer came within %s; run it again and answer in the dashboard or at /api/runs/{id}/answer, or %s", asked.Text, q.AnswerTimeout, instead)
	if end.Uncertain {
		end.Text += "\nThe run has sent changes, so look at the site before you run it again."
	}
	return &end
}

// perform is [engine.Client.Attempt] for a job. With an error, the result has the same without secrets.
func (q *Queue) perform(ctx context.Context, job store.Job) (result journal.Result, browserDied bool, err error) {
	sealed, err := q.unseal(job)
	var request engine.Request
	if err == nil {
		request, err = q.read(sealed)
	}
	if err != nil {
		return journal.Refusal(err.Error()), false, err
	}
	limit := sealed.timeout()
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("it took longer than its timeout of %s; allow more time", limit))
	defer cancel()
	var asked atomic.Int64
	request.OnEvent = func(e journal.Event) {
		if e.Kind == journal.Asked {
			asked.Store(int64(e.Seq))
		}
		q.notifier.notify(job.ID)
	}
	request.Ask = func(ctx context.Context, _ journal.Question) (string, error) {
		return q.awaitAnswer(ctx, job.ID, int(asked.Load()))
	}
	request.RowKey, request.Meanings = sealed.RowKey, sealed.Meanings
	return q.client.Attempt(ctx, request, engine.Attempt{
		Job: job, AnswerTimeout: q.AnswerTimeout,
		Offer: func(ctx context.Context, screencast Screencast) { q.Frames.Offer(ctx, job.ID, screencast) },
	})
}

var errCancelled = refusal{context.Canceled, "the run was cancelled"}

// watchSignals interrupts an attempt once it is to be cancelled, or is no longer the latest.
func (q *Queue) watchSignals(ctx context.Context, job store.Job, interrupt context.CancelCauseFunc) {
	_ = q.notifier.until(ctx, job.ID, func() (bool, error) {
		switch now, err := q.store.Job(ctx, job.ID); {
		case errors.Is(err, store.ErrNoJob), err == nil && now.Attempt != job.Attempt:
			interrupt(store.ErrFenced)
		case err == nil && now.Cancel:
			interrupt(errCancelled)
		}
		return ctx.Err() != nil, nil
	})
}
