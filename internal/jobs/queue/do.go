package queue

import (
	"context"
	"errors"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/store"
)

// Errors of Do, after which the job is still there.
var (
	ErrClaimed  = store.ErrClaimed
	ErrRequeued = errors.New("the run had changed nothing, and waits to be started again")
)

// A run that keeps breaking off may be what breaks things. Recovering it takes an attempt too, so this is at least five starts.
const maxAttempts = 9

// Why a run broke off.
const (
	killed  = "errand was killed"
	silent  = "its worker died or stopped answering"
	crashed = "the browser crashed"
)

// Do sees a job to its end: it starts one that waits, and first recovers one that broke off. It returns nil once the run
// has ended, and ErrClaimed while a living process has it. Ending the context says that this process is stopping,
// and gives ErrRequeued unless the run may have changed something.
func (q *Queue) Do(ctx context.Context, id string) error {
	release, err := q.store.ClaimJob(id)
	if err != nil {
		return err
	}
	defer release()
	for {
		ended, err := q.recoverJob(ctx, id)
		if err == nil && !ended && ctx.Err() == nil {
			ended, err = q.attempt(ctx, id)
		}
		switch {
		case ended, errors.Is(err, store.ErrNoJob):
			return nil
		case errors.Is(err, store.ErrFenced):
			return q.lost(ctx, id)
		case err != nil:
			return err
		case ctx.Err() != nil:
			return ErrRequeued
		}
	}
}

// lost says what became of a job that someone else has ended or taken.
func (q *Queue) lost(ctx context.Context, id string) error {
	if _, err := q.store.Job(context.WithoutCancel(ctx), id); errors.Is(err, store.ErrNoJob) {
		return nil
	}
	return ErrClaimed
}

// Recover is the first half of Do, and needs no browser: it ends a run that broke off, or has it wait again.
func (q *Queue) Recover(ctx context.Context, id string) (ended bool, err error) {
	release, err := q.store.ClaimJob(id)
	if err != nil {
		return false, err
	}
	defer release()
	return q.recoverJob(ctx, id)
}

func (q *Queue) recoverJob(ctx context.Context, id string) (ended bool, err error) {
	ctx = context.WithoutCancel(ctx)
	job, err := q.store.Job(ctx, id)
	if errors.Is(err, store.ErrNoJob) {
		return true, nil
	}
	if err != nil || job.Waiting {
		return false, err
	}
	// The fence comes before the reading: whoever had the job may only be frozen.
	if job, err = q.store.Take(ctx, job); err != nil {
		return false, err
	}
	events, err := q.store.Events(ctx, id)
	if err != nil {
		return false, err
	}
	switch status := journal.Summarize(events).Status; {
	case status == journal.Cancelled && !job.Cancel:
		// Nobody cancelled it: its process was stopping, and was killed before it could put the run back.
		return q.breakOff(ctx, job, journal.ErrInterrupted.Error())
	case status.Ended():
		return q.end(ctx, job, nil)
	case q.store.Deployment() != nil:
		return q.breakOff(ctx, job, silent)
	}
	return q.breakOff(ctx, job, killed)
}

// breakOff puts a run back if its journal shows that it changed nothing, and otherwise ends it.
func (q *Queue) breakOff(ctx context.Context, job store.Job, cause string) (ended bool, err error) {
	events, err := q.store.Events(ctx, job.ID)
	if err != nil {
		return false, err
	}
	now, err := q.store.Job(ctx, job.ID)
	if err != nil {
		return false, err
	}
	// An attached browser keeps what a page has stored in it.
	trace := journal.PossibleChanges(events, q.client.Settings().CDPURL != "")
	switch {
	case now.Cancel:
		end := journal.Abandoned(events, "it was cancelled", trace)
		end.Status = journal.Cancelled
		return q.end(ctx, job, &end)
	case trace != "":
		return q.end(ctx, job, new(journal.Abandoned(events, cause, trace)))
	case job.Attempt >= maxAttempts:
		return q.end(ctx, job, new(journal.Abandoned(events, cause+", and it had broken off several times before; it changed nothing, so it can be run again", "")))
	}
	defer q.notifier.notify(anyJob)
	defer q.notifier.notify(job.ID)
	return false, q.store.PutBack(ctx, job, cause)
}

func (q *Queue) end(ctx context.Context, job store.Job, end *journal.Event) (ended bool, err error) {
	defer q.notifier.notify(job.ID)
	err = q.store.EndJob(ctx, job, end)
	return err == nil, err
}
