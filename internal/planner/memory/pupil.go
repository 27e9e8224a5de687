package memory

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/core/run"
	"github.com/errand/errand/internal/core/slot"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

// Pupil is the memory of a run that is driven from outside. It replays nothing, and learns only when it is told to.
// A driver says which values vary, so there is no need to guess: all else is repeated as it was.
type Pupil struct{ *Memory }

// NewPupil is [New] for a driven run.
func NewPupil(site string, redactor *run.Redactor) Pupil { return Pupil{New(site, nil, nil, redactor)} }

// Perform notes where the step starts, and leaves it to the driver.
func (p Pupil) Perform(_ context.Context, stage planner.GoalStage, _ planner.Goal, _ planner.Plan) error {
	p.current = attempt{page: kindOf(stage.Page()), since: len(stage.Journal()), subject: subjectOf(stage.Page())}
	return planner.ErrNoPlan
}

// Study has the run's deeds remembered as a step, in which these values may vary. It fails if they could not be replayed without a model.
func (p Pupil) Study(stage planner.GoalStage, step string, values map[string]string) error {
	p.current.step, p.declared = step, map[string]string{}
	maps.Copy(p.declared, values)
	learned, err := p.learn(stage, run.Model)
	if err == nil {
		err = recollection{Plan: learned, same: true}.wantsModel()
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
func (p Pupil) Forget() { p.declared = nil }

// Note implements [planner.Memory].
func (p Pupil) Note(stage planner.GoalStage, solved bool) {
	if p.declared != nil {
		p.Memory.Note(stage, solved)
	}
}

// keepToDeclared makes a plan vary with each declared value, and with nothing else.
// One that ignored a value would do the old thing again, and call it the new.
func (d *draft) keepToDeclared() error {
	if d.Answer != nil && *d.Answer == (plan.Answer{}) {
		return errors.New("its answer has no fixed place on the page, so finding it again takes a model; finish without flow and vars")
	}
	d.Unsent = false
	for i := range d.Moves {
		move := &d.Moves[i]
		move.Varies, move.Over = "", ""
		if grammar.IsRelative(d.text) && d.varianceOfTarget(*move, d.acts[i]) == plan.WithPage {
			move.Varies = plan.WithPage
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
	for i, move := range d.Moves {
		if f := move.Target; f != nil && strings.Contains(strings.ToLower(f.Name), strings.ToLower(value)) {
			d.Moves[i].Target = new(f.Rewrite(d.values.Abstract, func(text string) string { return text }))
		}
	}
}

func (d *draft) uses(value string) bool {
	moves := slices.Clone(d.Moves)
	for i := range moves {
		moves[i].Reason = ""
	}
	encoded, _ := json.Marshal(plan.Plan{Moves: moves, Answer: d.Answer}) // it holds only text and numbers
	return strings.TrimSpace(value) != "" && slices.ContainsFunc(slot.Used(string(encoded)), func(i int) bool {
		return i >= 0 && i < len(d.values) && slot.Values{value}.Abstract(d.values[i]) != d.values[i]
	})
}
