package grammar

import (
	"slices"

	"github.com/errand/errand/internal/core/english"
)

// Bound is how a number on the page must stand to that of a claim. The zero Bound is equality.
type Bound string

// The bounds.
const (
	MoreThan Bound = "more than"
	LessThan Bound = "less than"
	AtLeast  Bound = "at least"
	AtMost   Bound = "at most"
)

// Holds reports whether a number keeps the bound.
func (b Bound) Holds(number, limit float64) bool {
	return map[Bound]bool{"": number == limit, MoreThan: number > limit, LessThan: number < limit, AtLeast: number >= limit, AtMost: number <= limit}[b]
}

func (b Bound) denied() Bound {
	return map[Bound]Bound{MoreThan: AtMost, AtMost: MoreThan, LessThan: AtLeast, AtLeast: LessThan}[b]
}

// Of two that fit, the earlier wins.
var bounds = []struct {
	Bound
	terms english.Terms
}{
	{AtLeast, "at least|no less than|no fewer than|greater than or equal to|>=|≥"},
	{AtMost, "at most|no more than|less than or equal to|<=|≤"},
	{MoreThan, "more than|greater than|higher than|larger than|bigger than|above|over"},
	{LessThan, "less than|fewer than|lower than|smaller than|below|under"},
}

// cutBound takes the comparison out of "the total is less than 50", and leaves "the total is 50".
func cutBound(p phrase) (rest phrase, bound Bound) {
	for at := range p {
		for _, b := range bounds {
			limit, found := p[at:].After(b.terms)
			if !found || len(limit) == 0 || !startsWithFigure(limit) || !p[at:len(p)-len(limit)].IsPlain() {
				continue
			}
			// Without a verb before it, "under 3" may be a place.
			if len(p)-len(limit)-at > 1 || p[:at].EndsWith(copulas+"|"+negations+"|has|have|shows") {
				return slices.Concat(p[:at], limit), b.Bound
			}
		}
	}
	return p, ""
}

func isFigure(t english.Token) bool {
	_, figure := english.Number(t.Word)
	_, count := english.Count(t.Word)
	return figure || count
}

// startsWithFigure also takes an amount whose currency stands apart: "EUR 50".
func startsWithFigure(p phrase) bool {
	_, amount := english.Number(p[:min(len(p), 2)].Literal())
	return amount || isFigure(p[0])
}

// compares reports whether a claim weighs one number against another. It is never read as mere words, whose denial would always hold.
func compares(p phrase) bool {
	_, bound := cutBound(p)
	return bound != ""
}

// bounded reads such a claim, of a value or of a count.
func bounded(p phrase) (found []Claim) {
	rest, bound := cutBound(p)
	if compares(rest) {
		return nil
	}
	for _, claim := range claims(rest) {
		if _, figure := english.Number(claim.Value); claim.Test == Numbers || claim.Test == Equals && figure {
			if claim.Bound = bound; claim.Not {
				claim.Bound, claim.Not, claim.Denial = bound.denied(), false, false
			}
			found = append(found, claim)
		}
	}
	return found
}
