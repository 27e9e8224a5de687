package memory

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/planner/widget"
)

// replay is a model's plan being done again. It wraps an executor, with what the plan knows added to each action.
type replay struct {
	planner.GoalExecutor
	*cacheHit
	memory *Memory
	// planned is the current action, and goal its sub-goal.
	planned plan.Action
	goal    int
	// asked says that the model has had its one question about a lost target.
	asked bool
	// healed says that a model has picked the target of the current action, or written its text.
	healed bool
	// outdated are the texts that the model has written anew.
	outdated []planner.Text
}

func (m *Memory) replay(ctx context.Context, executor planner.GoalExecutor, remembered *cacheHit) error {
	r := &replay{GoalExecutor: executor, cacheHit: remembered, memory: m}
	if task.AwaitsReading(strings.Join(r.values, "\n"), executor.Journal()[0].Task.Steps) {
		return r.outgrown(errors.New("its plan was learned with a value that the task gave, and this one is read from the page"))
	}
	actions := r.filled()
	err := r.checkBlanks()
	named := journal.Task{App: r.App, Type: r.Type}
	for _, goal := range r.Goals {
		named.Steps = append(named.Steps, r.values.Fill(goal))
	}
	executor.Record(journal.Event{Kind: journal.Planned, Source: journal.Memory, Task: &named})
	for i := 0; i < len(actions) && err == nil; i++ {
		r.advanceTo(actions[i].Goal)
		if actions[i].DependsOn == plan.OnGeneratedText && r.rewrites() && r.outdated == nil {
			err = r.rewrite(ctx, actions)
		}
		if err == nil && r.marked(r.Actions[i]).Value == task.Blank {
			err = r.leave(ctx, actions[i])
		} else if err == nil {
			err = r.perform(widget.WithNext(ctx, usedBy(actions[i+1:])), actions[i])
		}
	}
	if err == nil && r.Steps != "" {
		r.advanceTo(len(r.Goals))
		if err = r.RunSteps(ctx, r.Steps, journal.Memory); err == nil {
			executor.Record(journal.Event{Kind: journal.StepsWritten, Source: journal.Memory, Text: r.Steps, Holds: true})
		}
	} else if err == nil {
		r.advanceTo(len(r.Goals))
		err = r.conclude(ctx)
	}
	// Whoever goes on does the rest as one step.
	if left := len(r.Goals) - r.goal - 1; err != nil && left > 0 {
		executor.Record(journal.Event{Kind: journal.Planned, Drops: left, Task: &journal.Task{Steps: []string{strings.Join(named.Steps[r.goal:], "; ")}}})
	}
	return err
}

// usedBy returns a test of whether the first of some actions presses a key, or has its target in a part of the page.
func usedBy(rest []plan.Action) func(*page.Element) bool {
	return func(part *page.Element) bool {
		if len(rest) == 0 || rest[0].Verb == step.Press || rest[0].Target == nil {
			return len(rest) > 0 && rest[0].Verb == step.Press && widget.Steers(rest[0].Value)
		}
		target, _ := rest[0].Target.Find(part.Snapshot())
		return target != nil && !part.Is(page.Editable) && part.Contains(target)
	}
}

func (r *replay) advanceTo(goal int) {
	for ; r.goal < min(goal, len(r.Goals)-1); r.goal++ {
		r.Advance(journal.Succeeded, journal.Memory)
	}
}

// filled returns the plan's actions with this step's values.
func (r *replay) filled() (actions []plan.Action) {
	for i, planned := range r.Actions {
		if actions = append(actions, planned.With(r.values)); planned.Verb == step.Navigate {
			actions[i].Value = escaped(r.values, cmp.Or(planned.Space, "%20")).Fill(planned.Value)
		}
	}
	return actions
}

// rewrite has the model write anew, in one call, all that it wrote for another page or task.
func (r *replay) rewrite(ctx context.Context, actions []plan.Action) error {
	var written []int
	for i, planned := range r.Actions {
		if planned.DependsOn == plan.OnGeneratedText {
			written, r.outdated = append(written, i), append(r.outdated, planner.Text{Field: fieldOf(actions[i]), Value: r.Values().Fill(planned.Value)})
		}
	}
	values, err := r.memory.healer.Rewrite(ctx, r, r.memory.current.step, r.Values().Fill(r.Step), r.outdated)
	for n := 0; err == nil && n < len(written); n++ {
		actions[written[n]].Value = values[n]
	}
	r.memory.current.adapted = true
	return err
}

func fieldOf(planned plan.Action) string {
	if planned.Target == nil {
		return "the place that has the caret"
	}
	return planned.Target.String()
}

func (r *replay) Act(ctx context.Context, decide func(*page.Snapshot) (journal.Action, error)) error {
	return r.GoalExecutor.Act(ctx, func(s *page.Snapshot) (journal.Action, error) {
		action, err := decide(s)
		if action.Reason == "" || action.FieldIntent != nil && r.planned.Reason != "" {
			action.Reason = r.planned.Reason
		}
		action.Commits, action.Varies = r.planned.Has(plan.Sends) && action.FieldIntent == nil, r.planned.DependsOn == plan.OnPage
		if action.By = journal.Memory; r.healed {
			action.By = journal.Model
		}
		return action, err
	})
}

var widgets = map[step.Verb]func(context.Context, planner.Executor, *page.Element, string) error{
	step.Set: widget.Set, step.Enter: widget.Type, step.Pick: widget.Choose, step.Unset: widget.Unchoose,
}

func (r *replay) perform(ctx context.Context, planned plan.Action) error {
	r.planned, r.healed = planned, planned.DependsOn == plan.OnGeneratedText && r.outdated != nil
	if varies := planned.DependsOn == plan.OnPage || planned.DependsOn == plan.OnParams && !r.same; varies && (planned.Target == nil || planned.Verb.Is(step.Entering) || planned.Phrase != "") {
		return r.outgrown(fmt.Errorf("%s was worked out for another occasion", planned))
	}
	target, err := r.find(ctx, planned.Target)
	if err == nil {
		target, err = r.reconsider(ctx, target)
	}
	if err != nil || target == nil && planned.Target != nil {
		return err
	}
	if planned.SourceHash != "" && target != nil && planned.SourceHash != digestOf(target.Value) {
		return r.outgrown(fmt.Errorf("%s no longer holds what its new text was worked out from", target))
	}
	done := len(r.Results())
	switch set := widgets[planned.Verb]; {
	case planned.Verb == step.Set && target.Value == planned.Value && planned.Value != "" && !target.Is(page.HasPopup):
		err = widget.Holds(ctx, r, target, planned.Value)
	case set != nil:
		err = set(ctx, r, target, planned.Value)
	case planned.Verb.Is(step.Toggling):
		err = widget.Check(ctx, r, target, planned.Verb == step.Check)
	default:
		err = r.plainly(ctx, planned, target)
	}
	if err != nil {
		return err
	}
	return r.outgrown(effectsHold(planned, r.Results()[done:]))
}

// outgrown adds what to do about a plan that no longer fits, if there is no model to go on from there.
func (r *replay) outgrown(err error) error {
	if err == nil || r.memory.healer != nil {
		return err
	}
	return fmt.Errorf("%w; look at the site, and run the task once with a model to repair its plan", err)
}

func (r *replay) plainly(ctx context.Context, planned plan.Action, target *page.Element) (err error) {
	action := journal.Action{Verb: planned.Verb, Phrase: planned.Phrase, Value: planned.Value}
	switch {
	case planned.At != nil:
		action.At, action.To, target = offset(planned.At, target.Box, +1), offset(planned.To, target.Box, +1), nil
	case planned.Onto != nil:
		var onto *page.Element
		if onto, err = r.find(ctx, planned.Onto); onto != nil {
			action.Destination = onto.Number
		}
	case planned.Verb == step.Navigate:
		action.Value, err = resolve(r.Page().URL, planned.Value)
	case planned.Verb == step.Upload:
		action.Value, err = r.file(planned.Value)
	}
	if err != nil {
		return err
	}
	return planner.Do(ctx, r, action, target)
}

func offset(p *journal.Point, box page.Box, sign float64) *journal.Point {
	if p == nil {
		return nil
	}
	return &journal.Point{X: p.X + sign*box.X, Y: p.Y + sign*box.Y}
}

// file takes only what the step names, as a plan may come from someone else's flow.
func (r *replay) file(name string) (string, error) {
	if !slices.Contains(r.values, name) {
		return "", planner.FatalError{Err: fmt.Errorf("the task does not name the file %q, so it is not uploaded; name it there if it should be", name)}
	}
	return r.File(name)
}
