// Package verify judges an action by what came of it. It is pure: all its evidence is in the outcome.
package verify

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// Threshold is the confidence that an action must exceed.
const Threshold = 0.6

// The six checks.
const (
	Address = "address_changed"
	Dialog  = "dialog_toggled"
	Words   = "expected_words"
	NoError = "no_new_error"
	Effect  = "had_effect"
	Value   = "value_reads_back"
)

// A check is weighed by what the action should do. One that fails at decisive weight halves the confidence, and so fails the action.
const (
	decisive   = 0.4
	supporting = 0.1
)

// evaluation is one action under judgement.
type evaluation struct {
	journal.Action
	journal.Observation
	// target is the element before the action, and now the same after it. Either may be nil.
	target, now *page.Element
	change      page.Change
	moved       bool
	writes      []sent
	returned    returnedForm
}

func newEvaluation(action journal.Action, outcome journal.Observation) evaluation {
	t := evaluation{Action: action, Observation: outcome, target: outcome.Before.Element(action.Element)}
	t.now, t.change = outcome.After.Refind(t.target), page.Diff(outcome.Before, outcome.After)
	t.moved = t.Before.URL != t.After.URL || t.Before.Document != t.After.Document
	t.writes = t.classify()
	t.returned = t.formReturned()
	return t
}

// weighed runs the six checks.
func (t evaluation) weighed() journal.Verdict {
	// In the order in which a failure explains the others.
	checks := []journal.CheckResult{t.noError(), t.value(), t.effect(), t.words(), t.address(), t.dialog()}
	verdict := journal.Verdict{Checks: checks}
	var passed, total float64
	for i, check := range checks {
		// What need not change anything is not marked down for each thing that it did not change.
		if t.allowsNoOp() && !check.Passed && check.Weight < decisive && check.Check != Effect {
			check.Weight, checks[i].Weight = 0, 0
		}
		if total += check.Weight; check.Passed {
			passed += check.Weight
		} else if check.Weight >= decisive && verdict.Error == "" {
			verdict.Error = check.Detail
		}
	}
	if verdict.Confidence = passed / total; verdict.Error != "" {
		verdict.Confidence /= 2
	}
	verdict.Confidence = math.Round(verdict.Confidence*100) / 100
	verdict.Success = verdict.Confidence > Threshold
	return verdict
}

// RouteNotRendered reports whether the address has changed and the page has not yet followed, as in an app that draws its own pages.
func RouteNotRendered(outcome journal.Observation) bool {
	before, _, _ := strings.Cut(strings.Replace(outcome.Before.URL, "#/", "/", 1), "#")
	after, _, _ := strings.Cut(strings.Replace(outcome.After.URL, "#/", "/", 1), "#")
	return before != after && outcome.Before.Document == outcome.After.Document && len(page.Diff(outcome.Before, outcome.After).Appeared) == 0
}

// Seen is the verdict of an action that only looks: what was expected is on the page.
func Seen(evidence string) journal.Verdict {
	return journal.Verdict{
		Success: true, Outcome: journal.Confirmed, Evidence: evidence, Confidence: 1,
		Checks: []journal.CheckResult{{Check: Words, Passed: true, Weight: decisive, Detail: evidence}},
	}
}

// Inconclusive reports whether a verdict fails only for want of evidence, which more time may bring.
func Inconclusive(verdict journal.Verdict) bool {
	return !verdict.Success && verdict.Outcome != journal.Unconfirmed && !slices.ContainsFunc(verdict.Checks, func(check journal.CheckResult) bool { return check.Check == NoError && !check.Passed })
}

func weigh(weight float64, applies bool) float64 {
	if applies {
		return weight
	}
	return 0
}

func (t evaluation) clicks() bool {
	return t.Verb.Is(step.Clicking)
}

func (t evaluation) address() journal.CheckResult {
	f := journal.CheckResult{Check: Address, Passed: t.moved}
	switch {
	case t.Verb.Is(step.History):
		f.Weight, f.Passed = decisive, t.moved || t.After.Prompt != nil
	case t.clicks() && t.target != nil && t.target.Href != "" && len(t.Downloads) == 0:
		f.Weight = 2 * supporting
	case t.clicks() || t.Verb == step.Navigate || t.moved:
		f.Weight = supporting
	}
	if f.Detail = "the address is still " + t.After.URL; t.moved {
		f.Detail = "now at " + t.After.URL
	}
	return f
}

func isLayer(e *page.Element) bool {
	return e.Has("dialog", "alertdialog", "menu", "listbox") || e.Is(page.Control) && inLayer(e)
}

func inLayer(e *page.Element) bool {
	return e.Closest(func(around *page.Element) bool { return around.Is(page.Floating) }) != nil
}

func (t evaluation) layerToggled() bool {
	return t.Before.Prompt != t.After.Prompt || len(t.Alerts) > 0 ||
		t.now != nil && t.now.Is(page.Expanded) != t.target.Is(page.Expanded) ||
		!t.moved && (slices.ContainsFunc(t.change.Appeared, isLayer) || slices.ContainsFunc(t.change.Vanished, isLayer))
}

func (t evaluation) dialog() journal.CheckResult {
	f := journal.CheckResult{Check: Dialog, Passed: t.layerToggled(), Weight: weigh(supporting, t.clicks() && !t.moved)}
	if t.clicks() && t.target != nil && t.target.Is(page.HasPopup) || t.Verb.Is(step.Answering) {
		f.Weight = 2 * supporting
	}
	return f
}

func (t evaluation) words() journal.CheckResult {
	f := journal.CheckResult{Check: Words, Weight: weigh(decisive, t.Expect != "")}
	if t.Expect == "" {
		return f
	}
	// Words in a field are what we typed, and prove nothing.
	f.Passed = english.Mentions(t.After.Title, t.Expect) || slices.ContainsFunc(t.After.Elements, func(e *page.Element) bool {
		return !e.Is(page.VisuallyHidden) && english.Mentions(e.Shown(), t.Expect)
	})
	if f.Detail = fmt.Sprintf("the page shows %q", t.Expect); !f.Passed {
		f.Detail = fmt.Sprintf("the page does not show %q afterwards; look at the site before you run this again", t.Expect)
	}
	return f
}

// what names the action in a message.
func (t evaluation) what() string {
	if t.Target == "" {
		return strings.TrimSpace(fmt.Sprintf("%s %s", strings.ReplaceAll(string(t.Verb), "_", " "), t.Value))
	}
	return fmt.Sprintf("the %s on %s", strings.ReplaceAll(string(t.Verb), "_", " "), t.Target)
}
