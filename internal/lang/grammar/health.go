package grammar

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/step"
)

// The claims about what a page does not put into words: its console, its requests and its images.

// topic is a sort of fault. A claim about it has one of its subjects, and a word that is bad or good.
type topic struct {
	test                        step.Matcher
	subjects, bad, good, others english.Terms
}

var topics = []topic{
	{
		step.ConsoleError, "console|javascript|js|script|uncaught|unhandled|thrown",
		"error|errors|exception|exceptions", "clean|error-free", "browser|browser's|logged|log|logs|messages|message|runtime|printed|loads|loaded",
	},
	{
		step.FailedRequest, "request|requests|network|http|api|xhr|ajax",
		"failed|fail|fails|failing|failure|failures|broken|error|errors", "succeeded|succeed|succeeds|successful",
		"call|calls|response|responses|returned|made|page's|loads|loaded",
	},
	{
		step.BrokenImage, "image|images|picture|pictures",
		"broken|missing|failed|fail|fails", "load|loads|loaded|render|rendered|display|displayed", "correctly|properly|successfully|fully",
	},
}

const (
	absent      english.Terms = "no|not|none|never|zero|0|without|free|doesn't|don't|didn't|isn't|aren't|wasn't|weren't|hasn't|haven't|shouldn't"
	aboutHealth english.Terms = "there|there's|is|are|was|were|be|been|has|have|had|do|does|did|should|must|the|a|an|any|some|one|all|every|of|on|in|to|with|this|" +
		"page|i|we|it|see|shows|show|contains|contain|mentions|mention|says|containing|mentioning|saying|about|occur|occurs|occurred|appear|appears|appeared|reported|so far|at least"
	excepting english.Terms = "except|except for|other than|apart from|besides|ignoring"
)

// healthClaims reads "there are no console errors" and its like. A denial may list several topics, and then has a claim for each.
func healthClaims(p phrase) (found []Claim) {
	var except []string
	if s := p.Splits(excepting); len(s) > 0 {
		for rest := s[0].Right; len(rest) > 0; rest = rest[1:] {
			if isFilter(rest[0]) {
				except = append(except, rest[0].Text)
			} else if !rest.StartsWith("and|or|,|those|the|ones|to|that|with|containing|mentioning|for") {
				return nil
			}
		}
		p = s[0].Left.Drop(",")
	}
	for len(p) > 0 {
		part, rest := p, phrase(nil)
		if s := p.Splits("or|nor|and|,|, or|, and"); len(s) > 0 {
			part, rest = s[0].Left, s[0].Right
		}
		claim, ok := healthClaim(part, found != nil)
		if !ok || !claim.Not && (rest != nil || except != nil) {
			return nil
		}
		claim.Except = strings.Join(except, "\n")
		found, p = append(found, claim), rest
	}
	return found
}

// isFilter reports whether a token narrows a claim to the faults that have its text.
func isFilter(t english.Token) bool {
	return t.Quoted || strings.HasPrefix(t.Text, "/") || IsAddress(t.Text)
}

// healthClaim accounts for every word. Denied says that an earlier "no" covers these words too.
func healthClaim(p phrase, denied bool) (c Claim, ok bool) {
	if at := slices.IndexFunc(p, isFilter); at >= 0 {
		c.Value, p = p[at].Text, slices.Delete(slices.Clone(p), at, at+1)
	}
	// With a capital, "Failed requests" is what a page says.
	if slices.ContainsFunc(p, func(t english.Token) bool {
		return t.Capitalised() && !(phrase{t}).Is(absent+"|"+aboutHealth+"|javascript|js|http|api|xhr|ajax")
	}) {
		return c, false
	}
	for _, t := range topics {
		if !p.Has(t.subjects) || len(p.Skip(english.Either(t.subjects, t.bad, t.good, t.others, absent, aboutHealth))) > 0 {
			continue
		}
		c.Test, c.Not = t.test, denied || p.Has(absent)
		switch {
		case p.Has(t.bad) && c.Not:
			return c, !p.Has("all|every")
		case p.Has(t.bad):
			return c, !p.Has("all|every") && p.Has("there|there's|a|an|some|one|the")
		case p.Has(t.good) && !p.Has(absent) && c.Value == "":
			// That one request succeeded does not follow from there being no failure.
			c.Not = true
			return c, p.Has("all|every|console|images|pictures")
		}
	}
	return c, false
}
