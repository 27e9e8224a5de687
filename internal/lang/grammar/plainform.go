package grammar

import (
	"slices"

	"github.com/errand/errand/internal/core/english"
)

// A value without quotes runs to the end of its condition. Words that only shape the condition must not become part of it,
// for nothing is "yet Paid", and so everything is "not yet Paid".

const linkingVerbs english.Terms = "is|are|was|isn't|aren't|is not|are not|was not"

// inPlainForm rewrites a condition with nothing but "not", "or" and a bound.
func inPlainForm(p phrase) phrase {
	if last := p[max(len(p)-1, 0):]; last.Is("yet|already|anymore") && last.IsPlain() {
		p = p[:len(p)-1]
	}
	for _, s := range slices.Backward(p.Splits(linkingVerbs)) {
		at := len(s.Left) + len(s.Term)
		p = slices.Concat(p[:at], plainPredicate(p[at:]))
	}
	return p
}

func plainPredicate(p phrase) phrase {
	if len(p) > 1 && p[:1].IsPlain() && p.StartsWith("yet|already|currently|now") {
		p = p[1:]
	}
	if len(p) > 2 && (hasDigit(p[0].Text) || variableAlone(p[0])) {
		if rest, found := p[1:].After("or more|or higher|or above|or later"); found && !rest.StartsWith("than") {
			return slices.Concat(english.Read(" at least"), p[:1], rest)
		}
		if rest, found := p[1:].After("or less|or fewer|or lower|or below|or earlier"); found && !rest.StartsWith("than") {
			return slices.Concat(english.Read(" at most"), p[:1], rest)
		}
	}
	values, listed := p.After("either|neither|one of|any of|none of")
	if !listed || len(values) == 0 || p[0].Capitalised() {
		// "Open, Paid or Void" is three values, and "Smith, Ada or Jones, Grace" two.
		if ors := p.Splits("or|, or"); len(ors) == 1 && !ors[0].Right.Has(",") && !p.Has(comparing+"|and") {
			return withOr(p, ",|, or")
		}
		return p
	}
	if values = withOr(values, ",|, or|nor|, nor"); p.StartsWith("neither|none of") {
		return slices.Concat(english.Read(" not"), values)
	}
	return values
}

// withOr puts "or" in place of some separators, up to where another test begins.
func withOr(p phrase, separators english.Terms) (out phrase) {
	for len(p) > 0 && !p.StartsWith("and|, and|but|, but") {
		if rest, found := p.After(separators); found && len(rest) > 0 {
			out, p = append(out, english.Read(" or")...), rest
		}
		out, p = append(out, p[0]), p[1:]
	}
	return append(out, p...)
}
