package grammar

import (
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/step"
)

// More ways to say how many rows there are, and what one holds.

// countClaims reads "the number of rows is 3", "the table has no rows" and "the table is empty". The page may have a label of the same words, so other readings remain.
func countClaims(p phrase) []Claim {
	for _, s := range p.Splits("has no|contains no|shows no|should have no") {
		if s.Right.Is("rows|items|entries|results") && s.Left.EndsWith("table|grid|list") {
			return shown(slices.Concat(s.Right, english.Read(" in"), spaced(s.Left)), true)
		}
	}
	for _, s := range p.Splits("is|should be|equals|is not|isn't|should not be") {
		subject, not := s.Left.Skip("the"), s.Term.Has(negations)
		things, counted := subject.After("number of|count of")
		if !counted {
			things, counted = subject.Before("count")
		}
		switch {
		case counted && !not && len(s.Right) == 1 && len(things) > 0:
			return slices.DeleteFunc(shown(slices.Concat(s.Right, spaced(things)), false), func(c Claim) bool { return c.Test != step.HasCount })
		case s.Right.Is("empty") && subject.EndsWith("table|grid"):
			return shown(slices.Concat(english.Read("rows in"), spaced(s.Left)), !not)
		}
	}
	return nil
}

// listingOf returns the subject and verb of a check that more values may follow: the Budget row contains "Ada" and "Open".
// Read by itself, the second value could be anywhere on the page.
func (l elidedVerb) listingOf(words phrase, c Command) phrase {
	if len(c.Claims) == 0 || c.Claims[0].Not {
		return nil
	}
	if opening, found := fromVerb(words); found && means(opening, checkingVerbs) {
		words = opening[len(verbOf(opening)):].Skip("that")
	}
	if s := words.Splits("a row with|a row containing"); len(s) == 1 && isListed(s[0].Right) {
		return slices.Concat(english.Read("verify that the row with"), s[0].Right, english.Read(" contains"))
	}
	if s := words.Skip("then|and").Splits(showing); len(s) > 0 && c.Claims[0].Test != step.Shown && isListed(s[len(s)-1].Right) {
		return slices.Concat(english.Read("verify that"), spaced(s[len(s)-1].Left), s[len(s)-1].Term)
	} else if isListed(words) {
		return l.listing
	}
	return nil
}

// isListed reports whether some words are a value and nothing more.
func isListed(p phrase) bool {
	return p.IsQuotation() || len(p) > 0 && !slices.ContainsFunc(p, func(t english.Token) bool { return !isDatum(t) && !variableAlone(t) })
}
