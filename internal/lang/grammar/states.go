package grammar

import (
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/step"
)

// The words for how an element is, such as "hidden" and "ticked".

var states = []struct {
	terms english.Terms
	test  step.Matcher
	not   bool
}{
	{inflected("visible|shown|showing|displayed|present|there|listed|open|opened|appear|exist|show up|load|loaded|pop up|come up"), step.Shown, false},
	{inflected("hidden|gone|invisible|absent|missing|closed|removed|disappear|vanish|go away|close"), step.Shown, true},
	{english.List("checked|ticked|selected|on|turned on|switched on|active|the current page|the current tab|current|highlighted"), step.Checked, false},
	{english.List("unchecked|unticked|unselected|off|turned off|switched off"), step.Checked, true},
	{english.List("enabled|clickable"), step.Enabled, false},
	{english.List("disabled|greyed out|grayed out"), step.Enabled, true},
	{english.List("empty|blank|cleared"), step.Equals, false},
}

// isValueOf reports whether a word for a state of the page is a value here. "The status is Open" does not say that it is on show.
func isValueOf(subject, complement phrase) bool {
	endsIn := func(test func(locator.Kind) bool) bool {
		return slices.ContainsFunc(nouns, func(n noun) bool { return test(n.kind) && subject.EndsWith(n.terms) })
	}
	switch {
	case len(complement) == 0, complement.StartsWith("visible|shown|displayed|checked|unchecked|ticked|unticked|empty|blank"):
		return false
	case subject.EndsWith("status|state|visibility"):
		return true
	case complement.StartsWith("open|opened|closed") && subject.Skip(article).StartsWith("tab|dialog|window|panel|menu") && subject.Has(naming):
		return false
	case complement.StartsWith("open|opened|closed"):
		return !endsIn(func(k locator.Kind) bool {
			return k.IsPlace() || slices.Contains([]locator.Kind{locator.Dropdown, locator.Tab, locator.Message, locator.Body, locator.Pronoun}, k)
		})
	}
	return complement[0].Capitalised() && !complement.StartsWith("on|off|selected") && !endsIn(func(k locator.Kind) bool { return k == locator.Button || k == locator.Link || k == locator.Checkbox })
}

func state(subject, complement phrase, not bool) []Claim {
	for _, s := range states {
		rest, is := complement.After(s.terms)
		_, placed := rest.After(prepositions)
		switch {
		case is && len(rest) == 0 && complement.Is("open|opened") && subject.EndsWith("tab") && !subject.Has("new"):
			return []Claim{newClaim(step.Checked, describe(subject), "", not)}
		case is && s.test == step.Shown && len(rest) == 0 && complement.Is("listed|exist|exists"):
			return ofRecord(shown(subject, not))
		case is && s.test == step.Shown && len(rest) == 0:
			return shown(subject, not != s.not)
		case is && s.test == step.Shown && placed:
			return shown(slices.Concat(subject, rest), not != s.not)
		case is && s.test == step.Checked && complement.StartsWith("active|current|highlighted") && subject.Quotation() < 0 && !subject[len(subject)-1:].IsPlain() && not:
			return nil // of a record, it does not mean the checkbox of its row
		case is && len(rest) == 0:
			return []Claim{newClaim(s.test, describe(subject), "", not != s.not)}
		}
	}
	if _, placed := complement.After("in|under"); placed && subject.Quotation() >= 0 {
		return shown(slices.Concat(subject, complement), not)
	}
	return nil
}
