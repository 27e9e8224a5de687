// Package rules is the planner that needs no model. The grammar says what a
// step may mean, the page settles which reading holds, and each intent is a few lines over the executor.
package rules

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/planner/widget"
)

// Planner plans the steps of one run. Later steps refer to earlier ones, so it remembers them.
type Planner struct {
	// Access says which files may be uploaded.
	Access planner.Access

	steps     [][]grammar.Parsed
	variables map[string]string
	// subject is what "it" means, and the rest are the last text searched for, read and typed.
	subject               *page.Element
	query, reading, typed string
	// copiedBeforeReading is what the page had copied when a step last read, and permissions those that steps have settled.
	copiedBeforeReading *string
	permissions         []string
	// record is the name of the latest record that a step named, and changed says that something has been saved since.
	record  string
	changed bool
	// unfiltered is the page before the latest search, until a result is opened or something else is done.
	unfiltered *page.Snapshot
	// downloadedAt is the number of the latest action of the latest step that downloaded.
	downloadedAt int
	// pendingForm is a thing whose form is filled in and waits for the clauses that go on filling it.
	pendingForm *grammar.Command
}

// New returns a planner for one run.
func New() *Planner { return &Planner{variables: map[string]string{}} }

// Source names the planner in the journal.
func (*Planner) Source() journal.Source { return journal.Rules }

// Plan reads a step, and declines a goal or what the grammar cannot read.
func (p *Planner) Plan(text string, goal bool) (planner.Plan, error) {
	readings, err := parseSparing(text)
	if err == nil && goal {
		err = fmt.Errorf("%q takes judgement; write it as steps, with any text to type in quotes", text)
	}
	if err != nil {
		// The step before must know that it is not the last.
		p.steps = append(p.steps, []grammar.Parsed{{Command: grammar.Command{Intent: grammar.Nothing}}})
		return nil, err
	}
	if err := p.checkFiles(readings); err != nil {
		return nil, planner.FatalError{Err: err}
	}
	position := len(p.steps)
	p.steps = append(p.steps, readings)
	return func(ctx context.Context, executor planner.Executor) error {
		return (&stepExecutor{Planner: p, Executor: executor}).step(ctx, readings, p.steps[position+1:])
	}, nil
}

func (h *stepExecutor) step(ctx context.Context, readings []grammar.Parsed, later [][]grammar.Parsed) error {
	for len(readings) > 0 {
		if err := h.matchSelectors(ctx, readings); err != nil {
			return err
		}
		reading, err := h.disambiguate(ctx, readings)
		if err == nil && !reading.Scope.Empty() {
			err = h.goTo(ctx, reading.Scope)
		}
		h.upcoming, h.checkFollows = nextChecks(append([][]grammar.Parsed{reading.Then}, later...))
		if h.clause, h.next = reading.Text, reading.Then; len(h.next) == 0 && len(later) > 0 {
			h.next = later[0]
		}
		if err == nil {
			err = h.permitAhead(ctx, reading, later)
		}
		h.noteRecord(reading.Command)
		targets := reading.Each
		if targets == nil {
			targets = []locator.Query{reading.Target}
		}
		for i := 0; i < len(targets) && err == nil; i++ {
			reading.Target = targets[i]
			err = h.perform(widget.WithNext(ctx, h.nextUses), reading.Command)
		}
		if name := h.beyondThisPage(reading.Command, err); name != "" {
			err = h.searchAndRetry(ctx, reading.Command, name, err)
		}
		if _, missing := errors.AsType[*locator.Missing](err); missing && reading.Optional {
			err = nil
		}
		if suggestions := h.suggest(reading.Command, err); suggestions != nil {
			err = h.offer(ctx, suggestions)
		}
		if err == nil && h.pendingForm != nil {
			err = h.finishMaking(ctx)
		}
		// Nobody may make a failed check come true, or stand in for a variable that later steps rest on.
		if err != nil && (reading.Intent == grammar.Expect || reading.Intent == grammar.Await || reading.Intent == grammar.Read && reading.Value != "") {
			return planner.FatalError{Err: err}
		}
		if err != nil {
			return err
		}
		readings = reading.Then
	}
	return nil
}

// final reports whether the task asks for nothing more to be done after this clause.
func (h *stepExecutor) final() bool {
	return len(h.next) == 0 || grammar.Plainest(h.next).Intent == grammar.CloseBrowser
}

// nextClicks reports whether the next clause is a click on this element, which this one must then leave to it.
func (h *stepExecutor) nextClicks(e *page.Element) bool {
	return slices.ContainsFunc(h.next, func(r grammar.Parsed) bool {
		found, err := h.finder(h.Page()).Find(r.Target, locator.Click)
		return r.Intent == grammar.Submit || (r.Intent == grammar.Click || r.Intent == grammar.Do) && err == nil && found.Element == e
	})
}

func isCheck(c grammar.Command) bool {
	return c.Intent == grammar.Expect || c.Intent == grammar.Await || c.Intent == grammar.Read
}

// nextChecks returns what the next checks assert, and whether there is any check to come. It stops at the first action after those.
func nextChecks(steps [][]grammar.Parsed) (assertions []step.Assertion, found bool) {
	for _, readings := range steps {
		if found && len(readings) > 0 && !isCheck(grammar.Plainest(readings).Command) {
			break
		}
		grammar.Walk(readings, func(c grammar.Command) {
			found = found || isCheck(c)
			for _, claim := range c.Claims {
				assertions = append(assertions, claim.Assertion)
			}
		})
	}
	return assertions, found
}

// stepExecutor does one step. It wraps an executor, with what the planner knows added to each action.
type stepExecutor struct {
	*Planner
	planner.Executor
	upcoming     []step.Assertion
	checkFollows bool
	// clause is what is being done, as written, and next the readings of the one after it.
	clause string
	next   []grammar.Parsed
}

func (h *stepExecutor) Act(ctx context.Context, decide func(*page.Snapshot) (journal.Action, error)) error {
	defer h.noteSearch()
	return h.Executor.Act(ctx, func(s *page.Snapshot) (journal.Action, error) {
		action, err := decide(s)
		if action.Upcoming, action.CheckFollows = new(h.upcoming), h.checkFollows; action.Reason == "" {
			action.Reason = h.clause
		}
		if target := s.Element(action.Element); target != nil && err == nil {
			h.subject = target
		}
		return action, err
	})
}

func (h *stepExecutor) do(ctx context.Context, action journal.Action, target *page.Element) error {
	return planner.Do(ctx, h, action, target)
}
