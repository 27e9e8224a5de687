package memory

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/core/template"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

var errNothingToLearn = errors.New("the step did nothing")

// draft is a plan in the making.
type draft struct {
	plan.Plan
	text string
	// acts run alongside the plan's actions.
	acts   []act
	values template.Values
	// seen are the pages that the model had, and heard what it knew from elsewhere.
	seen  []*page.Snapshot
	heard string
	// declared is the Memory's.
	declared map[string]string
}

// learn makes a plan of the step that has just passed.
func (m *Memory) learn(executor planner.GoalExecutor, source journal.Source) (plan.Plan, error) {
	results, events := executor.Results(), executor.Journal()
	d := &draft{Plan: plan.Plan{Source: source}, text: m.current.step, acts: actsOf(results), declared: m.declared}
	if err := d.takeSteps(events[m.current.since:], results); err != nil {
		return plan.Plan{}, err
	}
	if source == journal.Model && d.Steps == "" {
		if grammar.DependsOnPage(d.text) {
			return plan.Plan{}, errors.New("what it has to do depends on what the page holds each time")
		}
		if slices.ContainsFunc(results, func(r planner.ActionResult) bool { return r.HTTP != nil }) {
			return plan.Plan{}, errors.New("a plan cannot send or answer a request")
		}
		d.acts = pruneRedundant(d.acts)
	}
	for i, a := range d.acts {
		planned, err := d.planActionOf(a, d.acts[:i])
		if err != nil && source == journal.Model {
			return plan.Plan{}, err
		}
		if g := m.current.locatorCache; source == journal.Rules && planned.Target != nil && g.said[identityOf(a.On)].sole && (planned.Target.Row == "" || english.Mentions(d.text, planned.Target.Row)) {
			planned.Description = g.said[identityOf(a.On)].words
		}
		d.Actions = append(d.Actions, planned)
	}
	if source == journal.Model {
		d.listen(results, events, m.current.since)
	}
	if d.Steps != "" {
		d.Answer = nil // the steps give it anew
	}
	d.cut(m.redactor.Secrets())
	if source == journal.Model {
		d.gather(results, journal.TaskOf(events))
		for _, name := range append(d.names(), number.FindAllString(d.text, -1)...) {
			if english.Mentions(m.current.subject, name) && name != "I" {
				d.About = append(d.About, d.values.Abstract(name))
			}
		}
	}
	for i := range d.Actions {
		d.abstract(&d.Actions[i], d.acts[i])
	}
	if d.declared != nil {
		if err := d.keepToDeclared(); err != nil {
			return plan.Plan{}, err
		}
	}
	if len(d.Actions) == 0 && d.Answer == nil && d.ExpectText == "" && d.Steps == "" {
		return plan.Plan{}, errNothingToLearn
	}
	if source == journal.Model {
		d.Written = d.written(results)
	}
	return d.Plan, nil
}

func (d *draft) planActionOf(a act, earlier []act) (planned plan.Action, err error) {
	planned = plan.Action{Verb: a.Verb, Phrase: a.Phrase, Value: a.Value, Effects: effectsOf(a, earlier)}
	on := a.On
	switch {
	case a.At != nil:
		if on = a.Before.At(a.At.X, a.At.Y); on == nil {
			return planned, fmt.Errorf("there is no element at %s to know the place by", a.At)
		}
		planned.At, planned.To = offset(a.At, on.Box, -1), offset(a.To, on.Box, -1)
	case a.Verb.Is(step.Checking):
		return plan.Action{Verb: a.Verb}, nil // what was seen is that day's
	case a.Verb == step.Authenticate:
		return plan.Action{Verb: a.Verb}, errors.New("it signs in to the browser's own dialog")
	case a.Verb == step.Click && a.Modifier() == "":
		planned.Value = ""
	case a.Verb == step.Navigate:
		planned.Value = relative(a.Before.URL, a.Value)
	case a.Verb == step.Upload:
		planned.Value = d.nameOfFile(a.Value)
	}
	if d.Source == journal.Model {
		planned.Reason = a.Reason
	}
	if on == nil {
		return planned, nil
	}
	popup := locator.PopupOf(on)
	planned.Optional = a.Verb == step.Click && !a.leaves() && popup != nil && popup.Born() == 0 && lexicon.Dismisses(on.Caption())
	if planned.Target, err = d.fingerprint(on); err == nil && a.Destination != 0 && a.Before.Element(a.Destination) != nil {
		planned.Onto, err = d.fingerprint(a.Before.Element(a.Destination))
	}
	return planned, err
}

// fingerprint keeps "the first" as the first, where the step says so.
func (d *draft) fingerprint(e *page.Element) (*locator.Fingerprint, error) {
	f, proven := locator.FingerprintOf(e, d.text)
	named := slices.ContainsFunc(d.names(), func(name string) bool { return english.Mentions(cmp.Or(f.Row, f.Name), name) })
	for _, nth := range grammar.Ordinals(d.text) {
		if place, is := locator.NthFingerprintOf(e, nth); is && (!named || d.Source == journal.Rules) {
			return &place, nil
		}
	}
	if !proven {
		return nil, fmt.Errorf("nothing tells %s from the others on its page", e)
	}
	return &f, nil
}

func effectsOf(a act, earlier []act) (effects []plan.Effect) {
	// A save that earlier typing put off may go out with any later action.
	stray := false
	for _, e := range earlier {
		stray = (stray || e.Verb.Is(step.Entering)) && !e.Wrote && !e.leaves()
	}
	typing := a.On != nil && a.On.Is(page.Editable) && a.Verb != step.Press || a.Verb.Types() || a.On != nil && a.On.Is(page.HasPopup) && a.Verb == step.Click
	if a.Wrote && (a.Commits || planner.Submits(a.Action, a.On, a.Before) || !stray && !typing) {
		effects = append(effects, plan.Sends)
	}
	if a.leaves() && !a.Verb.Is(step.Entering) && a.Verb != step.Navigate && (a.On == nil || a.On.Href == "") {
		effects = append(effects, plan.Leaves)
	}
	if now := a.After.Refind(a.On); a.Verb == step.Click && now != nil && now.Name != a.On.Name && !now.Is(page.HasPopup) {
		effects = append(effects, plan.TogglesLabel)
	}
	return effects
}

func (d *draft) nameOfFile(path string) string {
	for _, token := range english.Read(d.text) {
		if filepath.Base(token.Text) == filepath.Base(path) {
			return token.Text
		}
	}
	return filepath.Base(path)
}

// listen takes from the journal what the model knew, what it called the task, and what it answered.
func (d *draft) listen(results []planner.ActionResult, events []journal.Event, since int) {
	answer := ""
	for i, e := range events {
		switch {
		case e.Kind == journal.UserReplied, i < since && e.Kind == journal.Answered:
			d.heard += e.Text + "\n"
		case i < since && e.Action != nil:
			d.heard += e.Action.Value + "\n"
		case i >= since && e.Kind == journal.Planned:
			d.App, d.Type = cmp.Or(d.App, e.Task.App), cmp.Or(d.Type, e.Task.Type)
		case i >= since && e.Kind == journal.Answered:
			if d.Answer, answer = new(plan.Answer), e.Text; e.Data != nil {
				answer = ""
			}
		}
	}
	if d.Answer == nil || len(results) == 0 {
		return
	}
	*d.Answer = placeOf(results[len(results)-1].After, answer, d.text)
	// A model may sign off a change with a remark, which is no answer.
	if grammar.AsksForChange(d.text) && !grammar.TakesReasoning(d.text) && answer != "" && *d.Answer == (plan.Answer{}) {
		d.Answer = nil
	}
}

// gather adds the sub-goals and the proof, once the parameters are known.
func (d *draft) gather(results []planner.ActionResult, task journal.Task) {
	var steps []int
	for i, a := range d.acts {
		if steps = slices.Compact(append(steps, a.Step)); len(steps) > len(d.Goals) {
			d.Goals = append(d.Goals, d.values.Abstract(task.Steps[a.Step-1]))
		}
		d.Actions[i].Goal = len(steps) - 1
	}
	if len(d.Goals) < 2 {
		d.Goals = nil
	}
	for _, result := range results {
		d.seen = append(d.seen, result.Before)
	}
	d.FormPending = planner.PendingField(results) != nil
	if d.Answer != nil {
		d.Answer.Before = d.values.Abstract(d.Answer.Before)
		for _, key := range []*string{&d.Answer.Row, &d.Answer.Also} {
			// "Ada" for "Ada Byron" must not make "{{1}} Byron".
			if english.Mentions(withoutPossessives(d.text), *key) {
				*key = d.values.Abstract(*key)
			}
		}
	} else if n := len(results); n > 0 && results[n-1].Verb == step.Assert && !results[n-1].Settled {
		d.keepProof(results[n-1])
	}
}

func digestOf(content string) string { return plan.Digest(strings.TrimSpace(content))[:12] }
