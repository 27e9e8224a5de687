package grammar

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/step"
)

// The claims about messages that a snapshot may not have: a toast that has gone, and the browser's own complaint about a field.

const (
	toastNouns  english.Terms = "toast|toasts|snackbar|notification|flash message|toast message|toast notification"
	appeared    english.Terms = "appeared|said|showed|showed up|popped up|flashed|contained|mentioned|was|were|did|didn't|wasn't|has been|have been|seen|saw"
	appears     english.Terms = "appears|appear|says|say|shows|show|reads|read|contains|contain|mentions|displays|pops up"
	aroundToast english.Terms = "a|an|the|any|success|error|warning|with|text|message|saying|reading|that|has|have|should|does|there|i|we|shown|displayed|briefly|:"
)

// toastClaims reads `a toast said "Saved"`. In the present tense the toast may also be on the page still, so other readings remain.
func toastClaims(p phrase) (found []Claim, alone bool) {
	c := pageClaim(step.Toasted, "", p.Has(absent))
	if at := p.Quotation(); at >= 0 {
		c.Value, p = p[at].Text, slices.Concat(p[:at].Drop("the word|the words"), p[at+1:])
	} else if p.Has("success|error|warning|notification") {
		return nil, false
	}
	// Any words that "appeared" may have been a toast's.
	past, named := p.Has(appeared), p.Has(toastNouns)
	if !named && (!past || c.Not || c.Value == "") || !past && !p.Has(appears) || len(p.Skip(english.Either(toastNouns, appeared, appears, aroundToast, absent))) > 0 {
		return nil, false
	}
	return []Claim{c}, past && named
}

const validationNouns english.Terms = "validation message|validation error|browser validation message|browser's validation message|native validation message|html5 validation message"

// validationClaims reads `the validation message of Email is "…"`, "Email has no validation message" and "the Email field is invalid".
// An app's own message beside the field goes by the same words, so other readings remain.
func validationClaims(p phrase) (found []Claim, alone bool) {
	claim := func(field phrase, said step.Assertion) []Claim {
		if said.Test == step.Equals {
			said.Edge = step.Whole
		}
		if said.Test = step.Invalid; len(field) == 0 || said.Bound != "" {
			return nil
		}
		return []Claim{{Assertion: said, Target: describe(field)}}
	}
	for _, s := range p.Splits("is|is not|isn't|should be|should not be") {
		if s.Left.EndsWith("field|input|box") && s.Right.Is("valid|invalid") && s.Right.IsPlain() {
			return claim(s.Left, step.Assertion{Not: s.Right.Is("valid") != s.Term.Has(negations)}), true
		}
	}
	if said, found := p.After("the browser says|the browser shows|the browser should say"); found {
		if said = said.Skip("the|a|message|" + validationNouns); len(said) > 0 && said[0].Quoted {
			if field, placed := said[1:].After("for|on|of|about|under"); placed {
				return claim(field, step.Assertion{Value: said[0].Text}), true
			} else if len(said) == 1 {
				return []Claim{pageClaim(step.Contains, said[0].Text, false)}, false
			}
		}
	}
	for at := range p {
		rest, named := p[at:].After(validationNouns)
		if !named {
			continue
		}
		before := p[:at].Drop("the|a|an|any|browser|browser's|own")
		if field, has := before.Drop("no").Before("has|have|shows|show|gives|displays"); has {
			text, ok := value(rest.Skip("saying|of|that says|:"))
			if field = field.Drop(auxiliaries + "|" + negations); (ok || len(rest) == 0) && !field.Skip(article).Is(wholePage) {
				return claim(field, step.Assertion{Value: text, Not: before.Has(absent)}), false
			}
			return nil, false
		}
		// The field stands before the noun, or between it and the verb.
		for n := range len(rest) {
			if said, ok := valuePredicate(rest[n:]); ok && !rest[n:].Has("shown|visible|displayed") {
				if said.Value == "" {
					said.Not = !said.Not // it "is empty"
				}
				return claim(slices.Concat(withoutPossessive(before), rest[:n].Skip("of|for|on|in")), said), false
			}
		}
		break
	}
	return nil, false
}

func withoutPossessive(p phrase) phrase {
	if len(p) == 0 || p[len(p)-1].Quoted {
		return p
	}
	return english.Read(strings.TrimSuffix(strings.TrimSuffix(p.String(), "'s"), "’s"))
}
