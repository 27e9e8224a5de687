package memory

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/core/template"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

// Recorder is the memory of a run that is driven from outside. It replays nothing, and learns only when it is told to.
// A driver says which values vary, so there is no need to guess: all else is repeated as it was.
type Recorder struct{ *Memory }

// NewRecorder is [New] for a driven run.
func NewRecorder(site string, redactor *journal.Redactor) Recorder {
	return Recorder{New(site, nil, nil, redactor)}
}

// Perform notes where the step starts, and leaves it to the driver.
func (p Recorder) Perform(_ context.Context, executor planner.GoalExecutor, _ planner.Goal, _ planner.Plan) error {
	p.current = attempt{page: kindOf(executor.Page()), since: len(executor.Journal()), subject: subjectOf(executor.Page())}
	return planner.ErrNoPlan
}

// BuildPlan has the run's actions remembered as a step, in which these values may vary. It fails if they could not be replayed without a model.
func (p Recorder) BuildPlan(executor planner.GoalExecutor, step string, values map[string]string) error {
	p.current.step, p.declared = step, map[string]string{}
	maps.Copy(p.declared, values)
	learned, err := p.learn(executor, journal.Model)
	if err == nil {
		err = cacheHit{Plan: learned, same: true}.wantsModel()
	}
	if encoded, _ := json.Marshal(learned); err == nil && p.redactor.Redact(string(encoded)) != string(encoded) {
		err = errors.New("its plan would hold a secret")
	}
	if err != nil {
		p.Forget()
	}
	return err
}

// Forget undoes Study.
func (p Recorder) Forget() { p.declared = nil }

// Note implements [planner.Memory].
func (p Recorder) Note(executor planner.GoalExecutor, solved bool) {
	if p.declared != nil {
		p.Memory.Note(executor, solved)
	}
}

// keepToDeclared makes a plan vary with each declared value, and with nothing else.
// One that ignored a value would do the old thing again, and call it the new.
func (d *draft) keepToDeclared() error {
	if d.Answer != nil && *d.Answer == (plan.Answer{}) {
		return errors.New("its answer has no fixed place on the page, so finding it again takes a model; finish without flow and vars")
	}
	d.FormPending = false
	for i := range d.Actions {
		planned := &d.Actions[i]
		planned.DependsOn, planned.SourceHash = "", ""
		if grammar.IsRelative(d.text) && d.varianceOfTarget(*planned, d.acts[i]) == plan.OnPage {
			planned.DependsOn = plan.OnPage
		}
	}
	names := slices.Sorted(maps.Keys(d.declared))
	for i, name := range names {
		value := d.declared[name]
		if twin := slices.IndexFunc(names[:i], func(other string) bool { return strings.EqualFold(d.declared[other], value) }); twin >= 0 {
			return fmt.Errorf("{{%s}} and {{%s}} have the same value, so their uses cannot be told apart; leave one out of vars", names[twin], name)
		}
		if !d.uses(value) {
			d.varyNames(value)
		}
		if !d.uses(value) {
			return fmt.Errorf("no action entered or picked the value of {{%s}}, so another value would change nothing; give it exactly as it was used, or leave it out of vars", name)
		}
	}
	return nil
}

// varyNames takes a control that is named by a value for one of several to choose from, such as a tab or a menu's item.
func (d *draft) varyNames(value string) {
	for i, planned := range d.Actions {
		if f := planned.Target; f != nil && strings.Contains(strings.ToLower(f.Name), strings.ToLower(value)) {
			d.Actions[i].Target = new(f.Rewrite(d.values.Abstract, func(text string) string { return text }))
		}
	}
}

func (d *draft) uses(value string) bool {
	actions := slices.Clone(d.Actions)
	for i := range actions {
		actions[i].Reason = ""
	}
	encoded, _ := json.Marshal(plan.Plan{Actions: actions, Answer: d.Answer}) // it holds only text and numbers
	return strings.TrimSpace(value) != "" && slices.ContainsFunc(template.Used(string(encoded)), func(i int) bool {
		return i >= 0 && i < len(d.values) && template.Values{value}.Abstract(d.values[i]) != d.values[i]
	})
}
