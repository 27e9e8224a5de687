package model

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/run"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

// grounds are what a claim rests on.
type grounds struct {
	// witness shows the words that the claim quotes. It is nil if they are the page's title or an alert.
	witness *page.Element
	data    json.RawMessage
}

// grounds checks that a claim is in good form, and quotes what a page has shown.
func (p *pursuit) grounds(o order) (g grounds, err error) {
	if schema := p.options.Schema; schema != nil && p.goal.Last {
		if g.data, err = schema.read(string(o.Data)); err != nil {
			return g, err
		}
	} else if o.Value == "" && grammar.IsQuestion(p.goal.Text) {
		return g, errors.New(claim + " needs the answer, in value")
	}
	quote := string(o.Text)
	for _, s := range slices.Backward(p.visited) {
		if g.witness = s.Showing(quote); g.witness != nil || english.Mentions(s.Title, quote) {
			return g, nil
		}
	}
	if slices.ContainsFunc(p.stage.Last().Alerts, func(alert string) bool { return english.Mentions(alert, quote) }) {
		return g, nil
	}
	return g, fmt.Errorf("%s quotes %q, which the page does not show", claim, quote)
}

// settleClaim ends the goal, one way or the other. Only a claim that was made ahead, behind
// actions whose outcome the model had yet to see, is dropped if it does not come true.
func (p *pursuit) settleClaim(ctx context.Context, o order, ahead bool) (done bool, err error) {
	if ahead {
		p.visited = []*page.Snapshot{p.stage.Page()}
	}
	g, err := p.grounds(o)
	if err == nil && ahead && (o.Value != "" || o.Data != "") && (p.acted || len(p.findings) > 0) && grammar.IsQuestion(p.goal.Text) {
		err = errors.New("an answer must come from a page that you have seen")
	}
	if err == nil {
		err = p.borneOut()
	}
	switch {
	case err != nil && ahead:
		p.stage.Record(run.Event{Kind: run.LookedUp, Text: fmt.Sprintf("stopped before %s: %s", claim, err)})
		return false, nil
	case err != nil:
		return true, fmt.Errorf("the model says that the task is done, but %w", err)
	}
	if err := p.advanceTo(len(p.goals)); err != nil {
		return true, err
	}
	if err := p.witness(ctx, o, g.witness); err != nil {
		return true, err
	}
	if o.Value != "" {
		p.stage.Answer(string(o.Value))
	}
	if g.data != nil {
		p.stage.Record(run.Event{Kind: run.Answered, Data: g.data})
	}
	return true, nil
}

// witness journals the page's own words around the quote, and brings the source of an answer into view.
func (p *pursuit) witness(ctx context.Context, o order, e *page.Element) error {
	action := run.Action{Verb: run.Assert, Value: string(o.Text), Reason: string(o.Why)}
	if p.stage.Page().Showing(string(o.Text)) != nil {
		action.Claim = &run.Claim{Test: string(grammar.Shown), Value: string(o.Text)}
	}
	if e != nil && (o.Value != "" || o.Data != "") {
		action.Verb, action.Value = run.Read, page.Excerpt(e.Passage(), string(o.Text), 600)
	}
	s := p.stage.Page()
	now := s.Successor(e)
	if view := (page.Box{Width: s.Viewport.Width, Height: s.Viewport.Height}); now != nil && action.Verb == run.Read && !now.Box.Overlaps(view) {
		if err := planner.Do(ctx, p.stage, run.Action{Verb: run.Scroll, Reason: "Scroll to the answer"}, now); err != nil {
			return err
		}
		now = p.stage.Page().Successor(now)
	}
	return planner.Do(ctx, p.stage, action, now)
}

// borneOut says what speaks against a claim, from the checks alone.
func (p *pursuit) borneOut() error {
	mustChange := grammar.AsksForChange(p.goal.Text)
	for i, g := range p.goals {
		if mustChange = mustChange || g.Changes; i < p.at {
			continue
		}
		// The claim's own quote stands in for the words of the last.
		g.see(p.stage.Page())
		if i == len(p.goals)-1 && (g.acted || !g.Changes) {
			g.shown = true
		}
		if _, err := g.outcome(); err != nil {
			return fmt.Errorf("sub-goal %d (%s) is not: %w", i+1, g.Text, err)
		}
	}
	if prompt := p.stage.Page().Prompt; prompt != nil {
		return fmt.Errorf("the browser still asks %q", prompt.Message)
	}
	if !mustChange {
		return nil
	}
	return changeStands(p.stage.Deeds(), p.stage.Page())
}

// changeStands fails unless some deed changed something, and nothing is left waiting to be handed in.
func changeStands(deeds []planner.Deed, now *page.Snapshot) error {
	var asking *page.Element
	var refused, changed bool
	for _, d := range deeds {
		if d.HandedIn() {
			refused = !d.Passed
		}
		if !d.Passed {
			continue
		}
		if d.Verb != run.Assert && d.Verb != run.Read {
			asking = dialogOpenedBy(d)
		}
		changed = changed || changes(d)
	}
	switch unsent := planner.Unsent(deeds); {
	case refused:
		return errors.New("the last change that was handed in did not take")
	case unsent != nil:
		return fmt.Errorf("what was entered in %s was never handed in", unsent)
	case now.Successor(asking) != nil:
		return fmt.Errorf("%s is still waiting for an answer", asking)
	case !changed:
		return errors.New("no action has changed anything")
	}
	return nil
}

// dialogOpenedBy returns the dialog that a deed brought up in place of sending anything, or nil.
func dialogOpenedBy(d planner.Deed) *page.Element {
	for _, e := range page.Diff(d.Before, d.After).Appeared {
		if e.Has("dialog", "alertdialog") && !d.Wrote && slices.ContainsFunc(e.Within(), func(part *page.Element) bool {
			return planner.Saves(part) || part.Role == "button" && english.Destructive(english.Fold(part.Caption()))
		}) {
			return e
		}
	}
	return nil
}

// changes reports whether a deed did more than go somewhere or open something.
// Some apps keep their data in the browser, so a change need not be a request.
func changes(d planner.Deed) bool {
	switch {
	case d.Wrote, d.Field() != nil, d.Verb == run.Drag, d.Verb == run.Accept, d.Repainted:
		return true
	case d.Verb == run.Assert:
		return d.Settled
	case d.Verb != run.Click && d.Verb != run.DoubleClick && d.Verb != run.Press:
		return false
	case d.On != nil && (d.On.Is(page.Opener|page.Editable) || d.On.Has("tab") || d.On.Has("link", "row") && d.Before.URL != d.After.URL):
		return false
	}
	opensForm := slices.ContainsFunc(page.Diff(d.Before, d.After).Appeared, func(e *page.Element) bool {
		return e.Has("dialog", "alertdialog", "menu") || e.Is(page.Editable) && planner.Holder(e) != nil
	})
	return !opensForm
}
