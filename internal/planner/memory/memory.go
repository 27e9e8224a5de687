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

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/core/run"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/planner"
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
	// used is the plan that serves it, if one does; reminder is set once the rules have had a hand in it.
	used     *recollection
	reminder *reminder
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
	m.current.reminder = newReminder(m, stage, r)
	return otherwise(ctx, m.current.reminder)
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
	// What was done for a row with an empty cell lacks what other rows need.
	if task.HasBlank(a.step) {
		return
	}
	source := run.Rules
	if solved || a.reminder == nil {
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
		if m.redactor.Redact(string(encoded)) != string(encoded) {
			stage.Record(run.Event{Kind: run.Noted, Text: "a step is not remembered, as its plan would hold a secret"})
			continue
		}
		stage.Record(run.Event{Kind: run.Remembered, Plan: encoded, Text: l.replaces})
	}
}
