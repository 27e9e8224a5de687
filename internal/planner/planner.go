// Package planner is the contract between those who decide what to do and the agent that does it.
package planner

import (
	"context"
	"time"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/run"
)

// Planner decides how to do steps. It answers only when it is sure.
type Planner interface {
	Source() run.Source
	// Plan is called for every step, in order, before the first action. An error declines the step.
	// A goal is a step whose words are not to be taken literally.
	Plan(step string, goal bool) (Plan, error)
}

// Plan does one step.
type Plan func(context.Context, Stage) error

// Patience is how long an element is waited for.
const Patience = 5 * time.Second

// Stage is the page as a plan may use it. Whatever goes through it is guarded, checked and journaled.
type Stage interface {
	// Page is the latest snapshot.
	Page() *page.Snapshot
	// Await gives new snapshots to test until it passes or patience runs out. An Unmet or an error of
	// package match asks for another; for a *match.Missing the agent also searches lists that scroll.
	Await(ctx context.Context, patience time.Duration, test func(*page.Snapshot) error) error
	// Act awaits a decision and carries it out. It returns nil only if the checks prove that the action took.
	Act(ctx context.Context, decide func(*page.Snapshot) (run.Action, error)) error
	// Last is the latest action that was carried out, and is zero before the first.
	Last() Deed
	// Current returns a text as it would be typed now, with a TOTP code for its stand-in. Act does so by itself.
	Current(ctx context.Context, text string) (string, error)
	// Answer adds to the run's answer.
	Answer(text string)
	// File returns the full path of a file that a step names for uploading.
	File(name string) (string, error)
}

// Unmet says that the page is not as it should be, and may yet become so.
type Unmet string

func (u Unmet) Error() string { return string(u) }

// Do carries out an action that is already decided, on an element of the current page or on none.
func Do(ctx context.Context, stage Stage, action run.Action, target *page.Element) error {
	document := stage.Page().Document
	return stage.Act(ctx, func(s *page.Snapshot) (run.Action, error) {
		if target == nil {
			return action, nil
		}
		now := s.Successor(target)
		if now == nil || s.Document != document {
			return action, Unmet(target.String() + " left the page before it could be used")
		}
		action.Element = now.Number
		return action, nil
	})
}
