package queue

import (
	"context"
	"errors"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/export"
	"github.com/errand/errand/internal/store"
)

// Cancel ends a run that waits at once, and one that has begun as soon as whoever does it has heard.
func (q *Queue) Cancel(ctx context.Context, id string) error {
	defer q.notifier.notify(id)
	if err := q.store.RequestCancel(ctx, id); err != nil {
		return err
	}
	err := q.Withdraw(ctx, id)
	if errors.Is(err, store.ErrNoJob) {
		return q.refuseCancel(ctx, id)
	}
	return err
}

// Withdraw cancels a run only if it still waits.
func (q *Queue) Withdraw(ctx context.Context, id string) error {
	job, err := q.store.Job(ctx, id)
	if err == nil && job.Waiting {
		_, err = q.end(ctx, job, &cancelledUnbegun)
	}
	if errors.Is(err, store.ErrFenced) {
		return nil // it has just been taken
	}
	return err
}

var cancelledUnbegun = journal.Event{Kind: journal.Finished, Status: journal.Cancelled, Text: "the run was cancelled before its first step"}

func (q *Queue) refuseCancel(ctx context.Context, id string) error {
	switch row, err := q.store.Row(ctx, id); {
	case err != nil || row.Status == journal.Cancelled:
		return err
	case row.Status.Ended():
		return conflict("run %s has ended already, with the status %s, so there is nothing to cancel", id, row.Status)
	}
	return conflict("run %s was not queued, but started by a command; stop it there", id)
}

// Answer answers the question that a run waits at. A seq other than 0 makes sure that it is the question meant.
func (q *Queue) Answer(ctx context.Context, id string, seq int, answer string) error {
	r, err := q.Get(ctx, id)
	switch {
	case err != nil:
		return err
	case r.Question == nil:
		return conflict(`run %s is %s, and waits for no answer; answer while its "question" is set`, id, r.Status)
	case seq != 0 && seq != r.Question.Seq:
		return conflict("run %s has gone on to question %d; read that one before you answer", id, r.Question.Seq)
	case strings.TrimSpace(answer) == "":
		return mistake("the answer is empty; give one, or cancel the run")
	}
	sealed, err := q.client.Keys().Seal("answer "+id, []byte(answer))
	if err != nil {
		return err
	}
	first, err := q.store.SetAnswer(ctx, id, r.Question.Seq, sealed)
	if err == nil && !first {
		return conflict("the question of run %s has just been answered by someone else; look at the run again", id)
	}
	q.notifier.notify(id)
	return err
}

// awaitAnswer waits for the answer to the question that the journal has at a seq.
func (q *Queue) awaitAnswer(ctx context.Context, id string, seq int) (string, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, q.AnswerTimeout, errors.New("no answer came within "+q.AnswerTimeout.String()))
	defer cancel()
	var job store.Job
	err := q.notifier.until(ctx, id, func() (answered bool, err error) {
		// A store that is out of reach may be back before the time is up.
		job, err = q.store.Job(ctx, id)
		return err == nil && job.Answered == seq, nil
	})
	if err != nil {
		return "", err
	}
	answer, err := q.client.Keys().Open("answer "+id, job.Answer)
	return string(answer), err
}

// Remove deletes a run that waits or has ended, and if asked its files in the dataset too.
func (q *Queue) Remove(ctx context.Context, id string, withDataset bool) error {
	defer q.notifier.notify(id)
	row, err := q.store.Row(ctx, id)
	// The dataset goes first, as only the run says where it is.
	if err == nil && withDataset && row.Status.Ended() && row.DatasetPath != "" {
		err = export.Remove(row.DatasetPath, id)
	}
	if err == nil {
		_, err = q.store.Remove(ctx, id)
	}
	if errors.Is(err, store.ErrRunning) {
		return conflict("run %s is still running; cancel it first", id)
	}
	return err
}
