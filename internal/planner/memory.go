package planner

import (
	"context"
	"errors"

	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
)

// Memory does steps as they worked before, and learns from a run that passes.
type Memory interface {
	// Covers returns nil if it can do a step that no planner could plan. It returns ErrNoPlan for one that it does not know.
	Covers(step string) error
	// Perform does a step by a remembered plan, or else by the one given. With neither it returns ErrNoPlan.
	Perform(ctx context.Context, executor GoalExecutor, goal Goal, otherwise Plan) error
	// Note takes note of the step that has just passed. Solved says that a Solver acted in it.
	Note(executor GoalExecutor, solved bool)
	// RedundantActions returns the numbers of those actions of a step that it could have done without.
	RedundantActions([]ActionResult) []int
	// Keep journals the plans of a run that has passed.
	Keep(GoalExecutor)
}

// Why a Memory leaves a step to the Solver.
var (
	ErrNoPlan    = errors.New("no plan is remembered for the step")
	ErrReasoning = errors.New("the answer takes reasoning, and is never given from memory")
)

// LocatorCache is an Executor that remembers which elements a step's words meant.
type LocatorCache interface {
	Lookup(locator.Search) (locator.Match, error)
}

// Healer answers the single questions that keep a remembered plan going.
type Healer interface {
	// Locate returns the element of the current page that an action of a goal should now have, or nil.
	Locate(ctx context.Context, executor GoalExecutor, goal, action string) (*page.Element, error)
	// Rewrite returns, for a goal, texts that do what these did for an earlier one.
	Rewrite(ctx context.Context, executor GoalExecutor, goal, earlier string, texts []Text) ([]string, error)
}

// Text is something that a model wrote in a field.
type Text struct{ Field, Value string }
