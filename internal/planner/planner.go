// Package planner is the contract between those who decide what to do and the agent that does it.
package planner

import (
	"context"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// Planner decides how to do steps. It answers only when it is sure.
type Planner interface {
	Source() journal.Source
	// Plan is called for every step, in order, before the first action. An error declines the step.
	// A goal is a step whose words are not to be taken literally.
	Plan(step string, goal bool) (Plan, error)
}

// Plan does one step.
type Plan func(context.Context, Executor) error

// Timeout is how long an element is waited for.
const Timeout = 5 * time.Second

// Executor is the page as a plan may use it. Whatever goes through it is guarded, checked and journaled.
type Executor interface {
	// Page is the latest snapshot.
	Page() *page.Snapshot
	// Match has Page, and the snapshots after it, say what these selectors match.
	Match(ctx context.Context, selectors []page.Selector) error
	// Await gives new snapshots to test until it passes or the timeout ends. A RetryableError or an error of
	// package locator asks for another; for a *locator.Missing the agent also searches lists that scroll,
	// and gives up early on a page that is idle.
	Await(ctx context.Context, timeout time.Duration, test func(*page.Snapshot) error) error
	// Act awaits a decision and carries it out. It returns nil only if the checks prove that the action took.
	Act(ctx context.Context, decide func(*page.Snapshot) (journal.Action, error)) error
	// Last is the latest action that was carried out, and is zero before the first.
	Last() ActionResult
	// Inspect lists what there is of a kind that is step.Matcher.IsInspected: in this run, on the page, or of one field.
	Inspect(ctx context.Context, what step.Matcher, field *page.Element) ([]string, error)
	// Reply is the answer to the latest request that a step sent, or nil.
	Reply() *journal.Reply
	// Hide keeps a secret that the run has come to know out of all that is written.
	Hide(secret string)
	// Current returns a text as it would be typed now, with a TOTP code for its stand-in. Act does so by itself.
	Current(ctx context.Context, text string) (string, error)
	// Answer adds to the run's answer.
	Answer(text string)
	// Downloads returns the events of the files that have arrived whole in this run, the oldest first.
	Downloads() []journal.Event
	// Record journals an event of the current step.
	Record(journal.Event)
	// Scroll moves an element, or the page for number 0, and reports whether it moved. Without a direction it brings the element into view.
	Scroll(ctx context.Context, number int, direction string) (bool, error)
	// File returns the full path of a file that a step names for uploading.
	File(name string) (string, error)
}

// RetryableError says that the page is not as it should be, and may yet become so.
type RetryableError string

func (u RetryableError) Error() string { return string(u) }

// ErrUnlessIdle, from a test, says that what it has found is to be believed only of a page that has come to rest. Await then succeeds.
const ErrUnlessIdle = RetryableError("the page is still at work")

// Retryable makes an error also match RetryableError. A test whose answer will change with time alone must return such a one.
func Retryable(err error) error { return retryable{err} }

type retryable struct{ error }

func (r retryable) Unwrap() []error { return []error{r.error, RetryableError("")} }

// Do carries out an action that is already decided, on an element of the current page or on none.
func Do(ctx context.Context, executor Executor, action journal.Action, target *page.Element) error {
	document := executor.Page().Document
	return executor.Act(ctx, func(s *page.Snapshot) (journal.Action, error) {
		if target == nil {
			return action, nil
		}
		now := s.Refind(target)
		if now == nil || s.Document != document {
			return action, RetryableError(target.String() + " left the page before it could be used")
		}
		action.Element = now.Number
		return action, nil
	})
}
