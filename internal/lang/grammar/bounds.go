package grammar

import (
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/step"
)

// Of two that fit, the earlier wins.
var bounds = []struct {
	step.Bound
	terms english.Terms
}{
	{step.AtLeast, "at least|no less than|no fewer than|greater than or equal to|>=|≥"},
	{step.AtMost, "at most|no more than|less than or equal to|<=|≤"},
	{step.MoreThan, "more than|greater than|higher than|larger than|bigger than|above|over|>"},
	{step.LessThan, "less than|fewer than|lower than|smaller than|below|under|<"},
}

// cutBound takes the comparison out of "the total is less than 50", and leaves "the total is 50".
func cutBound(p phrase) (rest phrase, bound step.Bound) {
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
			// A sign is a verb itself, unless there is another: "the path shows Archive > 2024".
			if at > 0 && p[at:].StartsWith(">|<|>=|<=|≥|≤") && !p[:at].Has(copulas+"|"+showing) && !p[:at].EndsWith("that") {
				return slices.Concat(p[:at], english.Read(" is"), limit), b.Bound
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
	return amount || isFigure(p[0]) || variableAlone(p[0])
}

// compares reports whether a claim weighs one number against another. It is never read as mere words, whose denial would always hold.
func compares(p phrase) bool {
	_, bound := cutBound(p)
	return bound != ""
}

// bounded reads such a claim, of a value or of a count.
func bounded(p phrase) (found []Claim) {
	// The comparison may be a filter's: "there are no rows where Total is over 100".
	if p.StartsWith(existing + "|there should be") {
		if found = recordCount(p.Drop(onThePage)); slices.ContainsFunc(found, isFiltered) {
			return found
		}
	}
	rest, bound := cutBound(p)
	if compares(rest) {
		return nil
	}
	found = nil
	for _, claim := range claims(rest) {
		if claim.Some != nil && (isFiltered(claim) || claim.Bound != "" || claim.Some.Place != nil || claim.Value == "0" && !rest.Has("0|zero")) {
			continue
		}
		if _, figure := english.Number(claim.Value); claim.Test == step.HasCount || claim.Test == step.Equals && (figure || variableAlone(english.Token{Text: claim.Value})) {
			if claim.Bound = bound; claim.Not {
				claim.Bound, claim.Not, claim.Denial = bound.Opposite(), false, false
			}
			found = append(found, claim)
		}
	}
	return found
}
