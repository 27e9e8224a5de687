package engine

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/export"
	"github.com/errand/errand/internal/store"
)

// Attempt is one try at a job of the queue.
type Attempt struct {
	Job store.Job
	// AnswerTimeout is how long the run waits for the user to answer a question.
	AnswerTimeout time.Duration
	// Offer makes the run's screencast available to viewers, and returns when its context ends. A nil frame is the last.
	Offer func(ctx context.Context, screencast func(ctx context.Context, send func(jpeg []byte)))
}

// Preview makes the checks that come before a run, short of asking a model, and returns its task without secrets.
func (c *Client) Preview(ctx context.Context, request Request) (task journal.Task, err error) {
	s := c.NewSession()
	j, err := c.prepare(request, nil)
	err = usage(cmp.Or(err, s.registerSecrets(&j)))
	// A model is asked where to start only when the run begins.
	if err == nil && (!j.noStart || c.model == nil) {
		if err = s.attachModel(ctx, &j); err == nil {
			err = s.installGuard(&j)
		}
	}
	if errors.Is(err, ErrUsage) {
		return task, redacted{err, s.redactor.Redact(err.Error())}
	} else if err != nil {
		return task, err
	}
	err = journal.NewJournal(s.redactor, func(clean journal.Event) error {
		task = *clean.Task
		return nil
	}).Add(journal.Event{Kind: journal.Started, Task: j.started()})
	return task, err
}

// Attempt is [Client.Run] under the id of a job. It also reports whether the browser died under the run.
func (c *Client) Attempt(ctx context.Context, request Request, attempt Attempt) (result journal.Result, crashed bool, err error) {
	c.recycleIfOver(ctx, recycleLimit)
	defer c.closeRecycled()
	s := c.NewSession()
	defer func() { _ = s.Close() }()
	request.attempt = &attempt
	result, err = s.Run(ctx, request)
	return result, result.Status != journal.Succeeded && s.crashed(ctx), err
}

// WarmUp starts the browser, so that the first run need not wait for it.
func (c *Client) WarmUp(ctx context.Context) error {
	_, err := c.liveBrowser(ctx)
	return err
}

// Ready is WarmUp, and also checks the rest of what a run needs of this machine.
func (c *Client) Ready(ctx context.Context) error {
	if err := export.CheckRoot(c.settings.Dataset); err != nil {
		return usage(err)
	}
	return c.WarmUp(ctx)
}

func (c *Client) beginWriter(ctx context.Context, attempt *Attempt) (*store.Writer, error) {
	if attempt == nil {
		return c.store.Begin(ctx)
	}
	return c.store.Continue(ctx, attempt.Job)
}

// prelude tells why a job has been started again.
func (a *Attempt) prelude() []journal.Event {
	if a == nil || a.Job.Setback == "" {
		return nil
	}
	return []journal.Event{{Kind: journal.Noted, Text: "started again: " + a.Job.Setback + " before the run had changed anything"}}
}

// is reports whether a run is the attempt's own, and so no rival of it.
func (a *Attempt) is(id string) bool { return a != nil && a.Job.ID == id }

func (s *Session) crashed(ctx context.Context) bool { return s.browser != nil && s.browser.Gone(ctx) }

// interrupted reports whether an attempt broke off, and so may be made again, or has lost its run. It must then leave no dataset and no sign-in.
func (s *Session) interrupted(ctx context.Context, j job, record *record) bool {
	cause := context.Cause(ctx)
	return record.reassigned(ctx) || j.request.attempt != nil && record.status() != journal.Succeeded &&
		(errors.Is(cause, journal.ErrInterrupted) || errors.Is(cause, store.ErrFenced) || s.crashed(ctx))
}

// offerScreencast lets people watch the open window until stop is called. Frames cannot be masked, so they end once the run has a secret.
func (s *Session) offerScreencast(ctx context.Context, attempt *Attempt) (stop func()) {
	if attempt == nil || attempt.Offer == nil {
		return func() {}
	}
	ctx, cancel := context.WithCancel(ctx)
	open, done := s.window, make(chan struct{})
	go func() {
		defer close(done)
		attempt.Offer(ctx, func(ctx context.Context, send func([]byte)) {
			ctx, hide := context.WithCancel(ctx)
			defer hide()
			open.Screencast(ctx, func(frame []byte) {
				if len(s.redactor.Secrets()) > 0 {
					frame = nil
					hide()
				}
				send(frame)
			})
		})
	}()
	return func() {
		cancel()
		<-done
	}
}
