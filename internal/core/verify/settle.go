package verify

import (
	"cmp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// Check is an assertion that held or a value that was read, with the page that it was made on and the element that shows it, if one does.
type Check struct {
	journal.Action
	Page    *page.Snapshot
	Witness *page.Element
}

// Settles reports whether a check bears on an unconfirmed action: it found something that the action would explain, and that was not so before.
func Settles(check Check, action journal.Action, outcome journal.Observation) bool {
	t := newEvaluation(action, outcome)
	fresh, unknown := check.Page.Document != t.After.Document, t.own(journal.Unknown)
	if !fresh && slices.ContainsFunc(unknown, func(w sent) bool { return w.Status >= 500 }) {
		return false
	}
	// A page shows a change before the server has it, so of one that got no answer only later news counts.
	earlier := t.Before
	if len(unknown) > 0 && !fresh {
		earlier = t.After
	}
	entries := t.entries(nil)
	if t.now != nil && isField(t.now) && !sameValue(t.target, t.now) {
		entries = append(entries, entry{t.target, t.now})
	}
	samePlace := !fresh || placeOf(check.Page.URL) == placeOf(t.Before.URL)
	claim := cmp.Or(check.Claim, &step.Assertion{Value: check.Value})
	switch witness := check.Witness; {
	case claim.Test.IsOfFiles(), claim.Test.IsInspected(), claim.Reply != "", check.Kept != nil:
		return false
	case witness != nil && isField(witness):
		return fresh && (witness.Value == "" || !strings.Contains(t.Stored, witness.Value)) &&
			slices.ContainsFunc(entries, func(e entry) bool { return e.holdsIn([]*page.Element{witness}, e.sent) })
	case claim.Test == step.HasCount:
		return samePlace && countRecords(check.Page) != countRecords(earlier)
	case claim.Not:
		mentions := func(e *page.Element) bool { return english.Mentions(e.Shown(), claim.Value) }
		return samePlace && claim.Value != "" && countShown(check.Page, mentions) < countShown(earlier, mentions)
	case witness == nil || witness.Content() == "":
		return false
	}
	// Of a container, it is the words that were looked for that must be new.
	words := check.Witness.Content()
	if claim.Value != "" && english.Mentions(words, claim.Value) {
		words = claim.Value
	}
	mentions := func(e *page.Element) bool { return english.Mentions(e.Shown(), words) }
	isNew := countShown(check.Page, mentions) > countShown(earlier, mentions) || !english.Mentions(textOf(earlier), words)
	typed := entries.texts()
	onlyTyped := slices.ContainsFunc(typed, func(text string) bool { return english.Mentions(text, words) })
	if !fresh {
		// A complaint may quote what was typed, so the check must look for the server's own words.
		return isNew && (!onlyTyped || len(unknown) > 0)
	}
	// What the page has kept in the browser is there on a fresh load, whether or not the server has it.
	if t.Stored != "" && (strings.Contains(t.Stored, words) || slices.ContainsFunc(typed, func(text string) bool { return strings.Contains(t.Stored, text) })) {
		return false
	}
	record := cmp.Or(check.Witness.Closest(isRecord), check.Witness).Content()
	named := slices.ContainsFunc(typed, func(text string) bool { return english.Mentions(record, text) }) || onlyTyped && len(words) > 3
	return isNew && (named || samePlace && len(typed) == 0)
}

func placeOf(address string) string {
	place, _, _ := strings.Cut(address, "?")
	return place
}

func countRecords(s *page.Snapshot) int {
	return len(s.All(func(e *page.Element) bool { return e.Has("row", "listitem", "article") }))
}

// textOf is all that a page shows outside its fields.
func textOf(s *page.Snapshot) string {
	var text strings.Builder
	for _, e := range s.All(func(e *page.Element) bool {
		return e.Shown() != "" && !e.Is(page.VisuallyHidden) && e.Closest(isField) == nil
	}) {
		text.WriteString(e.Shown() + " ")
	}
	return text.String()
}
