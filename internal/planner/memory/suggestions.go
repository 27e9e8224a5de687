package memory

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/core/template"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/planner"
)

// A person who picks a suggestion says what one task means, and no other: after "Create Apollo", "Click Edit"
// is another button than after "Create Zeus". So each choice is a plan of its own, with no values that may vary.

// choice is a suggestion that was taken in the current step.
type choice struct {
	plan.Plan
	// on is the page that it was taken on, and results counts the step's actions before it.
	on      *page.Snapshot
	results int
}

// Choose implements [planner.Chooser]. It takes a remembered choice if one still holds, and else passes the question on.
func (r *locatorCache) Choose(ctx context.Context, offer *planner.Suggestions) (string, error) {
	a, before := &r.memory.current, r.Page()
	taken := plan.Plan{Page: a.page, Source: journal.Rules, Choice: &plan.Choice{Clause: offer.Clause}, ContextHash: r.occasion()}
	taken.Step, _ = template.Cut(a.step, nil)
	if known, target := r.recallChoice(taken.On(r.memory.site).ID, offer.Steps); target != nil {
		taken, r.pinned = known, target
		r.Record(journal.Event{Kind: journal.Chosen, Source: journal.Memory, Choice: &journal.Choice{Clause: offer.Clause, Step: known.Choice.Step, Remembered: true}})
	} else {
		chosen, err := r.GoalExecutor.Choose(ctx, offer)
		if chosen == "" || err != nil {
			return "", err
		}
		if goesByPosition(chosen) && page.Reordered(before, r.Page()) {
			return "", planner.FatalError{Err: fmt.Errorf("the page changed while you chose, so `%s` may now mean something else, and was not done; name the item in the task", chosen)}
		}
		taken.Choice.Step = chosen
	}
	clear(r.locators) // what the step's own words once meant must not overrule the choice
	a.choices = append(a.choices, choice{taken, r.Page(), len(r.Results())})
	return taken.Choice.Step, nil
}

// occasion is a digest of the task, letter for letter, with where it started and how far it has got.
func (r *locatorCache) occasion() string {
	events, a := r.Journal(), r.memory.current
	first := events[slices.IndexFunc(events, func(e journal.Event) bool { return e.Kind == journal.Observed })]
	facts := []string{pathOf(cmp.Or(events[0].Task.URL, first.URL)), fmt.Sprint(a.index, len(a.choices))}
	for _, step := range events[0].Task.Steps {
		tidy, _ := template.Cut(step, nil)
		facts = append(facts, tidy)
	}
	return digestOf(r.memory.redactor.Redact(strings.Join(facts, "\n")))
}

// recallChoice returns the latest plan with an ID and the element that it chose, if both its words and that element are still on offer.
func (r *locatorCache) recallChoice(id string, offered []string) (known plan.Plan, target *page.Element) {
	for _, p := range r.memory.current.plans {
		if p.ID == id && p.Choice != nil && !p.Learned.Before(known.Learned) {
			known = p
		}
	}
	if known.First() != nil && slices.Contains(offered, known.Choice.Step) {
		target, _ = known.First().Find(r.Page())
	}
	return known, target
}

// keepToChoice refuses a first target in another row than the remembered one, as the same words may have come to fit a newer record better.
func (r *locatorCache) keepToChoice(target *page.Element) error {
	if r.pinned == nil || target == nil {
		return nil
	}
	pinned := cmp.Or(target.Snapshot().Refind(r.pinned), r.pinned)
	if target.Row() != "" && pinned.Row() != "" && target.Row() != pinned.Row() {
		return planner.FatalError{Err: fmt.Errorf("the remembered choice was for the row %q, and its words now lead to %q; name the row in the task, or choose again with --clear-cache", pinned.Row(), target.Row())}
	}
	return nil
}

// noteChoices has the step's choices kept if the run passes.
func (m *Memory) noteChoices(executor planner.GoalExecutor) {
	for _, c := range m.current.choices {
		if c.ID != "" {
			c.Uses++
		} else if err := m.learnChoice(executor, &c); err != nil {
			executor.Record(journal.Event{Kind: journal.Noted, Text: "the choice is not remembered, as " + err.Error()})
			continue
		}
		m.pendingPlans = append(m.pendingPlans, pendingPlan{Plan: c.On(m.site)})
	}
}

var errByPosition = errors.New("it goes by position, and something else may stand there next time")

// learnChoice adds what the chosen words led to.
func (m *Memory) learnChoice(executor planner.GoalExecutor, c *choice) error {
	steps := executor.Journal()[0].Task.Steps
	switch {
	case goesByPosition(c.Choice.Clause), goesByPosition(c.Choice.Step):
		return errByPosition
	case task.AwaitsReading(strings.Join(steps[:m.current.index+1], "\n"), steps):
		return errors.New("it may depend on a value that is read from the page")
	}
	for _, result := range executor.Results()[c.results:] {
		target := c.on.Refind(result.On)
		if target == nil || result.Aside {
			continue
		}
		f, proven := locator.FingerprintOf(target, c.Choice.Step)
		if !proven || f.Nth != 0 {
			return errByPosition
		}
		c.Actions, c.Learned = []plan.Action{{Verb: result.Verb, Target: &f}}, time.Now().UTC()
		return nil
	}
	return errors.New("it led to no element that could be known again")
}

var positions = english.List("top|bottom|upper|lower|leftmost|rightmost|latest|newest|oldest|earliest|recent")

// goesByPosition reports whether a clause says where in a list its target stands. In quotes or with a capital, such a word is part of a name.
func goesByPosition(clause string) bool {
	words := english.Read(clause)
	for i, word := range words {
		_, number := english.Count(strings.TrimPrefix(word.Word, "#"))
		switch {
		case word.Capitalised(), words[i+1:].StartsWith("name"):
		case english.Ordinal(word.Word) != 0, words[i : i+1].Is(positions), number && words[:i].EndsWith("row|result|line|entry"):
			return true
		}
	}
	return false
}
