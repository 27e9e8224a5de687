package memory

import (
	"errors"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/core/template"
	"github.com/errand/errand/internal/planner"
)

// cacheHit is a plan with the values that a step gives it.
type cacheHit struct {
	plan.Plan
	values template.Values
	// same says that they are the values it was learned with.
	same bool
	// elsewhere says that its texts were written for another page or task.
	elsewhere bool
}

// rewrites reports whether the plan's texts must be written anew.
func (r cacheHit) rewrites() bool { return !r.same || r.elsewhere }

func (m *Memory) plansFor(step string) ([]plan.Plan, error) {
	if m.Stored == nil {
		return m.plans, nil
	}
	stored, err := m.Stored(step)
	return slices.Concat(stored, m.plans), err
}

// recall returns those of the plans that fit a step's words, the latest first.
func (m *Memory) recall(plans []plan.Plan, step string) (found []cacheHit) {
	for _, p := range plans {
		if values, fits := template.Fit(p.Step, p.Values(), step); fits && p.Choice == nil {
			same := slices.EqualFunc(p.Params, values, func(s plan.Param, value string) bool { return s.Secret || s.Value == value })
			found = append(found, cacheHit{p, values, same, m.current.contextHash != "" && p.ContextHash != "" && p.ContextHash != m.current.contextHash})
		}
	}
	slices.SortStableFunc(found, func(a, b cacheHit) int { return b.Learned.Compare(a.Learned) })
	return found
}

// Fitting returns those of the plans that fit any of the steps, on whichever page.
func Fitting(plans []plan.Plan, steps []string) (fitting []plan.Plan) {
	for _, p := range plans {
		if slices.ContainsFunc(steps, func(step string) bool { _, fits := template.Fit(p.Step, p.Values(), step); return fits }) {
			fitting = append(fitting, p)
		}
	}
	return fitting
}

// wantsModel says why the plan cannot serve without one.
func (r cacheHit) wantsModel() error {
	for _, planned := range r.Actions {
		switch {
		case planned.DependsOn == plan.OnPage:
			return fmt.Errorf("it is remembered, but %s was worked out for how things stood that day", planned.With(r.Values()))
		case planned.DependsOn == plan.OnGeneratedText && r.rewrites():
			return fmt.Errorf("it is remembered, but the text for %s was written for other values or another page", fieldOf(planned))
		case planned.DependsOn == plan.OnParams && !r.same:
			return fmt.Errorf("it is remembered with other values, and %s was chosen for those", planned.With(r.Values()))
		}
	}
	if r.Steps != "" && !r.same {
		return errors.New("it is remembered with other values, and its steps were written for those")
	}
	if r.Answer != nil && *r.Answer == (plan.Answer{}) {
		return planner.ErrReasoning
	}
	return nil
}

// Covers implements [planner.Memory].
func (m *Memory) Covers(step string) error {
	plans, err := m.plansFor(step)
	if err != nil {
		return err
	}
	why := planner.ErrNoPlan
	for _, p := range plans {
		if p.Source == journal.Model && template.Resembles(p.Step, step) {
			why = fmt.Errorf("it is like the remembered %q, but may differ in more than its values; if it does not, put each value in quotes", p.Step)
		}
	}
	for _, r := range m.recall(plans, step) {
		if r.Source == journal.Model {
			if why = r.wantsModel(); why == nil {
				break
			}
		}
	}
	return why
}

// choose picks the plan that fits the page. Readable says that the rules can read the step.
func (m *Memory) choose(s *page.Snapshot, goal planner.Goal, readable bool) (best *cacheHit) {
	top := 0
	for _, r := range m.recall(m.current.plans, goal.Text) {
		astray := slices.ContainsFunc(r.About, func(name string) bool { return !english.Mentions(m.current.subject, r.values.Fill(name)) })
		if r.Source != journal.Model && !readable || r.FormPending && goal.Ends || astray {
			continue
		}
		here, found := r.Page == m.current.page, false
		if first := r.First(); first != nil {
			f := first.Rewrite(r.values.Fill, r.values.Fill)
			_, err := f.Find(s)
			found = err == nil
			// One address may show many forms.
			here = here && (found || r.Source == journal.Model || f.Section == "" || f.SectionStands(s) || english.Mentions(goal.Text, f.Section))
		}
		// With nobody else to do the step, a plan for another page is worth waiting on.
		score := points(found, 16) + points(here, 8)
		if score > 0 || !readable && m.healer == nil {
			score += points(r.wantsModel() == nil, 32) + points(r.Source == journal.Model, 4) + points(r.same, 2) + 1
		}
		if score > top {
			best, top = &r, score
		}
	}
	return best
}

func points(holds bool, n int) int {
	if holds {
		return n
	}
	return 0
}
