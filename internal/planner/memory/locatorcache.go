package memory

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/planner"
)

// locatorCache is the executor for a written step. It holds the rules to the elements that the step's words meant before, and notes which they mean now.
type locatorCache struct {
	planner.GoalExecutor
	memory *Memory
	// locators are the remembered actions that are still to come, by the words that named their targets.
	locators map[string]*cachedLocator
	same     bool
	// named holds the words for each element that the rules have found, and said those for the ones acted on.
	named, said map[identity]naming
	// pinned is the element of a remembered choice, until the first action after it.
	pinned *page.Element
}

type identity struct {
	document string
	number   int
}

func identityOf(e *page.Element) identity { return identity{e.Snapshot().Document, e.Number} }

type naming struct {
	words string
	// sole says that the words alone picked it, and not the state of the page as well.
	sole bool
}

type cachedLocator struct {
	plan.Action
	missedAt time.Time
	// held is the element as last found by its fingerprint, and mended by the rest of that.
	held, mended identity
}

// grace is how long a target is waited for under its own name.
const grace = time.Second

func newLocatorCache(m *Memory, executor planner.GoalExecutor, used *cacheHit) *locatorCache {
	r := &locatorCache{GoalExecutor: executor, memory: m, locators: map[string]*cachedLocator{}, named: map[identity]naming{}, said: map[identity]naming{}}
	if used != nil {
		for _, planned := range slices.Backward(used.Actions) {
			if planned = planned.With(used.values); planned.Description != "" && planned.Target != nil {
				r.locators[key(planned.Description)] = &cachedLocator{Action: planned}
			}
		}
		r.same = used.same
	}
	return r
}

func key(words string) string { return english.Fold(words) }

// Lookup implements [planner.Reminder].
func (r *locatorCache) Lookup(search locator.Search) (locator.Match, error) {
	found, err, sole := search.Best, search.Err, search.Equals == 1
	if p := r.locators[key(search.Words)]; p != nil {
		found, err = p.settle(search, r.same)
		sole = sole || found.Element != nil && (identityOf(found.Element) == p.held || identityOf(found.Element) == p.mended)
	}
	if err == nil && found.Reading.Names() {
		r.named[identityOf(found.Element)] = naming{search.Words, sole}
	}
	return found, err
}

// settle weighs what the rules found against what is remembered.
func (p *cachedLocator) settle(search locator.Search, same bool) (locator.Match, error) {
	f, best, s := p.Target, search.Best, search.Snapshot
	as := func(e *page.Element, score float64) (locator.Match, error) {
		return locator.Match{Element: e, Score: max(score, best.Score), Reading: locator.Alternative{Name: e.Caption()}}, nil
	}
	// What a cell shows is a value, which may have changed, or moved to another column.
	if search.Err == nil && best.ByColumn && f.Surrounds(best.Element) {
		p.held = identityOf(best.Element)
		return best, nil
	}
	held, missing := f.Find(s)
	if held != nil && search.Allows(held) {
		p.held = identityOf(held)
	}
	switch {
	case search.Err == nil && (best.Element == held || isInUse(best.Element) && best.Score >= locator.Sure && !slices.Contains(f.Exclude, best.Caption())):
		return best, nil
	case search.Err == nil && english.Fold(best.Caption()) == key(search.Words) && english.Fold(f.Name) != key(search.Words):
		return best, nil // the page now has just what the step says
	case search.Err == nil && !same && held != nil && f.Row == "" && locator.RecordOf(held) == nil && best.Caption() == held.Caption():
		return best, nil // where another of the app's controls was says nothing of this one
	case held != nil && search.Allows(held):
		return as(held, locator.Sure)
	case held != nil, errors.As(missing, new(*locator.Ambiguous)):
		return best, search.Err
	}
	if p.missedAt.IsZero() {
		p.missedAt = time.Now()
	}
	if renamed := f.ByTestID(s); renamed != nil && search.Allows(renamed) && !p.Has(plan.TogglesLabel) {
		if p.mended = identityOf(renamed); time.Since(p.missedAt) > grace || renamed == best.Element {
			return as(renamed, locator.Sure)
		}
		return locator.Match{}, planner.Retryable(&locator.Missing{Words: search.Words, What: "element"})
	}
	if search.Err == nil && isNeighbour(f, search, same) {
		return locator.Match{}, lostTarget{&locator.Missing{Words: f.String()}, fmt.Sprintf("%s is another thing; if that is what the step means now, use --clear-cache", best.Element)}
	}
	return best, search.Err
}

// isInUse reports whether an element is in what the earlier steps have opened or are filling in.
func isInUse(e *page.Element) bool {
	focused := e.Snapshot().Focused()
	return locator.PopupOf(e) != nil && locator.PopupOf(e).Born() > 0 || e.Form() != nil && focused != nil && e.Form().Contains(focused)
}

// isNeighbour reports whether the rules, with the target gone, have settled for something that is known not to be it.
func isNeighbour(f *locator.Fingerprint, search locator.Search, same bool) bool {
	e := search.Best.Element
	switch {
	case !same:
		return false // the words are others, and are the rules' to read
	case slices.Contains(f.Exclude, e.Caption()):
		return true
	case f.Surrounds(e):
		return english.Fold(e.Caption()) != key(search.Words) && search.Best.Score < 0.97 && (!f.MayBe(e) || !f.IsRewording(e))
	case f.Row != "":
		return english.Mentions(search.Words, f.Row)
	}
	return english.Mentions(search.Words, f.Section) || e.Born() == 0 && f.SectionStands(search.Snapshot)
}

func (r *locatorCache) Act(ctx context.Context, decide func(*page.Snapshot) (journal.Action, error)) error {
	var target *page.Element
	var verb step.Verb
	err := r.GoalExecutor.Act(ctx, func(s *page.Snapshot) (journal.Action, error) {
		action, err := decide(s)
		target, verb = s.Element(action.Element), action.Verb
		if err == nil {
			err = r.keepToChoice(target)
		}
		return action, err
	})
	if target != nil {
		r.pinned = nil
	}
	if err != nil || target == nil || verb.Is(step.Checking) || verb == step.Hover {
		return err
	}
	id := identityOf(target)
	name, named := r.named[id]
	if _, again := r.said[id]; again || !named {
		return nil
	}
	r.said[id] = name
	p := r.locators[key(name.words)]
	if delete(r.locators, key(name.words)); p == nil || p.held == id {
		return nil
	}
	if p.mended != id {
		if r.same && p.held == (identity{}) && (target.Born() == 0 || p.Target.Surrounds(target)) {
			r.memory.repair(r, journal.Rules, fmt.Sprintf("%s is gone, and the rules found %s", p.Target, target))
		}
		return nil
	}
	r.memory.repair(r, journal.Memory, fmt.Sprintf("%s is now %s", p.Target, target))
	if p.Verb != verb {
		return nil
	}
	return effectsHold(p.Action, []planner.ActionResult{r.Last()})
}
