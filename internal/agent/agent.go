// Package agent runs a task: for each step it observes, has a planner decide,
// acts, lets the page settle, verifies, and journals all of it.
package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/agent/guard"
	"github.com/errand/errand/internal/agent/secret"
	"github.com/errand/errand/internal/core/columns"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/planner"
)

// Agent is a task with a way to do each step. It runs once.
type Agent struct {
	task  task.Task
	steps []taskStep
	// planners are kept for the steps that a solver writes.
	planners []planner.Planner
	memory   planner.Memory
	solver   planner.Solver
}

// Options say how a task is run.
type Options struct {
	// URL is where to start. Without one, the task starts where the window is.
	URL string
	// Done counts the steps that an earlier run did, and that this one passes over.
	Done int
	// Loop is how far an earlier run got in the loop that comes next, if it began one.
	Loop *journal.LoopProgress
	// MaxRetries bounds the recoveries of the whole run.
	MaxRetries            int
	Screenshots, FullPage bool
	// Rehearse stops before the action that would commit a change.
	Rehearse bool
	// Shape is that of the run's schema, if the table that the task ends with is to fill it.
	Shape *columns.Shape
	// Judge asks the solver's opinion even of a run that needed no solver.
	Judge bool
	// Driven says that someone outside sees each page, sign-ins and CAPTCHAs too, and chooses the actions.
	Driven bool
	// Test says that the run has none of the user's sign-ins, and SignedOut that it has no other, so that it may well expect a sign-in page.
	Test, SignedOut bool
	// Attended says that a person can see the browser. LoginFlags are what "errand login" needs for the run's profile.
	Attended   bool
	LoginFlags string
	// Guard says what the run may do, and Secrets what it may type. Ask, if there is one, gets the approvals.
	Guard   *guard.Guard
	Secrets *secret.Keyring
	Ask     journal.Asker
	// Pick, if there is one, has a person choose among the suggestions for a step that no solver would take over.
	Pick journal.Picker
	// Access is what the run may use of this machine.
	Access planner.Access
}

// New asks the planners, in order, for each step. What they all decline is left to the memory, and then the solver.
// If neither can have it New fails, so that no task stops halfway for want of a model.
func New(t task.Task, memory planner.Memory, solver planner.Solver, planners ...planner.Planner) (*Agent, error) {
	a := &Agent{task: t, memory: memory, solver: solver, planners: planners}
	outline, err := t.Outline()
	if err == nil {
		a.steps, err = a.planAll(outline, false)
	}
	if err != nil {
		return nil, err
	}
	return a, nil
}

// Run does the task and journals it, from its first sight of the page to
// Finished. How the task went is in the journal; the error is the journal's own.
func (a *Agent) Run(ctx context.Context, w Page, j *journal.Journal, options Options) error {
	if a.solver != nil {
		options.Pick = nil
	}
	s := &runState{window: w, journal: j, options: options, blocks: a.blockPlanner(), signsItself: options.Driven || options.SignedOut || signsInOrOut(a.task)}
	s.events = []journal.Event{{Kind: journal.Started, Task: &journal.Task{Steps: a.task.Steps, Depths: a.task.Depths, URL: options.URL}}} // the journal has it already
	err := s.open(ctx)
	if err == nil {
		err = a.runOnce(ctx, s, a.steps, true)
	}
	if errors.Is(err, errStopTask) {
		err = nil
	}
	s.unseen.repeating = false
	if s.page != nil && ctx.Err() == nil && !s.stopped {
		s.observe(ctx)
	}
	s.step = 0
	if err == nil && a.solver != nil && (s.solved || options.Judge) {
		err = a.judge(ctx, s)
	}
	if err == nil && !options.Rehearse {
		s.checkpoint(len(a.task.Steps), true)
		a.memory.Keep(s)
	}
	s.Record(a.ending(ctx, s, err))
	return s.journalErr
}

var errOwnFault = errors.New("errand met a fault of its own")

// perform does a step from memory or by its plan, and failing those by the solver.
func (a *Agent) perform(ctx context.Context, s *runState, st taskStep) (err error) {
	i := st.Step
	goal := planner.Goal{Text: st.Text, Index: i, Only: len(a.task.Steps) == 1 && s.depth == 0, Last: a.givesData(s, i), Ends: i == len(a.task.Steps)-1 && s.loops == nil}
	if s.loops != nil || s.author != "" {
		return a.performForItem(ctx, s, st, goal)
	}
	solved := false
	err = a.memory.Perform(ctx, s, goal, st.plan)
	s.replayed = s.replayed || st.plan == nil
	if err != nil && a.mayHandOver(ctx, s, err) {
		solved, err = a.solve(ctx, s, goal, err)
	}
	if solved {
		s.Record(journal.Event{Kind: journal.Pruned, Actions: a.memory.RedundantActions(s.results)})
	}
	if err == nil && !s.options.Rehearse {
		a.memory.Note(s, solved)
	}
	if err == nil && goal.Last && s.options.Shape != nil && !s.stopped {
		return a.fillSchema(ctx, s, goal)
	}
	return err
}

// performForItem is perform within a loop. Nothing is remembered there, as a plan would hold the step to one item's elements.
func (a *Agent) performForItem(ctx context.Context, s *runState, st taskStep, goal planner.Goal) error {
	err := planner.ErrNoPlan
	if st.plan != nil {
		err = st.plan(ctx, s)
	}
	if err != nil && a.mayHandOver(ctx, s, err) {
		goal.Text = s.loops[len(s.loops)-1].Goal(st.Text)
		_, err = a.solve(ctx, s, goal, err)
	}
	return err
}

// solve has the solver go on from a failure. It has not acted if it only gave the answer at the end of a remembered plan, which then needs no judge.
func (a *Agent) solve(ctx context.Context, s *runState, goal planner.Goal, failure error) (acted bool, err error) {
	if !errors.Is(failure, planner.ErrNoPlan) {
		goal.Failure = failure
	}
	before := len(s.results)
	err = a.solver.Solve(ctx, s, goal)
	acted = !errors.Is(failure, planner.ErrReasoning) || slices.ContainsFunc(s.results[before:], func(d planner.ActionResult) bool {
		return !d.Verb.Is(step.Checking) && d.Verb != step.Scroll
	})
	s.solved = s.solved || acted
	return acted, err
}

func (a *Agent) ending(ctx context.Context, s *runState, err error) journal.Event {
	// Of a goal that is not seen through, nobody can say how much was done.
	_, changed := journal.MayHaveChanged(journal.WritesOf(s.events))
	brokeOff := changed && (journal.Crashed(err) || errors.Is(err, errOwnFault))
	uncertain := s.uncertain || s.unconfirmed != nil || brokeOff || (s.solved || s.replayed || s.options.Judge) && changed
	end := journal.Event{Kind: journal.Finished, Status: journal.Succeeded, URL: s.address(), Uncertain: err != nil && uncertain, Phases: s.clock.phases()}
	if err == nil {
		return end
	}
	end.Status, end.Text = journal.Failed, err.Error()
	_, needsUser := errors.AsType[needsUserError](err)
	_, asks := errors.AsType[planner.Question](err)
	_, unapproved := errors.AsType[planner.Unapproved](err)
	switch {
	case unapproved, asks:
		end.Status = journal.NeedsInput
	case needsUser:
		end.Status = journal.NeedsInput
	case ctx.Err() == nil && s.last.Verb != "" && s.atSignIn():
		// The action that met it may have been sent, so it is not tried again, even with a person there.
		end.Status, end.Text = journal.NeedsInput, end.Text+"\n"+string(s.signInAdvice())
	case errors.Is(ctx.Err(), context.Canceled):
		end.Status = journal.Cancelled
	}
	switch crashed := journal.Crashed(err); {
	case s.uncertain && (ctx.Err() != nil || crashed):
		end.Text += "; its last action may have taken effect, so look at the site before you run it again"
	case s.unconfirmed != nil && !strings.Contains(end.Text, s.unconfirmed.doubt):
		end.Text += fmt.Sprintf("\nStep %d is unconfirmed: %s", s.unconfirmed.Step, s.unconfirmed.doubt)
	case end.Uncertain && !s.uncertain && s.unconfirmed == nil:
		end.Text += "\nThe run has sent changes that may have taken effect, so look at the site before you run it again."
	case crashed:
		end.Text += "; run the task again"
	}
	return end
}
