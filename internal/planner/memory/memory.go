// Package memory is the planner that does what worked before, and costs nothing.
//
// A plan that a model worked out is replayed move by move. A written step is read by the rules each time, since its
// words hold its intent; there the plan says which elements those words meant, and what they must not be taken for.
package memory

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/errand/errand/internal/english"
	"github.com/errand/errand/internal/page"
	"github.com/errand/errand/internal/plan"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/run"
	"github.com/errand/errand/internal/slot"
)

// Memory serves one run.
type Memory struct {
	site  string
	plans []plan.Plan
	// adviser is nil without a model.
	adviser  planner.Adviser
	redactor *run.Redactor

	current attempt
	lessons []lesson
	// declared is nil unless the run is driven. It then has the values that may vary, by name.
	declared map[string]string
}

// attempt is the step in hand.
type attempt struct {
	step string
	// page is the kind that it started on, and since its first event in the journal.
	page  string
	since int
	// occasion is a digest of that page and the whole task.
	occasion string
	// subject is that page's title and main heading.
	subject string
	// used is the plan that serves it, if one does; guide is set once the rules have had a hand in it.
	used  *recollection
	guide *guide
	// repaired says that the plan no longer fitted, and adapted that a model made it serve other values.
	repaired, adapted bool
}

// lesson is a plan to keep if the run passes, and the ID of one to forget for it.
type lesson struct {
	plan.Plan
	replaces string
}

var _ planner.Memory = (*Memory)(nil)

// New returns the memory of a site, which is a host and port.
func New(site string, plans []plan.Plan, adviser planner.Adviser, redactor *run.Redactor) *Memory {
	return &Memory{site: site, plans: plans, adviser: adviser, redactor: redactor}
}

// recollection is a plan with the values that a step gives it.
type recollection struct {
	plan.Plan
	values slot.Values
	// same says that they are the values it was learned with.
	same bool
	// elsewhere says that its texts were written for another page or task.
	elsewhere bool
}

// rewrites reports whether the plan's texts must be written anew.
func (r recollection) rewrites() bool { return !r.same || r.elsewhere }

// recall returns the plans that fit a step's words, the latest first.
func (m *Memory) recall(step string) (found []recollection) {
	for _, p := range m.plans {
		if values, fits := slot.Fit(p.Step, p.Values(), step); fits {
			same := slices.EqualFunc(p.Slots, values, func(s plan.Slot, value string) bool { return s.Secret || s.Value == value })
			found = append(found, recollection{p, values, same, m.current.occasion != "" && p.Occasion != "" && p.Occasion != m.current.occasion})
		}
	}
	slices.SortStableFunc(found, func(a, b recollection) int { return b.Learned.Compare(a.Learned) })
	return found
}

// Fitting returns those of the plans that fit any of the steps, on whichever page.
func Fitting(plans []plan.Plan, steps []string) (fitting []plan.Plan) {
	for _, p := range plans {
		if slices.ContainsFunc(steps, func(step string) bool { _, fits := slot.Fit(p.Step, p.Values(), step); return fits }) {
			fitting = append(fitting, p)
		}
	}
	return fitting
}

// wantsModel says why the plan cannot serve without one.
func (r recollection) wantsModel() error {
	for _, move := range r.Moves {
		switch {
		case move.Varies == plan.WithPage:
			return fmt.Errorf("it is remembered, but %s was worked out for how things stood that day", move.With(r.Values()))
		case move.Varies == plan.Written && r.rewrites():
			return fmt.Errorf("it is remembered, but the text for %s was written for other values or another page", fieldOf(move))
		case move.Varies == plan.WithValues && !r.same:
			return fmt.Errorf("it is remembered with other values, and %s was chosen for those", move.With(r.Values()))
		}
	}
	if r.Answer != nil && *r.Answer == (plan.Answer{}) {
		return planner.ErrReasoning
	}
	return nil
}

// Covers implements [planner.Memory].
func (m *Memory) Covers(step string) error {
	why := planner.ErrNoPlan
	for _, p := range m.plans {
		if p.Source == run.Model && slot.Resembles(p.Step, step) {
			why = fmt.Errorf("it is like the remembered %q, but may differ in more than its values; if it does not, put each value in quotes", p.Step)
		}
	}
	for _, r := range m.recall(step) {
		if r.Source == run.Model {
			if why = r.wantsModel(); why == nil {
				break
			}
		}
	}
	return why
}

// Perform implements [planner.Memory].
func (m *Memory) Perform(ctx context.Context, stage planner.GoalStage, goal planner.Goal, otherwise planner.Plan) error {
	m.current = attempt{step: goal.Text, page: kindOf(stage.Page()), since: len(stage.Journal()), occasion: m.occasionOf(stage), subject: subjectOf(stage.Page())}
	r := m.choose(stage.Page(), goal, otherwise != nil)
	if r != nil && m.adviser == nil && r.wantsModel() != nil {
		if otherwise == nil {
			return fmt.Errorf("%w; run it with a model", r.wantsModel())
		}
		r = nil
	}
	if m.current.used = r; r != nil {
		stage.Record(run.Event{Kind: run.Recalled, Source: run.Memory, Text: r.ID})
	}
	if r != nil && r.Source == run.Model {
		err := m.replay(ctx, stage, r)
		if err == nil || otherwise == nil || len(stage.Deeds()) > 0 || !stage.Recoverable(ctx, err) {
			return err
		}
		m.repair(stage, run.Rules, err.Error())
		r = nil
	}
	if otherwise == nil && m.adviser == nil {
		return errors.New("it is remembered, but for another page than this; start where it was learned, or run it with a model")
	} else if otherwise == nil {
		return planner.ErrNoPlan
	}
	m.current.guide = newGuide(m, stage, r)
	return otherwise(ctx, m.current.guide)
}

// choose picks the plan that fits the page. Readable says that the rules can read the step.
func (m *Memory) choose(s *page.Snapshot, goal planner.Goal, readable bool) (best *recollection) {
	top := 0
	for _, r := range m.recall(goal.Text) {
		astray := slices.ContainsFunc(r.About, func(name string) bool { return !english.Mentions(m.current.subject, r.values.Fill(name)) })
		if r.Source != run.Model && !readable || r.Unsent && goal.Ends || astray {
			continue
		}
		here, found := r.Page == m.current.page, false
		if first := r.First(); first != nil {
			f := first.Rewrite(r.values.Fill, r.values.Fill)
			_, err := f.Find(s)
			found = err == nil
			// One address may show many forms.
			here = here && (found || r.Source == run.Model || f.Section == "" || f.SectionStands(s) || english.Mentions(goal.Text, f.Section))
		}
		// With nobody else to do the step, a plan for another page is worth waiting on.
		score := points(found, 16) + points(here, 8)
		if score > 0 || !readable && m.adviser == nil {
			score += points(r.wantsModel() == nil, 32) + points(r.Source == run.Model, 4) + points(r.same, 2) + 1
		}
		if score > top {
			best, top = &r, score
		}
	}
	return best
}

func subjectOf(s *page.Snapshot) string {
	subject := s.Title
	for _, e := range s.All(func(e *page.Element) bool { return e.Level == 1 }) {
		subject += "\n" + e.Name
	}
	return subject
}

// occasionOf is a digest of what a model may write a text from, besides the step: the page that it is on, and the rest of the task.
func (m *Memory) occasionOf(stage planner.GoalStage) string {
	s := stage.Page()
	_, path, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(s.URL, "https://"), "http://"), "/")
	facts := slices.Concat([]string{path}, stage.Journal()[0].Task.Steps)
	if at := slices.IndexFunc(s.Elements, func(e *page.Element) bool { return e.Role == "heading" }); at >= 0 {
		facts = append(facts, s.Elements[at].Name)
	}
	return digestOf(english.Fold(m.redactor.Redact(strings.Join(facts, "\n"))))
}

func points(holds bool, n int) int {
	if holds {
		return n
	}
	return 0
}

func (m *Memory) repair(stage planner.GoalStage, by run.Source, what string) {
	m.current.repaired = true
	stage.Record(run.Event{Kind: run.Repaired, Source: by, Text: what})
}

// Note implements [planner.Memory].
func (m *Memory) Note(stage planner.GoalStage, solved bool) {
	a := &m.current
	if a.used != nil && solved && !a.repaired && a.used.wantsModel() == nil {
		m.repair(stage, run.Model, "the remembered plan no longer did the step, and the model finished it")
	}
	if a.used != nil && !solved && !a.repaired && !a.adapted && a.used.Page == a.page {
		kept := a.used.Plan
		kept.Uses++
		m.lessons = append(m.lessons, lesson{Plan: kept.On(m.site)})
		return
	}
	source := run.Rules
	if solved || a.guide == nil {
		source = run.Model
	}
	learned, err := m.learn(stage, source)
	if errors.Is(err, errNothingToLearn) {
		return
	} else if err != nil {
		stage.Record(run.Event{Kind: run.Noted, Text: "the step is not remembered, as " + err.Error()})
		return
	}
	learned.Page, learned.Learned = a.page, time.Now().UTC()
	if slices.ContainsFunc(learned.Moves, func(move plan.Move) bool { return move.Varies == plan.Written }) {
		learned.Occasion = a.occasion
	}
	l := lesson{Plan: learned.On(m.site)}
	if a.repaired && a.used.Page == a.page {
		l.replaces = a.used.ID
	}
	m.lessons = append(m.lessons, l)
}

// Keep implements [planner.Memory].
func (m *Memory) Keep(stage planner.GoalStage) {
	for _, l := range m.lessons {
		encoded, _ := json.Marshal(l.Plan) // it holds only text and numbers
		if m.redactor.Found(string(encoded)) != nil {
			stage.Record(run.Event{Kind: run.Noted, Text: "a step is not remembered, as its plan would hold a secret"})
			continue
		}
		stage.Record(run.Event{Kind: run.Remembered, Plan: encoded, Text: l.replaces})
	}
}
