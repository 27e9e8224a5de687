package grammar

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/english"
	"github.com/errand/errand/internal/match"
)

// What can be said of a page: "the total is 42", "there are no errors".

var (
	modals      = english.List("should|shouldn't|must")
	auxiliaries = english.List("should|must|will|does|do|to|now|still|has been|have been|can")
	negations   = english.List("not|no longer|doesn't|don't|shouldn't|isn't|aren't|never|cannot|can't")
	copulas     = english.List("is|are|be|becomes|become|equals|equal|gets|get|has the value|have the value|has value|is set to|be set to|is equal to|=")
	showing     = english.List("show|shows|contain|contains|say|says|display|displays|include|includes|read|reads|mention|mentions|list|lists|has|have|see|sees|" +
		"end with|ends with|start with|starts with|is showing|is displaying")
	wholePage = english.List("page|screen|it|site|app|i|you|we|user|window|text")
	onThePage = english.List("on the page|on screen|on the screen|in the page|anywhere|anymore|any more|now|again")
	states    = []struct {
		terms english.Terms
		test  Test
		not   bool
	}{
		{inflected("visible|shown|displayed|present|there|listed|open|opened|appear|exist|show up|load|loaded|pop up|come up"), Shown, false},
		{inflected("hidden|gone|invisible|absent|missing|closed|removed|disappear|vanish|go away|close"), Shown, true},
		{english.List("checked|ticked|selected|on|turned on|switched on|active|the current page|the current tab|current|highlighted"), Checked, false},
		{english.List("unchecked|unticked|unselected|off|turned off|switched off"), Checked, true},
		{english.List("enabled|clickable"), Enabled, false},
		{english.List("disabled|greyed out|grayed out"), Enabled, true},
		{english.List("empty|blank|cleared"), Equals, false},
	}
)

// statement reads a claim that stands by itself, as after Gherkin's "Then".
func statement(p phrase) []Command {
	if rest, not := p.After("not see|don't see|do not see|shouldn't see|no longer see|cannot see|can't see"); not {
		return claiming(Expect, shown(rest, true))
	}
	_, conditional := p.After("if|unless|what|who|which|how|why|where")
	// "… so that its title is X" says what to bring about.
	if conditional || p.Has("whose|so that|so it|so its|so the|so they|so their|such that|until") || !p.Has(modals) && p.Quotation() < 0 {
		return nil
	}
	return claiming(Expect, claims(p))
}

// claims reads a subject and what is said of it, at every word that could start the predicate.
func claims(p phrase) (found []Claim) {
	p = p.Drop(onThePage)
	if rest, exists := p.After("there is|there are|there's|there should be"); exists {
		return shown(rest, false)
	}
	if place, there := p.After("i am on|we are on|you are on|i am at|the user is on|i'm on"); there {
		return located(place)
	}
	for at := 1; at < len(p); at++ {
		subject, predicate := p[:at], p[at:].Skip(auxiliaries)
		predicate, not := predicate.After(negations)
		if subject[at-1:].Is(auxiliaries) || subject.Has(negations) || subject.Has(modals) || subject[at-1:].Is(copulas) || p[at].Capitalised() {
			continue
		}
		complement, linked := predicate.After(copulas)
		linked = linked || p[at:at+1].Is("isn't|aren't")
		complement, denied := complement.Skip(auxiliaries).After(negations)
		not = not != denied
		_, placing := complement.After(prepositions)
		if stated := state(subject, complement, not); stated != nil && (linked || !placing) {
			found = append(found, stated...)
			if !linked || complement[0].Word == "visible" {
				continue
			}
		}
		if object, shows := predicate.After(showing); shows && len(object) > 0 && len(predicate)-len(object) >= len(predicate)-len(complement) {
			found = append(found, holds(Contains, subject, object, not)...)
		} else if linked && len(complement) > 0 {
			found = append(found, holds(Equals, subject, complement, not)...)
		}
	}
	return found
}

func state(subject, complement phrase, not bool) []Claim {
	for _, s := range states {
		rest, is := complement.After(s.terms)
		_, placed := rest.After(prepositions)
		switch {
		case is && s.test == Shown && len(rest) == 0:
			return shown(subject, not != s.not)
		case is && s.test == Shown && placed:
			return shown(slices.Concat(subject, rest), not != s.not)
		case is && len(rest) == 0:
			return []Claim{{Test: s.test, Target: describe(subject), Not: not != s.not}}
		}
	}
	if _, placed := complement.After("in|under"); placed && subject.Quotation() >= 0 {
		return shown(slices.Concat(subject, complement), not)
	}
	return nil
}

func holds(test Test, subject, object phrase, not bool) []Claim {
	bare := subject.Skip(article).Skip("current")
	if bare.Is(wholePage) && (bare[0].Word != "it" || test != Equals) {
		return shown(object, not)
	}
	text, ok := value(object)
	if _, counted := counting(object); counted && test == Contains && !not {
		return shown(slices.Concat(object, english.Read(" in"), spaced(subject)), false)
	}
	switch {
	case !ok:
		return nil
	case bare.Is("url|page url|address bar|page address"), bare.Is("address") && strings.Contains(text, "/"):
		return []Claim{{Test: InAddress, Value: text, Not: not}}
	case bare.Is("page title|tab title|window title|title of the page"):
		return []Claim{{Test: InTitle, Value: text, Not: not}}
	}
	found := []Claim{{Test: test, Target: describe(subject), Value: text, Not: not}}
	if bare.Is("title") && !not {
		found = append(found, Claim{Test: InTitle, Value: text})
	}
	return found
}

func located(place phrase) []Claim {
	if text, ok := value(place.Skip(article).Drop("page|screen")); ok {
		return []Claim{{Test: InTitle, Value: text}, {Test: InAddress, Value: text}}
	}
	return nil
}

func counting(p phrase) (phrase, bool) {
	if p = p.Skip("exactly|only"); len(p) < 2 {
		return nil, false
	}
	_, counted := english.Count(p[0].Word)
	return p, counted && slices.Contains([]match.Kind{match.Row, match.Result, match.Thing, match.Option, match.Link}, kindOf(p[1:])) && !p[1].Capitalised()
}

// shown reads the claim that something is on the page: some words, or an element.
func shown(p phrase, not bool) []Claim {
	p = p.Drop(onThePage)
	if rest, none := p.After("no"); none && !p[0].Capitalised() {
		p, not = rest, !not
	}
	if p.Skip(article).Skip("any").Is("error|errors|error message|validation error|validation message") {
		return []Claim{{Test: Complains, Not: not}}
	}
	words := p.Skip(article).Skip("text|words|message|error|error message|success message|confirmation|toast|notice|warning|saying|that says|:").Drop("message|text")
	if words.IsQuotation() {
		return []Claim{{Test: Contains, Value: words[0].Text, Not: not}}
	}
	var found []Claim
	if s := p.Splits("in|inside|under"); len(s) > 0 && s[0].Left.IsQuotation() {
		return []Claim{{Test: Contains, Target: nounPhrase(s[0].Right, true), Value: s[0].Left[0].Text, Not: not}}
	}
	if counted, ok := counting(p); ok && !not {
		found = append(found, Claim{Test: Numbers, Target: describe(slices.Concat(english.Read("the"), spaced(counted[1:]))), Value: counted[0].Word})
	}
	c := Claim{Test: Shown, Target: describe(p), Not: not}
	if p.Quotation() < 0 {
		c.Value = p.Skip("the|a|an").String()
	}
	if c.Target.Empty() || len(p) > 14 {
		return found
	}
	return append(found, c)
}
