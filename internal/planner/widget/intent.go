package widget

import (
	"context"
	"strconv"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/planner"
)

// Set gives the field the value, by typing, choosing, checking or sliding.
func Set(ctx context.Context, executor planner.Executor, field *page.Element, value string) error {
	return withIntent(ctx, executor, journal.FieldIntent{Verb: step.Set, Field: field, Value: value}, set)
}

// Type is Set, except that in a field which suggests values it only types, and leaves the choice to a later step.
func Type(ctx context.Context, executor planner.Executor, field *page.Element, value string) error {
	value, err := optionSentAs(field, value)
	if err != nil {
		return err
	}
	return withIntent(ctx, executor, journal.FieldIntent{Verb: step.Enter, Field: field, Value: value}, enter)
}

// Choose picks a value from a list, dropdown, autocomplete or radio group. "Red and Blue" picks both, unless that is one option.
func Choose(ctx context.Context, executor planner.Executor, field *page.Element, value string) error {
	return withIntent(ctx, executor, journal.FieldIntent{Verb: step.Pick, Field: field, Value: value}, pick)
}

// Unchoose takes a value out of a field that holds several.
func Unchoose(ctx context.Context, executor planner.Executor, field *page.Element, value string) error {
	return withIntent(ctx, executor, journal.FieldIntent{Verb: step.Unset, Field: field, Value: value}, unset)
}

// Holds records that a field has the value that Set would give it.
func Holds(ctx context.Context, executor planner.Executor, field *page.Element, value string) error {
	return Already(ctx, intentExecutor{executor, &journal.FieldIntent{Verb: step.Set, Field: field, Value: value, Reached: true}}, field, strconv.Quote(value))
}

// withIntent marks each action with its intent, so that a plan can keep that, and not the clicks that it took today.
func withIntent(ctx context.Context, executor planner.Executor, intent journal.FieldIntent, how setter) error {
	err := how(ctx, intentExecutor{executor, &intent}, intent.Field, intent.Value)
	intent.Reached = err == nil
	return err
}

type intentExecutor struct {
	planner.Executor
	intent *journal.FieldIntent
}

func (a intentExecutor) Act(ctx context.Context, decide func(*page.Snapshot) (journal.Action, error)) error {
	return a.Executor.Act(ctx, func(s *page.Snapshot) (journal.Action, error) {
		action, err := decide(s)
		action.FieldIntent = a.intent
		return action, err
	})
}
