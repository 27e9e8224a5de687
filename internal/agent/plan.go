package agent

import (
	"errors"
	"fmt"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/planner"
)

// taskStep is a step with the way to do it. An ordinary one has no plan if it is the solver's.
type taskStep struct {
	task.Node
	plan   planner.Plan
	source journal.Source
	// holds is the condition of an If, or the one that ends a loop.
	holds     planner.Condition
	loop      planner.Loop
	steps     []taskStep
	otherwise *taskStep
}

// isGroup reports whether the step is a call, whose steps simply run.
func (st taskStep) isGroup() bool { return st.Kind == "" && st.steps != nil }

func (a *Agent) planAll(nodes []task.Node, inLoop bool) (steps []taskStep, err error) {
	for _, n := range nodes {
		st, err := a.planOne(n, inLoop)
		if err != nil {
			return nil, err
		}
		steps = append(steps, st)
	}
	return steps, nil
}

func (a *Agent) planOne(n task.Node, inLoop bool) (st taskStep, err error) {
	st = taskStep{Node: n, source: journal.Rules}
	if n.Kind == "" && n.Steps == nil {
		return st, a.planPlain(&st, inLoop)
	}
	blocks := a.blockPlanner()
	// Whoever drives from outside gets the whole task as a goal.
	if blocks == nil {
		st.Node = task.Node{Step: n.Step, Text: n.Text}
		return st, a.planPlain(&st, inLoop)
	}
	if n.Condition != nil {
		st.holds = blocks.Condition(n.Condition)
	} else if n.Kind == grammar.Otherwise {
		blocks.Condition(nil)
	}
	if n.IsLoop() {
		st.loop = blocks.BeginLoop(n.Control)
	}
	if st.steps, err = a.planAll(n.Steps, inLoop || n.IsLoop()); n.IsLoop() {
		blocks.EndLoop()
	}
	if n.Tentative {
		plain := taskStep{Node: task.Node{Step: n.Step, Text: n.Text, Goal: a.solver != nil && grammar.IsGoal(n.Text)}}
		declined := a.planPlain(&plain, inLoop)
		if err != nil && declined == nil {
			return plain, nil
		}
		st.plan = plain.plan
	}
	if err == nil && n.Otherwise != nil {
		st.otherwise = new(taskStep)
		*st.otherwise, err = a.planOne(*n.Otherwise, inLoop)
	}
	return st, err
}

// planPlain asks the planners in order. What they all decline is left to the memory, and then the solver.
func (a *Agent) planPlain(st *taskStep, inLoop bool) error {
	var declined error
	st.source = journal.Model
	for _, p := range a.planners {
		plan, err := p.Plan(st.Text, st.Goal)
		if declined = errors.Join(declined, err); err == nil {
			st.plan, st.source = plan, p.Source()
			return nil
		}
	}
	_, final := errors.AsType[planner.FatalError](declined)
	if !final && a.solver == nil && !inLoop {
		if err := a.memory.Covers(st.Text); !errors.Is(err, planner.ErrNoPlan) {
			declined = err
		}
	}
	if declined != nil && (a.solver == nil || final) {
		return fmt.Errorf("step %d: %w", st.Step+1, declined)
	}
	return nil
}
