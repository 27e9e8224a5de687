package grammar

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/step"
)

// offPageClaims reads the claims that no snapshot can settle. Alone says that the words can mean nothing else.
func offPageClaims(p phrase) (found []Claim, alone bool) {
	if found = healthClaims(p); found != nil {
		return found, true
	}
	for _, read := range []func(phrase) ([]Claim, bool){givenClaims, toastClaims, validationClaims} {
		if found, alone = read(p); found != nil {
			return found, alone
		}
	}
	return replyClaims(p), false
}

// The marks around the value of a variable that a check is about. In ordinary quotation marks it would only name an element.
const (
	GivenOpener = "⟨"
	GivenCloser = "⟩"
)

const beforeVariable english.Terms = "the|variable|value|of"

const checkingVerbs = "verify|assert|ensure|make sure|check|confirm|expect|validate"

// IsCheckedVariable reports whether a variable between these words is the subject of a check of its value.
func IsCheckedVariable(before, after english.Phrase) bool {
	lead := before.Drop(beforeVariable).Drop("that|whether")
	checks := lead.EndsWith(checkingVerbs) || len(lead.Skip(fillerWords)) == 0 && after.StartsWith(modals) ||
		lead.EndsWith(and) && lead.Has("verify|assert|ensure")
	if cuts := after.Splits(joiners); len(cuts) > 0 {
		after = cuts[0].Left
	}
	_, compared := valuePredicate(after)
	return checks && compared
}

// givenClaims reads "{{total}} is 42". A variable that was given before the run may also name a field or a record: "{{name}} is Active".
func givenClaims(p phrase) (found []Claim, alone bool) {
	rest := p.Skip(beforeVariable)
	if len(rest) < 2 {
		return nil, false
	}
	subject, named := rest[0], p[:len(p)-len(rest)].Has("variable")
	said, ok := valuePredicate(rest[1:])
	given := strings.HasPrefix(subject.Raw, GivenOpener)
	if !ok || !given && !variableAlone(subject) {
		return nil, false
	}
	_, isFigure := english.Number(subject.Text)
	_, withFigure := english.Number(said.Value)
	alone = named || subject.Text == "" || isFigure && (withFigure || said.Bound != "") || rest.Has("equal|equals|==|!=|differ|differs|different|same")
	// That a name is not the word Archived says nothing of its record.
	if value := english.Read(said.Value); !alone && said.Not && len(value) > 0 && !rest[len(rest)-1].Quoted && (len(value) > 1 || value[0].Capitalised() || state(rest[:1], value, false) != nil) {
		return nil, false
	}
	return []Claim{{Assertion: said, Given: &subject.Text}}, alone
}

// valuePredicate reads what can be said of a value, in a check's words as well as a condition's: "should be at least 5", "differs from 5".
func valuePredicate(p phrase) (step.Assertion, bool) {
	rest, modal := p.After("should|must|to|shouldn't")
	rest, not := rest.After("not")
	not = not != p.StartsWith("shouldn't")
	for _, other := range []struct {
		terms english.Terms
		is    string
	}{{"differs from|differ from|is different from|be different from", "is not"}, {"is the same as|be the same as|be", "is"}, {"is not the same as", "is not"}} {
		if value, found := rest.After(other.terms); found && len(value) > 0 {
			rest = slices.Concat(english.Read(other.is), value)
			break
		}
	}
	if !modal && not || !rest.StartsWith(comparing+"|contain|include|equal|start with|end with|say") || isState(rest) {
		return step.Assertion{}, false
	}
	c, ok := predicateOf(rest)
	if not && c.Bound != "" {
		c.Bound = c.Bound.Opposite()
	} else if not {
		c.Not = !c.Not
	}
	// Words that go on past a conjunction are another clause.
	return c.Assertion, ok && !rest.Has(joiners+"|or") || ok && rest.Has("or equal to|on or after|on or before|>") && !rest.Has(and)
}
