package planner

import (
	"context"
	"errors"

	"github.com/errand/errand/internal/core/run"
)

// Solver works out, as it goes, what no planner could plan.
type Solver interface {
	// Solve returns nil once the checks bear out that the goal is reached. Judge has the last word.
	Solve(context.Context, GoalStage, Goal) error
	// Judge gives a second opinion on a run whose checks have passed.
	Judge(context.Context, GoalStage) (run.Judgement, error)
}

// ErrNoJudge is what a Solver that has no second opinion returns for one.
var ErrNoJudge = errors.New("there is no judge")

// Goal is a step for a Solver.
type Goal struct {
	Text string
	// Failure is why a planner that tried the step first did not finish it.
	Failure error
	// Only says that it is the whole task, and Last that no later step could give the run's data.
	Only, Last bool
	// Ends says that no step comes after it.
	Ends bool
}

// GoalStage is the stage with what it takes to go on without a plan.
type GoalStage interface {
	Stage
	// Look takes a new snapshot. So does Glance, but without the slow search for controls that have only a listener.
	Look(context.Context) error
	Glance(context.Context) error
	// Screenshot is a PNG of the viewport as Page has it, or nil if the run takes none.
	Screenshot(context.Context) []byte
	// Deeds lists the actions since the goal was first tried, failed ones too.
	Deeds() []Deed
	// Journal returns the run's events so far, secrets and all, and Record adds one.
	Journal() []run.Event
	Record(run.Event)
	// Advance ends a sub-goal and starts the next.
	Advance(run.Status, run.Source)
	// Recoverable reports whether it is safe, and of any use, to try another way after an error.
	Recoverable(context.Context, error) bool
	// Retry journals a recovery, and fails when the run has had its share of them.
	Retry(what string) error
}

// Final is a failure that no other planner may try to mend, such as a check that does not hold.
type Final struct{ Err error }

func (f Final) Error() string { return f.Err.Error() }
func (f Final) Unwrap() error { return f.Err }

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
