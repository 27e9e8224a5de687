// Package memory is the planner that does what worked before, and costs nothing.
//
// A plan that a model worked out is replayed action by action. A written step is read by the rules each time, since its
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
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/planner"
)

// Memory serves one run.
type Memory struct {
	// Unique is the run's {{unique}}, if it has one. A step that spells it out never comes again, so its plan is not kept.
	Unique string
	// RowValues are those of a batch's row. The rules' plan for a step that spells one out would serve that row alone, so it is not kept.
	RowValues []string
	// Stored, if it is set, returns more plans: all in the store that may bear on a step.
	Stored func(step string) ([]plan.Plan, error)

	site  string
	plans []plan.Plan
	// healer is nil without a model.
	healer   planner.Healer
	redactor *journal.Redactor

	current      attempt
	pendingPlans []pendingPlan
	// declared is nil unless the run is driven. It then has the values that may vary, by name.
	declared map[string]string
}

// attempt is the current step.
type attempt struct {
	step string
	// index is its place in the task.
	index int
	// plans are those that may bear on it.
	plans []plan.Plan
	// page is the kind that it started on, and since its first event in the journal.
	page  string
	since int
	// contextHash is a digest of that page and the whole task.
	contextHash string
	// subject is that page's title and main heading.
	subject string
	// used is the plan that serves it, if one does; locatorCache is set once the rules have taken part in it.
	used         *cacheHit
	locatorCache *locatorCache
	choices      []choice
	// repaired says that the plan no longer fitted, and adapted that a model made it serve other values.
	repaired, adapted bool
}

// pendingPlan is a plan to keep if the run passes, and the ID of one to forget for it.
type pendingPlan struct {
	plan.Plan
	replaces string
}

var _ planner.Memory = (*Memory)(nil)

// New returns the memory of a site, which is a host and port.
func New(site string, plans []plan.Plan, healer planner.Healer, redactor *journal.Redactor) *Memory {
	return &Memory{site: site, plans: plans, healer: healer, redactor: redactor}
}

// Perform implements [planner.Memory].
func (m *Memory) Perform(ctx context.Context, executor planner.GoalExecutor, goal planner.Goal, otherwise planner.Plan) error {
	plans, err := m.plansFor(goal.Text)
	if err != nil {
		return planner.FatalError{Err: err}
	}
	m.current = attempt{step: goal.Text, index: goal.Index, plans: plans, page: kindOf(executor.Page()), since: len(executor.Journal()), contextHash: m.contextHashOf(executor), subject: subjectOf(executor.Page())}
	r := m.choose(executor.Page(), goal, otherwise != nil)
	if r != nil && m.healer == nil && r.wantsModel() != nil {
		if otherwise == nil {
			return fmt.Errorf("%w; run it with a model", r.wantsModel())
		}
		r = nil
	}
	if m.current.used = r; r != nil {
		executor.Record(journal.Event{Kind: journal.Recalled, Source: journal.Memory, Text: r.ID})
	}
	if r != nil && r.Source == journal.Model {
		err := m.replay(ctx, executor, r)
		if err == nil || otherwise == nil || len(executor.Results()) > 0 || !executor.Recoverable(ctx, err) {
			return err
		}
		m.repair(executor, journal.Rules, err.Error())
		r = nil
	}
	if otherwise == nil && m.healer == nil {
		return errors.New("it is remembered, but for another page than this; start where it was learned, or run it with a model")
	} else if otherwise == nil {
		return planner.ErrNoPlan
	}
	m.current.locatorCache = newLocatorCache(m, executor, r)
	return otherwise(ctx, m.current.locatorCache)
}

func subjectOf(s *page.Snapshot) string {
	subject := s.Title
	for _, e := range s.All(func(e *page.Element) bool { return e.Level == 1 }) {
		subject += "\n" + e.Name
	}
	return subject
}

// contextHashOf is a digest of what a model may write a text from, besides the step: the page that it is on, and the rest of the task.
func (m *Memory) contextHashOf(executor planner.GoalExecutor) string {
	s := executor.Page()
	facts := slices.Concat([]string{pathOf(s.URL)}, executor.Journal()[0].Task.Steps)
	if at := slices.IndexFunc(s.Elements, func(e *page.Element) bool { return e.Role == "heading" }); at >= 0 {
		facts = append(facts, s.Elements[at].Name)
	}
	return digestOf(english.Fold(m.redactor.Redact(strings.Join(facts, "\n"))))
}

// pathOf leaves out the host, which another copy of the site does not share.
func pathOf(address string) string {
	_, path, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(address, "https://"), "http://"), "/")
	return path
}

func (m *Memory) repair(executor planner.GoalExecutor, by journal.Source, what string) {
	m.current.repaired = true
	executor.Record(journal.Event{Kind: journal.Repaired, Source: by, Text: what})
}

// Note implements [planner.Memory].
func (m *Memory) Note(executor planner.GoalExecutor, solved bool) {
	a := &m.current
	// A plan of the whole step would carry a choice over to other values.
	if len(a.choices) > 0 {
		if !solved {
			m.noteChoices(executor)
		}
		return
	}
	if a.used != nil && solved && !a.repaired && a.used.wantsModel() == nil {
		m.repair(executor, journal.Model, "the remembered plan no longer did the step, and the model finished it")
	}
	if a.used != nil && !solved && !a.repaired && !a.adapted && a.used.Page == a.page {
		kept := a.used.Plan
		kept.Uses++
		m.pendingPlans = append(m.pendingPlans, pendingPlan{Plan: kept.On(m.site)})
		return
	}
	// What was done for a row with an empty cell lacks what other rows need.
	if task.HasBlank(a.step) {
		return
	}
	source := journal.Rules
	if solved || a.locatorCache == nil {
		source = journal.Model
	}
	learned, err := m.learn(executor, source)
	if errors.Is(err, errNothingToLearn) || m.Unique != "" && strings.Contains(learned.Step, m.Unique) {
		return
	} else if err != nil {
		executor.Record(journal.Event{Kind: journal.Noted, Text: "the step is not remembered, as " + err.Error()})
		return
	}
	if source == journal.Rules && a.used == nil && m.spellsOutRow(learned.Step) {
		return
	}
	learned.Page, learned.Learned = a.page, time.Now().UTC()
	if slices.ContainsFunc(learned.Actions, func(planned plan.Action) bool { return planned.DependsOn == plan.OnGeneratedText }) {
		learned.ContextHash = a.contextHash
	}
	l := pendingPlan{Plan: learned.On(m.site)}
	if a.repaired && a.used.Page == a.page {
		l.replaces = a.used.ID
	}
	m.pendingPlans = append(m.pendingPlans, l)
}

// spellsOutRow looks within quotations, which is where a variable's value stands.
func (m *Memory) spellsOutRow(step string) bool {
	return slices.ContainsFunc(english.Read(step), func(token english.Token) bool {
		return token.Quoted && slices.ContainsFunc(m.RowValues, func(value string) bool { return strings.TrimSpace(value) != "" && strings.Contains(token.Text, value) })
	})
}

// Keep implements [planner.Memory].
func (m *Memory) Keep(executor planner.GoalExecutor) {
	for _, l := range m.pendingPlans {
		encoded, _ := json.Marshal(l.Plan) // it holds only text and numbers
		if m.redactor.Redact(string(encoded)) != string(encoded) {
			executor.Record(journal.Event{Kind: journal.Noted, Text: "a step is not remembered, as its plan would hold a secret"})
			continue
		}
		executor.Record(journal.Event{Kind: journal.Remembered, Plan: encoded, Text: l.replaces})
	}
}
