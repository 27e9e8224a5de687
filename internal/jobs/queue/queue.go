// Package queue does runs as jobs. A job lives in the store from the moment that it is accepted, so any
// process can ask after it, and any can do or recover it. A [Dispatcher] only decides where and when.
package queue

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/store"
	"github.com/errand/errand/internal/store/apps"
)

// Errors to match with errors.Is, besides engine.ErrUsage.
var (
	ErrFull     = store.ErrQueueFull
	ErrNotFound = store.ErrNoSuchRun
	// ErrConflict says that a run is in no state for what was asked.
	ErrConflict = errors.New("conflict")
)

// Defaults.
const (
	DefaultLength        = 1000
	DefaultAnswerTimeout = 10 * time.Minute
	DefaultTimeout       = 30 * time.Minute
)

// Dispatcher is told of each job that is accepted, and sees to it that [Queue.Do] is called for it.
type Dispatcher interface {
	Dispatch(ctx context.Context, id string) error
}

// Options shape a queue. The zero value of each is its default.
type Options struct {
	// Access is what runs may use of this machine, and is always confined.
	Access planner.Access
	// Length is how many runs may wait, and AnswerTimeout how long a run waits for an answer.
	Length        int
	AnswerTimeout time.Duration
	// Frames carries live pictures. Default: within this process.
	Frames Frames
	// Dispatcher is not needed with a [Pool].
	Dispatcher Dispatcher
}

// Queue accepts runs, and tells of them. It is safe for concurrent use.
type Queue struct {
	Options
	client   *engine.Client
	store    *store.Store
	notifier notifier
}

// New returns the queue of a client's store.
func New(client *engine.Client, options Options) *Queue {
	options.Length, options.AnswerTimeout = cmp.Or(options.Length, DefaultLength), cmp.Or(options.AnswerTimeout, DefaultAnswerTimeout)
	options.Access.Confined = true
	if options.Frames == nil {
		options.Frames = new(localFrames)
	}
	return &Queue{Options: options, client: client, store: client.Store()}
}

// Submit checks a request and queues it. With a key that was given before, it returns the run of that time instead.
func (q *Queue) Submit(ctx context.Context, request Request, key string) (Run, error) {
	id, err := q.submit(ctx, request, store.Submission{Key: key}, q.Length)
	if err != nil {
		return Run{}, err
	}
	return q.Get(ctx, id)
}

// SubmitFiring queues a schedule's run for one of its times, or else gives store.ErrOvertaken.
// A schedule has one run at most in the queue, so a full one takes it too.
func (q *Queue) SubmitFiring(ctx context.Context, request Request, firing store.Firing) (id string, err error) {
	return q.submit(ctx, request, store.Submission{Firing: &firing}, math.MaxInt)
}

func (q *Queue) submit(ctx context.Context, request Request, submission store.Submission, length int) (id string, err error) {
	if id, err = q.accept(ctx, request, submission, length); err != nil {
		return "", err
	}
	q.notifier.notify(anyJob)
	if q.Dispatcher != nil {
		err = q.Dispatcher.Dispatch(ctx, id)
	}
	return id, err
}

func (q *Queue) accept(ctx context.Context, request Request, submission store.Submission, length int) (id string, err error) {
	key := submission.Key
	plain, err := json.Marshal(envelope{envelopeVersion, request})
	if err != nil {
		return "", mistake("the schema is no JSON: %v; give a JSON Schema", err)
	}
	digest := sha256.Sum256(plain)
	if id, err := q.submittedAs(ctx, key, digest[:]); id != "" || err != nil {
		return id, err
	}
	// A refusal should not have to wait for the task to be read.
	if waiting, _, err := q.store.CountJobs(ctx); err != nil || waiting >= length {
		return "", cmp.Or(err, q.full())
	}
	if request, err = q.withSavedFlow(ctx, request); err != nil {
		return "", err
	}
	plain, _ = json.Marshal(envelope{envelopeVersion, request}) // it has been encoded once
	task, err := q.Preview(ctx, request)
	if err != nil {
		return "", err
	}
	job := store.Job{ID: store.NewID(), Site: apps.Host(task.URL)}
	submission.Options, submission.Flow = request.options(), request.SavedFlow
	// A bare digest would let a password in the request be guessed at.
	if job.Request, err = q.client.Keys().Seal("request "+job.ID, plain); err == nil && key != "" {
		submission.Digest, err = q.client.Keys().Seal("submission "+job.ID, digest[:])
	}
	if err == nil {
		err = q.store.Enqueue(ctx, job, submission, task, length)
	}
	switch {
	case errors.Is(err, store.ErrKeyTaken):
		return q.submittedAs(ctx, key, digest[:])
	case errors.Is(err, ErrFull):
		return "", q.full()
	}
	return job.ID, err
}

// Preview checks a request as Submit does, and returns its task without secrets.
func (q *Queue) Preview(ctx context.Context, request Request) (journal.Task, error) {
	request, err := q.withSavedFlow(ctx, request)
	if err != nil {
		return journal.Task{}, err
	}
	read, err := q.read(request)
	if err != nil {
		return journal.Task{}, err
	}
	return q.client.Preview(ctx, read)
}

func (q *Queue) full() error {
	return fmt.Errorf("%w: it holds %d runs; send this one again later, or raise --queue", ErrFull, q.Length)
}

// submittedAs returns the run that was queued with a key, or "".
func (q *Queue) submittedAs(ctx context.Context, key string, digest []byte) (string, error) {
	if key == "" {
		return "", nil
	}
	earlier, err := q.store.Submitted(ctx, "", key)
	if err != nil || earlier.ID == "" {
		return "", err
	}
	theirs, err := q.client.Keys().Open("submission "+earlier.ID, earlier.Digest)
	if err != nil {
		return "", fmt.Errorf("could not compare the request with that of run %s: %w", earlier.ID, err)
	}
	if !bytes.Equal(digest, theirs) {
		return "", conflict("the Idempotency-Key was used for run %s, whose request was different; give each request a key of its own", earlier.ID)
	}
	return earlier.ID, nil
}

// refusal is a sentence that matches its kind without repeating it.
type refusal struct {
	kind error
	text string
}

func (r refusal) Error() string { return r.text }
func (r refusal) Unwrap() error { return r.kind }

func mistake(format string, values ...any) error {
	return refusal{engine.ErrUsage, fmt.Sprintf(format, values...)}
}

func conflict(format string, values ...any) error {
	return refusal{ErrConflict, fmt.Sprintf(format, values...)}
}
