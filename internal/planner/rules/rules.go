// Package rules is the planner that needs no model. The grammar says what a
// step may mean, the page settles which reading holds, and each intent is a few lines over the stage.
package rules

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/grammar"
	"github.com/errand/errand/internal/match"
	"github.com/errand/errand/internal/page"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/run"
)

// Planner plans the steps of one run. Later steps refer to earlier ones, so it remembers them.
type Planner struct {
	// Reach says which files may be uploaded.
	Reach planner.Reach

	steps     [][]grammar.Reading
	variables map[string]string
	// subject is what "it" means, and the rest are the last text searched for, read and typed.
	subject               *page.Element
	query, reading, typed string
	// unsent is a thing whose form is filled in and waits for the clauses that go on filling it.
	unsent *grammar.Command
}

// New returns a planner for one run.
func New() *Planner { return &Planner{variables: map[string]string{}} }

// Source names the planner in the journal.
func (*Planner) Source() run.Source { return run.Rules }

// Plan reads a step, and declines a goal or what the grammar cannot read.
func (p *Planner) Plan(step string, goal bool) (planner.Plan, error) {
	readings, err := grammar.Parse(step)
	if err == nil && goal {
		err = fmt.Errorf("%q takes judgement; write it as steps, with any text to type in quotes", step)
	}
	if err != nil {
		// The step before must know that it is not the last.
		p.steps = append(p.steps, []grammar.Reading{{Command: grammar.Command{Intent: grammar.Nothing}}})
		return nil, err
	}
	if err := p.checkFiles(readings); err != nil {
		return nil, planner.Final{Err: err}
	}
	position := len(p.steps)
	p.steps = append(p.steps, readings)
	return func(ctx context.Context, stage planner.Stage) error {
		return (&hand{Planner: p, Stage: stage}).step(ctx, readings, p.steps[position+1:])
	}, nil
}

func (h *hand) step(ctx context.Context, readings []grammar.Reading, later [][]grammar.Reading) error {
	for _, step := range append([][]grammar.Reading{readings}, later...) {
		h.foreseen = append(h.foreseen, soughtBy(step)...)
	}
	for len(readings) > 0 {
		reading, err := h.settle(ctx, readings)
		if h.clause, h.next = reading.Text, reading.Then; len(h.next) == 0 && len(later) > 0 {
			h.next = later[0]
		}
		targets := reading.Each
		if targets == nil {
			targets = []match.Description{reading.Target}
		}
		for i := 0; i < len(targets) && err == nil; i++ {
			reading.Target = targets[i]
			err = h.perform(ctx, reading.Command)
		}
		if _, missing := errors.AsType[*match.Missing](err); missing && reading.Optional {
			err = nil
		}
		if err == nil && h.unsent != nil {
			err = h.finishMaking(ctx)
		}
		// Nobody may make a failed check come true, or stand in for a variable that later steps rest on.
		if err != nil && (reading.Intent == grammar.Expect || reading.Intent == grammar.Await || reading.Intent == grammar.Read && reading.Value != "") {
			return planner.Final{Err: err}
		}
		if err != nil {
			return err
		}
		readings = reading.Then
	}
	return nil
}

// final reports whether the task asks for nothing more to be done after this clause.
func (h *hand) final() bool {
	return len(h.next) == 0 || grammar.Plainest(h.next).Intent == grammar.CloseBrowser
}

// nextClicks reports whether the next clause is a click on this element, which this one must then leave to it.
func (h *hand) nextClicks(e *page.Element) bool {
	return slices.ContainsFunc(h.next, func(r grammar.Reading) bool {
		found, err := h.finder(h.Page()).Find(r.Target, match.Click)
		return r.Intent == grammar.Submit || (r.Intent == grammar.Click || r.Intent == grammar.Do) && err == nil && found.Element == e
	})
}

func soughtBy(readings []grammar.Reading) (words []string) {
	grammar.Walk(readings, func(c grammar.Command) {
		for _, claim := range c.Claims {
			if claim.Test == grammar.Complains && !claim.Not {
				words = append(words, run.AnyError)
			} else if claim.Value != "" && !claim.Not {
				words = append(words, claim.Value)
			}
		}
	})
	return words
}

// hand does one step. It is the stage, with what the planner knows added to each action.
type hand struct {
	*Planner
	planner.Stage
	foreseen []string
	// clause is what is being done, as written, and next the readings of the one after it.
	clause string
	next   []grammar.Reading
}

func (h *hand) Act(ctx context.Context, decide func(*page.Snapshot) (run.Action, error)) error {
	return h.Stage.Act(ctx, func(s *page.Snapshot) (run.Action, error) {
		action, err := decide(s)
		if action.Foreseen = strings.Join(h.foreseen, "\n"); action.Reason == "" {
			action.Reason = h.clause
		}
		if target := s.Element(action.Element); target != nil && err == nil {
			h.subject = target
		}
		return action, err
	})
}

func (h *hand) do(ctx context.Context, action run.Action, target *page.Element) error {
	return planner.Do(ctx, h, action, target)
}

func (h *hand) perform(ctx context.Context, c grammar.Command) error {
	if c.Optional && !c.Target.Empty() {
		if err := h.Await(ctx, planner.Patience/4, func(s *page.Snapshot) error { _, err := h.fit(s, c); return err }); err != nil {
			return err
		}
	}
	switch c.Intent {
	case grammar.Visit:
		return h.visit(ctx, c)
	case grammar.Back, grammar.Forward, grammar.Reload:
		return h.do(ctx, run.Action{Verb: run.Verb(c.Intent)}, nil)
	case grammar.Click, grammar.DoubleClick, grammar.RightClick, grammar.Hover, grammar.Open:
		return repeat(c.Times, func() error { return h.point(ctx, c) })
	case grammar.Do, grammar.Submit:
		return h.doButton(ctx, c)
	case grammar.Drag:
		return h.drag(ctx, c)
	case grammar.Scroll, grammar.ScrollTo:
		return repeat(c.Times, func() error { return h.scroll(ctx, c) })
	case grammar.Type, grammar.Set, grammar.Choose, grammar.Unchoose, grammar.Clear:
		return h.set(ctx, c)
	case grammar.SetAll:
		return h.setAll(ctx, c.Fields)
	case grammar.Pick:
		return h.pick(ctx, c)
	case grammar.Check, grammar.Uncheck, grammar.Toggle:
		return h.toggle(ctx, c)
	case grammar.Press:
		return repeat(c.Times, func() error { return h.press(ctx, c) })
	case grammar.Append:
		return h.append(ctx, c)
	case grammar.Replace, grammar.PlaceCaret, grammar.SelectText:
		return h.edit(ctx, c)
	case grammar.Format:
		return h.format(ctx, c)
	case grammar.NewLine:
		return h.newLine(ctx, c)
	case grammar.Locate:
		return h.locate(ctx, c)
	case grammar.Insert:
		return h.insert(ctx, c)
	case grammar.Upload:
		return h.upload(ctx, c)
	case grammar.Pause:
		return h.do(ctx, run.Action{Verb: run.Wait, Value: c.Value}, nil)
	case grammar.Expect, grammar.Await:
		return h.expect(ctx, c)
	case grammar.Read:
		return h.read(ctx, c)
	case grammar.Nothing:
		return h.do(ctx, run.Action{Verb: run.Assert, Value: "the page has loaded"}, nil)
	case grammar.Accept, grammar.Dismiss:
		return h.answer(ctx, c)
	case grammar.Close:
		return h.close(ctx, c)
	case grammar.SwitchTab:
		return h.switchTab(ctx, c)
	case grammar.CloseTab:
		return h.do(ctx, run.Action{Verb: run.CloseTab}, nil)
	case grammar.CloseBrowser:
		return h.do(ctx, run.Action{Verb: run.Close}, nil)
	case grammar.Search:
		return h.search(ctx, c)
	case grammar.SignIn:
		return h.signIn(ctx, c)
	case grammar.Filter:
		return h.filter(ctx, c)
	case grammar.Sort:
		return h.sort(ctx, c)
	case grammar.Create:
		return h.create(ctx, c)
	}
	return fmt.Errorf("the rules have no way to %s", c.Intent)
}

func repeat(times int, do func() error) error {
	for range max(times, 1) {
		if err := do(); err != nil {
			return err
		}
	}
	return nil
}
