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
	"github.com/errand/errand/internal/lang/task"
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
	// sought is the latest name that was searched for though no step said to search.
	sought string
	// downloadedAt is the number of the latest action of the latest step that downloaded.
	downloadedAt int
	// networked says that a step has sent or mocked a request, and pageActionsAtReply is the number of the last action on the page before it.
	networked          bool
	pageActionsAtReply int
	// pendingForm is a thing whose form is filled in and waits for the clauses that go on filling it.
	pendingForm *grammar.Command
	// pendingChange is the like for a record that is being changed.
	pendingChange *change
	draft         draft

	// steps has nil where a loop ends. texts are the steps' words, and readNames and itemNames the variables that they give values.
	texts, readNames, itemNames []string
	// planning are the loops whose steps are being planned, and loops those that are running.
	planning, loops []*loop
	// tables has the records that steps have read by name, and tableNames says which step has which name in the run's data.
	tables     map[string]dataset
	tableNames map[string]*grammar.Table
	// byModel says that a model wrote the steps.
	byModel bool
	// trail has the actions since the page was loaded that only changed what it shows.
	trail []planner.ActionResult
	// selectors are those without which a loop's item is no element of its own.
	selectors []page.Selector
}

// New returns a planner for one run.
func New() *Planner {
	return &Planner{variables: map[string]string{}, tables: map[string]dataset{}, tableNames: map[string]*grammar.Table{}}
}

var _ planner.BlockPlanner = (*Planner)(nil)

// Source names the planner in the journal.
func (*Planner) Source() journal.Source { return journal.Rules }

// Plan reads a step, and declines a goal or what the grammar cannot read.
func (p *Planner) Plan(text string, goal bool) (planner.Plan, error) {
	readings, err := parseSparing(text)
	p.texts = append(p.texts, text)
	grammar.Walk(readings, func(c grammar.Command) {
		if c.Intent == grammar.Read || c.Intent == grammar.ReadTable && c.Table.Aggregate != "" {
			p.readNames = append(p.readNames, task.FoldName(c.Value))
		}
	})
	if err == nil && goal {
		err = fmt.Errorf("%q takes judgement; write it as steps, with any text to type in quotes", text)
	}
	if err == nil && p.byModel {
		err = refuseForModel(readings)
	}
	if err != nil {
		// The step before must know that it is not the last.
		p.steps = append(p.steps, []grammar.Parsed{{Command: grammar.Command{Intent: grammar.Nothing}}})
		if grammar.IsHTTP(text) {
			err = planner.FatalError{Err: err}
		}
		return nil, err
	}
	if err := p.checkFiles(readings); err != nil {
		return nil, planner.FatalError{Err: err}
	}
	position := len(p.steps)
	p.steps = append(p.steps, readings)
	return func(ctx context.Context, executor planner.Executor) error {
		later := p.steps[position+1:]
		if end := slices.IndexFunc(later, func(readings []grammar.Parsed) bool { return readings == nil }); end >= 0 {
			later = later[:end]
		}
		return (&stepExecutor{Planner: p, Executor: executor}).step(ctx, readings, later)
	}, nil
}

func (h *stepExecutor) step(ctx context.Context, readings []grammar.Parsed, later [][]grammar.Parsed) error {
	for len(readings) > 0 {
		if err := h.matchSelectors(ctx, readings); err != nil {
			return err
		}
		if plainest := grammar.Plainest(readings); task.HasBraces(plainest.Text) {
			if err := h.checkVariables(plainest.Text, plainest.Command, false); err != nil {
				return planner.FatalError{Err: err}
			}
		}
		reading, err := h.disambiguate(ctx, readings)
		if err == nil && !reading.Scope.Empty() {
			err = h.goTo(ctx, reading.Scope)
		}
		h.upcoming, h.checkFollows = nextChecks(append([][]grammar.Parsed{reading.Then}, later...))
		h.upcoming = withStatusesAsked(h.upcoming, reading.Then, later)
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
			h.command = reading.Command
			err = h.perform(widget.WithNext(ctx, h.nextUses), reading.Command)
		}
		if name := h.beyondThisPage(reading.Command, err); name != "" {
			err = h.searchAndRetry(ctx, reading.Command, name, err)
		}
		if _, missing := errors.AsType[*locator.Missing](err); missing && reading.Optional {
			err = nil
		}
		h.command = grammar.Command{} // what follows is not found by its words
		if suggestions := h.suggest(reading.Command, err); suggestions != nil {
			err = h.offer(ctx, suggestions)
		}
		if err == nil {
			err = h.checkChoices(reading)
		}
		if err == nil && h.pendingForm != nil {
			err = h.finishMaking(ctx)
		}
		if err == nil {
			h.finishDraft(reading.Command)
		}
		if err != nil {
			h.pendingChange = nil
		} else if h.pendingChange != nil {
			err = h.finishChanging(ctx, reading.Command)
		}
		// Nobody may make a failed check come true, or stand in for a variable that later steps rest on.
		if err != nil && (reading.Intent == grammar.Expect || reading.Intent == grammar.Await || isReading(reading.Command) && reading.Value != "") {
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

func isReading(c grammar.Command) bool {
	return c.Intent == grammar.Read || c.Intent == grammar.ReadTable
}

func isCheck(c grammar.Command) bool {
	return c.Intent == grammar.Expect || c.Intent == grammar.Await || c.Intent == grammar.Read
}

// nextChecks returns what the next checks assert, and whether there is any check to come. It stops at the first action after those.
func nextChecks(steps [][]grammar.Parsed) (assertions []step.Assertion, found bool) {
	passed := 0
	for _, readings := range steps {
		// A condition looks only at what the step just before it left, and nothing says which steps come after it.
		if len(readings) > 0 && readings[0].Intent == grammar.Nothing && readings[0].Claims != nil {
			for i := 0; i < len(readings[0].Claims) && passed == 0; i++ {
				assertions = append(assertions, readings[0].Claims[i].Assertion)
			}
			break
		}
		passed += len(readings)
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
	// command is the reading of the clause that is being carried out.
	command grammar.Command
	// choices are those that one verb has made so far.
	choices widget.Choices
	// paging says that its actions only lead back to a list.
	paging bool
	// inspect asks the browser what the latest snapshot does not have. Await sets it.
	inspect func(step.Matcher, *page.Element) ([]string, error)
}

func (h *stepExecutor) Act(ctx context.Context, decide func(*page.Snapshot) (journal.Action, error)) error {
	defer h.followTrail()
	defer h.followDraft()
	defer h.noteSearch()
	return h.Executor.Act(ctx, func(s *page.Snapshot) (journal.Action, error) {
		action, err := decide(s)
		action.Paging = action.Paging || h.paging
		if action.Upcoming, action.CheckFollows = new(h.upcoming), h.checkFollows; action.Reason == "" {
			action.Reason = h.clause
		}
		if target := s.Element(action.Element); target != nil && err == nil && !action.Paging {
			if err = h.checkMeant(target); err == nil {
				h.subject = target
			}
		}
		return action, err
	})
}

func (h *stepExecutor) do(ctx context.Context, action journal.Action, target *page.Element) error {
	return planner.Do(ctx, h, action, target)
}
