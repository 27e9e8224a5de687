package planner

import (
	"context"
	"errors"

	"github.com/errand/errand/internal/core/journal"
)

// Solver works out, as it goes, what no planner could plan.
type Solver interface {
	// Solve returns nil once the checks bear out that the goal is reached. Judge has the last word.
	Solve(context.Context, GoalExecutor, Goal) error
	// Judge gives a second opinion on a run whose checks have passed.
	Judge(context.Context, GoalExecutor) (journal.Judgement, error)
}

// ErrNoJudge is what a Solver that has no second opinion returns for one.
var ErrNoJudge = errors.New("there is no judge")

// Goal is a step for a Solver.
type Goal struct {
	Text string
	// Index is its place among the task's steps, from 0.
	Index int
	// Failure is why a planner that tried the step first did not finish it.
	Failure error
	// Only says that it is the whole task, and Last that no later step could give the run's data.
	Only, Last bool
	// Ends says that no step comes after it.
	Ends bool
}

// GoalExecutor is an Executor with what it takes to go on without a plan.
type GoalExecutor interface {
	Executor
	Chooser
	// FullSnapshot takes a new snapshot. So does FastSnapshot, but without the slow search for controls that have only a listener.
	FullSnapshot(context.Context) error
	FastSnapshot(context.Context) error
	// Screenshot is a PNG of the viewport as Page has it, or nil if the run takes none.
	Screenshot(context.Context) []byte
	// Results lists the actions since the goal was first tried, failed ones too.
	Results() []ActionResult
	// Journal returns the run's events so far, secrets and all.
	Journal() []journal.Event
	// RunSteps does steps that a model wrote, now or for a plan. They are guarded as its own actions are, and leave Results as it was.
	RunSteps(ctx context.Context, text string, by journal.Source) error
	// Advance ends a sub-goal and starts the next.
	Advance(journal.Status, journal.Source)
	// Recoverable reports whether it is safe, and of any use, to try another way after an error.
	Recoverable(context.Context, error) bool
	// Retry journals a recovery, and fails when the run has had its share of them.
	Retry(what string) error
}

// FatalError is a failure that no other planner may try to mend, such as a check that does not hold.
type FatalError struct{ Err error }

func (f FatalError) Error() string { return f.Err.Error() }
func (f FatalError) Unwrap() error { return f.Err }

// Question is the error of a step that waits for a person who is not there.
type Question string

func (q Question) Error() string {
	return "the task needs a person: " + string(q) + " Run it in a terminal to answer, or put the answer in the task"
}

// Unapproved is the error of an action that needs the approval of a person who is not there.
type Unapproved string

func (u Unapproved) Error() string {
	return "an action needs approval, and was not taken. " + string(u) + " Ask for it in the task, approve it in a terminal, or add --yes"
}
