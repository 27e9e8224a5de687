package queue

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/export"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/store"
)

// Run is how a run stands, whether it was queued or made by a command.
type Run struct {
	journal.Result
	Task        string    `json:"task"`
	Title       string    `json:"title" doc:"The task with its values put in"`
	App         string    `json:"app"`
	URL         string    `json:"url"`
	Started     time.Time `json:"started" doc:"When it was accepted"`
	Recorded    bool      `json:"recorded"`
	Rehearsal   bool      `json:"rehearsal"`
	Cancellable bool      `json:"cancellable" doc:"It came through the queue, and has not ended"`
	Cancelling  bool      `json:"cancelling" doc:"It has been told to stop, and has yet to"`
	Position    int       `json:"position,omitempty" doc:"Its place while it is queued; 1 is next"`
	Question    *Pending  `json:"question" doc:"What it waits for, or null"`
}

// Pending is a question that has yet to be answered.
type Pending struct {
	Seq int `json:"seq"`
	journal.Question
	Deadline time.Time `json:"deadline"`
}

// Get returns a run. Its status is final only once all of it can be read.
func (q *Queue) Get(ctx context.Context, id string) (Run, error) {
	row, err := q.store.Row(ctx, id)
	if err != nil {
		return Run{}, err
	}
	events, err := q.store.Events(ctx, id)
	if err != nil {
		return Run{}, err
	}
	if !row.Status.Ended() {
		events = slices.DeleteFunc(events, isEnd)
	}
	t := journal.TaskOf(events)
	r := Run{
		Result: journal.Summarize(events), Task: t.Query, Title: task.FillFrom(t.Query, row.Vars), App: t.App, URL: t.URL,
		Started: row.Started, Recorded: row.Recorded, Rehearsal: t.Rehearsal || row.Rehearsal,
	}
	r.ID, r.Status, r.Dataset, r.Guide = id, row.Status, row.Dataset, export.GuideIn(row.Dataset, id)
	if r.Status.Ended() {
		return r, nil
	}
	job, err := q.store.Job(ctx, id)
	switch {
	case errors.Is(err, store.ErrNoJob): // a command does it, and asks at its terminal
		return r, nil
	case err != nil:
		return r, err
	case r.Status == journal.Queued:
		r.Position, err = q.store.Position(ctx, id)
	default:
		r.Question = q.pending(job, journal.OpenQuestion(events))
	}
	r.Cancellable, r.Cancelling = true, job.Cancel
	return r, err
}

func isEnd(e journal.Event) bool { return e.Kind == journal.Finished }

func (q *Queue) pending(job store.Job, asked *journal.Event) *Pending {
	if asked == nil || asked.Question == nil || job.Answered >= asked.Seq {
		return nil
	}
	return &Pending{Seq: asked.Seq, Question: *asked.Question, Deadline: cmp.Or(asked.Deadline, asked.Time.Add(q.AnswerTimeout))}
}

// Wait returns a run once it has ended, or asks something.
func (q *Queue) Wait(ctx context.Context, id string) (r Run, err error) {
	err = q.notifier.until(ctx, id, func() (bool, error) {
		r, err = q.Get(ctx, id)
		return r.Status.Ended() || r.Question != nil, err
	})
	return r, err
}

// WaitPast returns once a run no longer waits at the question with this seq.
func (q *Queue) WaitPast(ctx context.Context, id string, seq int) error {
	return q.notifier.until(ctx, id, func() (bool, error) {
		r, err := q.Get(ctx, id)
		return r.Question == nil || r.Question.Seq != seq, err
	})
}

// Ended returns a run's row if the run has ended, and otherwise an ErrConflict.
func (q *Queue) Ended(ctx context.Context, id string) (store.Row, error) {
	row, err := q.store.Row(ctx, id)
	if err == nil && !row.Status.Ended() {
		err = conflict("run %s is still %s; ask again when it has ended", id, row.Status)
	}
	return row, err
}

// Journal returns a run's events after a seq. Finished comes once, last, and only when the run has ended.
func (q *Queue) Journal(ctx context.Context, id string, after int) (entries []store.JournalEntry, ended bool, err error) {
	row, err := q.store.Row(ctx, id)
	if err != nil {
		return nil, false, err
	}
	if entries, err = q.store.Entries(ctx, id, after); err != nil {
		return nil, false, err
	}
	ends := func(e store.JournalEntry) bool { return isEnd(e.Event) }
	if !row.Status.Ended() {
		// This one may yet be overruled, or the run be started again.
		if first := slices.IndexFunc(entries, ends); first >= 0 {
			entries = entries[:first]
		}
		return entries, false, nil
	}
	// A run that was killed has its end only here.
	events, err := q.store.Events(ctx, id)
	entries = slices.DeleteFunc(entries, ends)
	for _, end := range slices.Backward(events) {
		if !isEnd(end) {
			continue
		}
		if last := events[len(events)-1].Seq; end.Seq != last || last == 0 {
			end.Seq = last + 1
		}
		if end.Seq > after {
			entries = append(entries, store.JournalEntry{Event: end})
		}
		break
	}
	return entries, true, err
}

// Follow gives see each event after a seq, as it happens, until the run has ended.
func (q *Queue) Follow(ctx context.Context, id string, after int, see func(store.JournalEntry) error) error {
	return q.notifier.until(ctx, id, func() (bool, error) {
		entries, ended, err := q.Journal(ctx, id, after)
		for i := 0; i < len(entries) && err == nil; i++ {
			after, err = entries[i].Seq, see(entries[i])
		}
		return ended, err
	})
}

// Watch gives see the live picture of a run, as JPEGs, until the run has ended. A nil one withdraws the picture.
func (q *Queue) Watch(ctx context.Context, id string, see func(jpeg []byte) error) error {
	watching, stop := context.WithCancel(ctx)
	defer stop()
	watched := make(chan struct{})
	go func() {
		defer close(watched)
		_ = q.Frames.Watch(watching, id, see) // a viewer without frames still learns of the end
	}()
	err := q.notifier.until(ctx, id, func() (bool, error) {
		row, err := q.store.Row(ctx, id)
		return row.Status.Ended(), err
	})
	stop()
	<-watched
	return err
}
