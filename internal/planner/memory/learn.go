package memory

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/fingerprint"
	"github.com/errand/errand/internal/core/match"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/core/run"
	"github.com/errand/errand/internal/core/slot"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/platform/lazy"
)

var errNothingToLearn = errors.New("the step did nothing")

// draft is a plan in the making.
type draft struct {
	plan.Plan
	text string
	// acts run alongside the plan's moves.
	acts   []act
	values slot.Values
	// seen are the pages that the model had, and heard what it knew from elsewhere.
	seen  []*page.Snapshot
	heard string
	// declared is the Memory's.
	declared map[string]string
}

// learn makes a plan of the step that has just passed.
func (m *Memory) learn(stage planner.GoalStage, source run.Source) (plan.Plan, error) {
	deeds, events := stage.Deeds(), stage.Journal()
	d := &draft{Plan: plan.Plan{Source: source}, text: m.current.step, acts: actsOf(deeds), declared: m.declared}
	if source == run.Model {
		if grammar.DependsOnPage(d.text) {
			return plan.Plan{}, errors.New("what it has to do depends on what the page holds each time")
		}
		d.acts = straighten(d.acts)
	}
	for i, a := range d.acts {
		move, err := d.moveOf(a, d.acts[:i])
		if err != nil && source == run.Model {
			return plan.Plan{}, err
		}
		if g := m.current.reminder; source == run.Rules && move.Target != nil && g.said[identityOf(a.On)].sole && (move.Target.Row == "" || english.Mentions(d.text, move.Target.Row)) {
			move.Said = g.said[identityOf(a.On)].words
		}
		d.Moves = append(d.Moves, move)
	}
	if source == run.Model {
		d.listen(deeds, events, m.current.since)
	}
	d.cut(m.redactor.Secrets())
	if source == run.Model {
		d.gather(deeds, run.TaskOf(events))
		for _, name := range append(d.names(), number.FindAllString(d.text, -1)...) {
			if english.Mentions(m.current.subject, name) && name != "I" {
				d.About = append(d.About, d.values.Abstract(name))
			}
		}
	}
	for i := range d.Moves {
		d.abstract(&d.Moves[i], d.acts[i])
	}
	if d.declared != nil {
		if err := d.keepToDeclared(); err != nil {
			return plan.Plan{}, err
		}
	}
	if len(d.Moves) == 0 && d.Answer == nil && d.Proof == "" {
		return plan.Plan{}, errNothingToLearn
	}
	return d.Plan, nil
}

var dismissing = lazy.Regexp(`^(close|dismiss|got it|ok|no thanks|not now|maybe later|skip|x|×)$|^(accept|reject|decline)\b.*\b(all|cookies)$`)

func (d *draft) moveOf(a act, earlier []act) (move plan.Move, err error) {
	move = plan.Move{Verb: a.Verb, Phrase: a.Phrase, Value: a.Value, Effects: effectsOf(a, earlier)}
	on := a.On
	switch {
	case a.At != nil:
		if on = a.Before.At(a.At.X, a.At.Y); on == nil {
			return move, fmt.Errorf("there is no element at %s to know the place by", a.At)
		}
		move.At, move.To = offset(a.At, on.Box, -1), offset(a.To, on.Box, -1)
	case a.Verb == run.Assert || a.Verb == run.Read:
		return plan.Move{Verb: a.Verb}, nil // what was seen is that day's
	case a.Verb == run.Click && a.Value != run.NewTab && run.HeldKey(a.Value) == "":
		move.Value = ""
	case a.Verb == run.Navigate:
		move.Value = relative(a.Before.URL, a.Value)
	case a.Verb == run.Upload:
		move.Value = d.nameOfFile(a.Value)
	}
	if d.Source == run.Model {
		move.Reason = a.Reason
	}
	if on == nil {
		return move, nil
	}
	popup := match.PopupOf(on)
	move.Optional = a.Verb == run.Click && !a.leaves() && popup != nil && popup.Born() == 0 && dismissing.MatchString(english.Fold(on.Caption()))
	if move.Target, err = d.fingerprint(on); err == nil && a.Destination != 0 && a.Before.Element(a.Destination) != nil {
		move.Onto, err = d.fingerprint(a.Before.Element(a.Destination))
	}
	return move, err
}

// fingerprint keeps "the first" as the first, where the step says so.
func (d *draft) fingerprint(e *page.Element) (*fingerprint.Fingerprint, error) {
	f, proven := fingerprint.Take(e, d.text)
	named := slices.ContainsFunc(d.names(), func(name string) bool { return english.Mentions(cmp.Or(f.Row, f.Name), name) })
	for _, nth := range grammar.Ordinals(d.text) {
		if place, is := fingerprint.TakeNth(e, nth); is && (!named || d.Source == run.Rules) {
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
		stray = (stray || takesValue(e.Verb)) && !e.Wrote && !e.leaves()
	}
	typing := a.On != nil && a.On.Is(page.Editable) && a.Verb != run.Press || a.Verb.Types() || a.On != nil && a.On.Is(page.Opener) && a.Verb == run.Click
	if a.Wrote && (a.Commits || planner.HandsIn(a.Action, a.On, a.Before) || !stray && !typing) {
		effects = append(effects, plan.Sends)
	}
	if a.leaves() && !takesValue(a.Verb) && a.Verb != run.Navigate && (a.On == nil || a.On.Href == "") {
		effects = append(effects, plan.Leaves)
	}
	if now := a.After.Successor(a.On); a.Verb == run.Click && now != nil && now.Name != a.On.Name && !now.Is(page.Opener) {
		effects = append(effects, plan.Turns)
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
func (d *draft) listen(deeds []planner.Deed, events []run.Event, since int) {
	answer := ""
	for i, e := range events {
		switch {
		case e.Kind == run.Told, i < since && e.Kind == run.Answered:
			d.heard += e.Text + "\n"
		case i < since && e.Action != nil:
			d.heard += e.Action.Value + "\n"
		case i >= since && e.Kind == run.Planned:
			d.App, d.Type = cmp.Or(d.App, e.Task.App), cmp.Or(d.Type, e.Task.Type)
		case i >= since && e.Kind == run.Answered:
			if d.Answer, answer = new(plan.Answer), e.Text; e.Data != nil {
				answer = ""
			}
		}
	}
	if d.Answer == nil || len(deeds) == 0 {
		return
	}
	*d.Answer = placeOf(deeds[len(deeds)-1].After, answer, d.text)
	// A model may sign off a change with a remark, which is no answer.
	if grammar.AsksForChange(d.text) && !grammar.TakesReasoning(d.text) && answer != "" && *d.Answer == (plan.Answer{}) {
		d.Answer = nil
	}
}

// gather adds the sub-goals and the proof, once the slots are known.
func (d *draft) gather(deeds []planner.Deed, task run.Task) {
	var steps []int
	for i, a := range d.acts {
		if steps = slices.Compact(append(steps, a.Step)); len(steps) > len(d.Goals) {
			d.Goals = append(d.Goals, d.values.Abstract(task.Steps[a.Step-1]))
		}
		d.Moves[i].Goal = len(steps) - 1
	}
	if len(d.Goals) < 2 {
		d.Goals = nil
	}
	for _, deed := range deeds {
		d.seen = append(d.seen, deed.Before)
	}
	d.Unsent = planner.Unsent(deeds) != nil
	if d.Answer != nil {
		d.Answer.Row, d.Answer.Before = d.values.Abstract(d.Answer.Row), d.values.Abstract(d.Answer.Before)
	} else if n := len(deeds); n > 0 && deeds[n-1].Verb == run.Assert && !deeds[n-1].Settled {
		d.keepProof(deeds[n-1])
	}
}

func digestOf(content string) string { return plan.Digest(strings.TrimSpace(content))[:12] }
