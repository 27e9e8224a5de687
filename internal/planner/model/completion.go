package model

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

// evidence are what a claim rests on.
type evidence struct {
	// element shows the words that the claim quotes. It is nil if they are the page's title or an alert.
	element *page.Element
	data    json.RawMessage
}

// evidence checks that a claim is in good form, and quotes what a page has shown.
func (p *goalLoop) evidence(o toolCall) (g evidence, err error) {
	if schema := p.options.Schema; schema != nil && p.goal.Last {
		if g.data, err = schema.read(string(o.Data)); err != nil {
			return g, err
		}
	} else if o.Value == "" && grammar.IsQuestion(p.goal.Text) {
		return g, errors.New(completionClaim + " needs the answer, in value")
	}
	quote := string(o.Text)
	for _, s := range slices.Backward(p.visited) {
		if g.element = s.Showing(quote); g.element != nil || english.Mentions(s.Title, quote) {
			return g, nil
		}
	}
	if slices.ContainsFunc(p.executor.Last().Alerts, func(alert string) bool { return english.Mentions(alert, quote) }) {
		return g, nil
	}
	return g, fmt.Errorf("%s quotes %q, which the page does not show", completionClaim, quote)
}

// settleClaim ends the goal, one way or the other. Only a claim that was made ahead, behind
// actions whose outcome the model had yet to see, is dropped if it does not come true.
func (p *goalLoop) settleClaim(ctx context.Context, o toolCall, ahead bool) (done bool, err error) {
	if ahead {
		p.visited = []*page.Snapshot{p.executor.Page()}
	}
	g, err := p.evidence(o)
	if err == nil && ahead && (o.Value != "" || o.Data != "") && (p.acted || len(p.findings) > 0) && grammar.IsQuestion(p.goal.Text) {
		err = errors.New("an answer must come from a page that you have seen")
	}
	if err == nil {
		err = p.verifyClaim()
	}
	switch {
	case err != nil && ahead:
		p.executor.Record(journal.Event{Kind: journal.LookedUp, Text: fmt.Sprintf("stopped before %s: %s", completionClaim, err)})
		return false, nil
	case err != nil:
		return true, fmt.Errorf("the model says that the task is done, but %w", err)
	}
	if err := p.advanceTo(len(p.goals)); err != nil {
		return true, err
	}
	if err := p.recordEvidence(ctx, o, g.element); err != nil {
		return true, err
	}
	if o.Value != "" {
		p.executor.Answer(string(o.Value))
	}
	if g.data != nil {
		p.executor.Record(journal.Event{Kind: journal.Answered, Data: g.data})
	}
	return true, nil
}

// recordEvidence journals the page's own words around the quote, and brings the source of an answer into view.
func (p *goalLoop) recordEvidence(ctx context.Context, o toolCall, e *page.Element) error {
	action := journal.Action{Verb: step.Assert, Value: string(o.Text), Reason: string(o.Why)}
	if p.executor.Page().Showing(string(o.Text)) != nil {
		action.Claim = &step.Assertion{Test: step.Shown, Value: string(o.Text)}
	}
	if e != nil && (o.Value != "" || o.Data != "") {
		action.Verb, action.Value = step.Read, page.Excerpt(e.Passage(), string(o.Text), 600)
	}
	s := p.executor.Page()
	now := s.Refind(e)
	if view := (page.Box{Width: s.Viewport.Width, Height: s.Viewport.Height}); now != nil && action.Verb == step.Read && !now.Box.Overlaps(view) {
		if err := planner.Do(ctx, p.executor, journal.Action{Verb: step.Scroll, Reason: "Scroll to the answer"}, now); err != nil {
			return err
		}
		now = p.executor.Page().Refind(now)
	}
	return planner.Do(ctx, p.executor, action, now)
}

// verifyClaim says what speaks against a claim, from the checks alone.
func (p *goalLoop) verifyClaim() error {
	if grammar.AsksForDownload(p.goal.Text) && !slices.ContainsFunc(p.executor.Downloads(), func(e journal.Event) bool { return e.Step >= p.firstStep }) {
		return errors.New("no file has arrived")
	}
	mustChange := grammar.AsksForChange(p.goal.Text)
	for i, g := range p.goals {
		if mustChange = mustChange || g.Changes; i < p.at {
			continue
		}
		// The claim's own quote stands in for the words of the last.
		g.see(p.executor.Page())
		if i == len(p.goals)-1 && (g.acted || !g.Changes) {
			g.shown = true
		}
		if _, err := g.outcome(); err != nil {
			return fmt.Errorf("sub-goal %d (%s) is not: %w", i+1, g.Text, err)
		}
	}
	if prompt := p.executor.Page().Prompt; prompt != nil {
		return fmt.Errorf("the browser still asks %q", prompt.Message)
	}
	if !mustChange {
		return nil
	}
	return changeStands(p.executor.Results(), p.executor.Page())
}

// changeStands fails unless some action changed something, and nothing is left waiting to be submitted.
func changeStands(results []planner.ActionResult, now *page.Snapshot) error {
	var asking *page.Element
	var refused, changed bool
	for _, d := range results {
		if d.Submitted() {
			refused = !d.Passed
		}
		if !d.Passed {
			continue
		}
		if !d.Verb.Is(step.Checking) {
			asking = dialogOpenedBy(d)
		}
		changed = changed || changes(d)
	}
	switch pending := planner.PendingField(results); {
	case refused:
		return errors.New("the last change that was handed in did not take")
	case pending != nil:
		return fmt.Errorf("what was entered in %s was never handed in", pending)
	case now.Refind(asking) != nil:
		return fmt.Errorf("%s is still waiting for an answer", asking)
	case !changed:
		return errors.New("no action has changed anything")
	}
	return nil
}

// dialogOpenedBy returns the dialog that an action brought up in place of sending anything, or nil.
func dialogOpenedBy(d planner.ActionResult) *page.Element {
	for _, e := range page.Diff(d.Before, d.After).Appeared {
		if e.Has("dialog", "alertdialog") && !d.Wrote && slices.ContainsFunc(e.Within(), func(part *page.Element) bool {
			return planner.IsSubmitButton(part) || part.Role == "button" && lexicon.IsDestructive(part.Caption())
		}) {
			return e
		}
	}
	return nil
}

// changes reports whether an action did more than go somewhere or open something.
// Some apps keep their data in the browser, so a change need not be a request.
func changes(d planner.ActionResult) bool {
	switch {
	case d.Wrote, d.Field() != nil, d.Verb == step.Drag, d.Verb == step.Accept, d.Repainted:
		return true
	case d.Verb == step.Assert:
		return d.Settled
	case !d.Verb.Is(step.Activating) && d.Verb != step.Press:
		return false
	case d.On != nil && (d.On.Is(page.HasPopup|page.Editable) || d.On.Has("tab") || d.On.Has("link", "row") && d.Before.URL != d.After.URL):
		return false
	}
	opensForm := slices.ContainsFunc(page.Diff(d.Before, d.After).Appeared, func(e *page.Element) bool {
		return e.Has("dialog", "alertdialog", "menu") || e.Is(page.Editable) && planner.OwningForm(e) != nil
	})
	return !opensForm
}
