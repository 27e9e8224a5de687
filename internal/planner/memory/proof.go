package memory

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/core/template"
	"github.com/errand/errand/internal/planner"
)

// With no judge, what followed a plan's actions when it was learned is the proof that they have done the same.

// effectsHold fails if what followed an action before has not followed it now. A field that had its value already owes nothing.
func effectsHold(planned plan.Action, results []planner.ActionResult) error {
	some := func(test func(planner.ActionResult) bool) bool { return slices.ContainsFunc(results, test) }
	switch {
	case some(func(d planner.ActionResult) bool { return d.Settled }):
		return nil
	case planned.Has(plan.Sends) && !some(func(d planner.ActionResult) bool { return d.Wrote }):
		return fmt.Errorf("%s sent a change when it was learned, and has sent none now", planned)
	case planned.Has(plan.Leaves) && !some(func(d planner.ActionResult) bool {
		return d.Before.URL != d.After.URL || d.Before.Document != d.After.Document
	}):
		return fmt.Errorf("%s led to another page when it was learned, and has not now", planned)
	}
	return nil
}

// keepProof keeps the words that a model quoted. Of a row's it keeps the first value, as the rest is that one item's data.
func (d *draft) keepProof(quote planner.ActionResult) {
	d.ExpectText, d.InField = d.values.Abstract(quote.Value), !shows(quote.After, quote.Value, d.text, false) && quote.After.Showing(quote.Value) != nil
	if used := template.Used(d.ExpectText); used != nil && quote.On != nil && !english.Mentions(quote.On.Shown()+" "+quote.On.Value, quote.Value) && quote.On.Row() != "" {
		d.ExpectText = fmt.Sprintf("{{%d}}", used[0]+1)
	}
}

// conclude holds the page to the plan's proof, or reads its answer.
func (r *replay) conclude(ctx context.Context) error {
	if r.planned = (plan.Action{Reason: "See that it is done"}); r.Plan.Answer != nil {
		return r.answer(ctx)
	}
	words, last, text := r.values.Fill(r.ExpectText), r.Last(), r.memory.current.step
	quotesOldText := slices.ContainsFunc(r.outdated, func(t planner.Text) bool { return english.Mentions(t.Value, r.Values().Fill(r.ExpectText)) })
	// No page confirms a change that it did not need.
	needless := slices.ContainsFunc(r.Results(), func(d planner.ActionResult) bool { return d.Settled }) &&
		!slices.ContainsFunc(r.Results(), func(d planner.ActionResult) bool { return d.Submitted() || d.Field() != nil })
	if words == "" || quotesOldText || needless {
		return nil
	}
	err := r.Await(ctx, planner.Timeout, func(s *page.Snapshot) error {
		// A message may have come and gone with the last action.
		if shows(s, words, text, r.InField) || last.After != nil && shows(last.After, words, text, r.InField) ||
			slices.ContainsFunc(last.Alerts, func(alert string) bool { return says(alert, words, text) }) {
			return nil
		}
		return planner.RetryableError(fmt.Sprintf("the remembered actions were done, but the page does not show %q as it did before", words))
	})
	if err != nil {
		return err
	}
	action, shownBy := journal.Action{Verb: step.Assert, Value: words}, r.Page().Showing(words)
	if shownBy != nil {
		action.Claim = &step.Assertion{Test: step.Shown, Value: words}
	}
	return planner.Do(ctx, r, action, shownBy)
}

// shows is says for a page. What stands in a field may be only what was typed there.
func shows(s *page.Snapshot, words, step string, inFields bool) bool {
	return says(s.Title+"\n"+prose(s, inFields), words, step) || slices.ContainsFunc(s.Elements, func(e *page.Element) bool {
		return !e.Is(page.VisuallyHidden) && english.Mentions(e.Name, words)
	})
}

// says reports whether a text has the words. Their numbers may have moved on, but none to zero, and those that were equal still are.
func says(text, words, step string) bool {
	if english.Mentions(text, words) {
		return true
	}
	folded := english.Fold(words)
	was := slices.DeleteFunc(number.FindAllString(folded, -1), func(n string) bool { return english.Mentions(step, n) })
	alike := regexp.MustCompile(" " + pattern(folded, step, "("+number.String()+")") + " ")
	return slices.ContainsFunc(alike.FindAllStringSubmatch(" "+english.Fold(text)+" ", 20), func(found []string) bool {
		now := found[1:]
		for i := range was {
			if isZero := func(n string) bool { return strings.Trim(n, "0 ") == "" }; isZero(now[i]) != isZero(was[i]) || now[i] != now[slices.Index(was, was[i])] {
				return false
			}
		}
		return true
	})
}
