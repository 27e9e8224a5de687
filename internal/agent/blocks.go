package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/planner"
)

// jump unwinds the steps up to the loop or the task that it leaves. It is no failure.
type jump grammar.ControlKind

func (j jump) Error() string { return string(j) }

const (
	errSkipItem = jump(grammar.SkipItem)
	errStopLoop = jump(grammar.StopLoop)
	errStopTask = jump(grammar.StopTask)
)

// run does a step with those that it owns, and journals it. Last says that the task ends with it.
func (a *Agent) run(ctx context.Context, s *runState, st taskStep, last bool) error {
	// The parts of one sentence are one step of the journal.
	number := st.Step + 1 + s.added
	if s.depth > 0 && number == s.step {
		return a.dispatch(ctx, s, st, last)
	}
	owner := s.step
	s.results = nil
	s.beginStep(number, st.source)
	err := a.dispatch(ctx, s, st, last)
	if s.depth == 0 && st.steps == nil {
		s.added = s.step - st.Step - 1
	}
	if s.depth == 0 && !s.stopped && (err == nil && last || errors.Is(err, errStopTask)) {
		err = cmp.Or(s.leave(ctx), err)
	}
	if err = s.finishStep(err); s.depth > 0 {
		s.step = owner
	}
	return err
}

func (a *Agent) dispatch(ctx context.Context, s *runState, st taskStep, last bool) (err error) {
	// A fault of our own is a failed step, so that the run still ends with its journal and result.
	defer func() {
		if fault := recover(); fault != nil {
			s.Record(journal.Event{Kind: journal.Recovered, Text: string(debug.Stack())})
			err = fmt.Errorf("%w (%v); please report it, with the run's journal", errOwnFault, fault)
		}
	}()
	if st.Tail != "" && hasControlCalled(s.page, st.Tail) {
		st = taskStep{Node: task.Node{Step: st.Step, Text: st.Text}}
		if err := a.planPlain(&st, s.loops != nil); err != nil {
			return err
		}
	}
	switch st.Kind {
	case grammar.If:
		return a.branch(ctx, s, st, last)
	case grammar.ForEach, grammar.Repeat:
		return a.runLoop(ctx, s, st, last)
	case grammar.SkipItem, grammar.StopLoop, grammar.StopTask:
		return jump(st.Kind)
	case grammar.Fail:
		return errors.New(cmp.Or(st.Message, "the task says to fail here"))
	}
	if st.isGroup() && s.loops == nil && s.branches == 0 {
		s.depth++
		defer func() { s.depth-- }()
		return a.runOnce(ctx, s, st.steps, last)
	} else if st.steps != nil {
		return a.runAll(ctx, s, st.steps, last)
	}
	s.unseen.begin(st)
	return s.explain(a.perform(ctx, s, st))
}

func hasControlCalled(s *page.Snapshot, words string) bool {
	return slices.ContainsFunc(s.Elements, func(e *page.Element) bool { return e.Is(page.Control) && english.Mentions(e.Caption(), words) })
}

// runOnce does steps that are in no loop or branch, so that a later run can go on from any of them. It passes over those that an earlier one did.
func (a *Agent) runOnce(ctx context.Context, s *runState, steps []taskStep, last bool) error {
	for i, st := range steps {
		if st.Step < s.options.Done && (!st.isGroup() || a.task.EndOf(st.Step) <= s.options.Done) {
			continue
		}
		if err := a.run(ctx, s, st, last && i == len(steps)-1); err != nil || s.stopped {
			return err
		}
		if i < len(steps)-1 {
			s.checkpoint(steps[i+1].Step, false)
		}
	}
	return nil
}

func (a *Agent) runAll(ctx context.Context, s *runState, steps []taskStep, last bool) error {
	s.depth++
	defer func() { s.depth-- }()
	for i, st := range steps {
		if err := a.run(ctx, s, st, last && i == len(steps)-1); err != nil || s.stopped {
			return err
		}
	}
	return nil
}

func (a *Agent) branch(ctx context.Context, s *runState, st taskStep, last bool) error {
	holds, err := s.decide(ctx, st.holds)
	s.branches++
	defer func() { s.branches-- }()
	switch {
	case err != nil:
		return err
	case holds:
		return a.runAll(ctx, s, st.steps, last)
	case st.otherwise != nil:
		return a.runAll(ctx, s, []taskStep{*st.otherwise}, last)
	}
	return nil
}

// decide tests a condition, and journals its answer.
func (s *runState) decide(ctx context.Context, condition planner.Condition) (bool, error) {
	if s.unconfirmed != nil {
		return false, s.unconfirmed.err()
	}
	holds, evidence, err := condition(ctx, s)
	if err == nil && !holds {
		err = s.checkDenial(journal.Action{Claim: &step.Assertion{Not: true}})
	}
	if err != nil {
		return false, s.explain(err)
	}
	s.Record(journal.Event{Kind: journal.Decided, Holds: holds, Text: evidence})
	return holds, nil
}
