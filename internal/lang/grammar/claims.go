package grammar

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/step"
)

// What can be said of a page: "the total is 42", "there are no errors".

var (
	modals      = english.List("should|shouldn't|must")
	auxiliaries = english.List("should|must|will|does|do|to|now|still|has been|have been|was|were|can")
	negations   = english.List("not|no longer|doesn't|don't|shouldn't|isn't|aren't|never|cannot|can't")
	copulas     = english.List("is|are|be|becomes|become|equals|equal|gets|get|has the value|have the value|has value|is set to|be set to|is equal to|=")
	showing     = english.List("show|shows|contain|contains|say|says|display|displays|include|includes|read|reads|mention|mentions|list|lists|offer|offers|has|have|see|sees|" +
		"end with|ends with|start with|starts with|is showing|is displaying")
	wholePage = english.List("page|screen|it|site|app|i|you|we|user|window|text")
	onThePage = english.List("on the page|from the page|from the screen|on screen|on the screen|in the page|anywhere|anymore|any more|now|again|" +
		"before you continue|before continuing|before you go on|before moving on|before proceeding")
)

// statement reads a claim that stands by itself, as after Gherkin's "Then".
func statement(p phrase) []Command {
	if ofFile := fileClaims(p); ofFile != nil {
		return claiming(Expect, ofFile)
	}
	if found, alone := offPageClaims(p); alone || len(found) > 0 && found[0].Reply != "" && !found[0].Loose && p.Has("status") {
		return claiming(Expect, found)
	}
	if rest, not := p.After("not see|don't see|do not see|shouldn't see|no longer see|cannot see|can't see"); not && !compares(p) {
		return claiming(Expect, shown(rest, true))
	}
	_, conditional := p.After("if|unless|what|who|which|how|why|where")
	// "… so that its title is X" says what to bring about.
	if conditional || p.Has("whose|so that|so it|so its|so the|so they|so their|such that|until") || !p.Has(modals) && p.Quotation() < 0 {
		return nil
	} else if compares(p) {
		return claiming(Expect, bounded(p))
	}
	return orOfFile(claiming(Expect, claims(p)), p)
}

// claims returns the readings of a sentence that says how things stand.
func claims(p phrase) []Claim {
	p = p.Drop(onThePage)
	offPage, alone := offPageClaims(p)
	if alone {
		return offPage
	}
	// A table has its headings, so its text is never empty.
	counts := countClaims(p)
	if len(counts) > 0 && counts[0].Test == step.Shown {
		return counts
	}
	return slices.Concat(counts, pageClaims(p), offPage)
}

// pageClaims reads a subject and what is said of it, at every word that could start the predicate.
func pageClaims(p phrase) (found []Claim) {
	if rest, found := p.After("it's|that's"); found {
		p = slices.Concat(english.Read("it is"), rest)
	}
	if rest, exists := p.After("there is|there are|there's|there should be"); exists {
		if found = shown(rest, false); rest.StartsWith("no") && namesRecord(rest[1:]) {
			return ofRecord(found)
		}
		if some := recordCount(rest); rest.StartsWith("a|an") && slices.ContainsFunc(some, isFiltered) {
			return append(found, some...)
		}
		return found
	}
	if place, there := p.After("i am on|we are on|you are on|i am at|the user is on|i'm on"); there {
		return located(place)
	}
	for at := 1; at < len(p); at++ {
		subject, predicate := p[:at], p[at:].Skip(auxiliaries)
		predicate, not := predicate.After(negations)
		if subject.EndsWith(auxiliaries) || subject.Has(negations) || subject.Has(modals) || subject[at-1:].Is(copulas) || p[at].Capitalised() {
			continue
		}
		complement, linked := predicate.After(copulas)
		linked = linked || p[at:at+1].Is("isn't|aren't")
		complement, denied := complement.Skip(auxiliaries).After(negations)
		not = not != denied
		for _, claim := range predication(subject, predicate, complement, linked, not) {
			if claim.Denial = not; !claim.Target.Empty() || claim.Test != step.Equals && claim.Test != step.Checked && claim.Test != step.Enabled {
				found = append(found, claim)
			}
		}
	}
	return found
}

// predication reads what is said of a subject. The complement is the predicate without its "is", if it is linked by one.
func predication(subject, predicate, complement phrase, linked, not bool) (found []Claim) {
	if place, placed := complement.After("in|under|inside"); linked && placed && complement[:1].IsPlain() && place.StartsWith(article) && (isProperName(subject) || not && subject[0].Capitalised() && subject.Quotation() < 0 && !subject.StartsWith(article)) {
		found = []Claim{newClaim(step.Contains, nounPhrase(place, true), subject.Literal(), not)}
		if !not && complement.Quotation() < 0 { // or the place is a value in the subject's row
			found = append(found, newClaim(step.Equals, describe(subject), complement.String(), false))
		}
		return found
	}
	// "todo.txt is in the file list", "Ada is one of the options"
	if place, listed := complement.After("in the|on the|among the|one of the"); linked && listed && !subject.StartsWith(article) && place.IsPlain() && place.EndsWith("list|table|results|options|menu|dropdown") {
		return []Claim{newClaim(step.Contains, nounPhrase(slices.Concat(english.Read("the"), place), true).Or(locator.Some(locator.List), 0.2), subject.Literal(), not)}
	}
	if (!linked && !complement.StartsWith(prepositions)) || linked && !isValueOf(subject, complement) {
		if found = state(subject, complement, not); found != nil && (!linked || complement[0].Word == "visible") {
			return found
		}
	}
	if object, shows := predicate.After(showing); shows && len(object) > 0 && len(object) <= len(complement) {
		edge := map[string]step.Edge{"start": step.AtStart, "starts": step.AtStart, "end": step.AtEnd, "ends": step.AtEnd}[predicate[0].Word]
		return append(found, holds(step.Contains, subject, object, not, edge)...)
	} else if linked && len(complement) > 0 && (!not || isDatumOf(subject, complement)) {
		return append(found, holds(step.Equals, subject, complement, not, step.Whole)...)
	}
	return found
}

// isDatumOf tells a value from a quality. No field's text is "editable", so that "is not editable" would hold of any.
func isDatumOf(subject, complement phrase) bool {
	return !complement.StartsWith(prepositions) && (slices.ContainsFunc(complement, func(t english.Token) bool { return t.Quoted || isDatum(t) || strings.ContainsAny(t.Text, "/{") }) ||
		subject.EndsWith("status|state|visibility")) || complement[0].Capitalised()
}

func isProperName(p phrase) bool {
	return p.IsQuotation() || p.Quotation() < 0 && p[0].Capitalised() && p[len(p)-1].Capitalised() && !p.StartsWith(article)
}

func holds(test step.Matcher, subject, object phrase, not bool, edge step.Edge) []Claim {
	bare := subject.Skip(article).Skip("current")
	if bare.Is(wholePage) && (bare[0].Word != "it" || test != step.Equals) {
		// "It says that the order was saved" reports what the page has in its own words.
		if said := object.Skip("that|it was|it is|it has been|it's been"); len(said) < len(object) && len(said) > 0 && !not && !object[0].Capitalised() {
			return append(shown(object, not), shown(said, not)...)
		}
		return shown(object, not)
	}
	exact := false
	if test == step.Equals {
		object, exact = exactly(object)
	}
	text, ok := value(object)
	if _, counted := counting(object); counted && test == step.Contains && !not {
		return shown(slices.Concat(object, english.Read(" in"), spaced(subject)), false)
	}
	switch {
	case !ok && test == step.Contains && object.StartsWith("a|an") && len(object) > 2 && !object.IsPlain():
		return shown(slices.Concat(object, english.Read(" in"), spaced(subject)), not) // "the menu has an Export option"
	case !ok:
		return nil
	case bare.Is("url|page url|address bar|page address"), bare.Is("address") && strings.Contains(text, "/"):
		address := pageClaim(step.InAddress, text, not).at(edge)
		address.Exact = exact
		return []Claim{address}
	case bare.Is("page title|tab title|window title|title of the page"):
		title := pageClaim(step.InTitle, text, not).at(edge)
		title.Exact = exact
		return []Claim{title}
	}
	found := []Claim{newClaim(test, describe(subject), text, not).at(edge)}
	if test == step.Contains && not && edge == "" && describes(object, false) {
		if found[0].General = true; bare.EndsWith(containers) {
			found = append(found, inList(noneOf(object), subject)...)
		}
	}
	if things, none := object.After("no"); none && test == step.Contains && !not && bare.EndsWith(containers) && describes(things, true) {
		found = append(found, inList(noneOf(things), subject)...)
	}
	if found[0].Exact = exact; bare.Is("title") && !not && !exact {
		found = append(found, pageClaim(step.InTitle, text, false).at(edge))
	}
	return found
}

// exactly takes that word off a value, and reports whether it asks for the very characters. "Exactly 5" is still a number.
func exactly(value phrase) (rest phrase, exact bool) {
	rest, said := value.After("exactly")
	if !said || len(rest) == 0 || value[0].Capitalised() {
		return value, false
	}
	_, isNumber := english.Number(rest.String())
	return rest, !isNumber
}

func located(place phrase) []Claim {
	if text, ok := value(place.Skip(article).Drop("page|screen")); ok {
		return []Claim{pageClaim(step.InTitle, text, false), pageClaim(step.InAddress, text, false)}
	}
	return nil
}

func counting(p phrase) (phrase, bool) {
	if p = p.Skip("exactly|only"); len(p) < 2 {
		return nil, false
	}
	_, counted := english.Count(strings.ToLower(p[0].Text))
	return p, (counted || variableAlone(p[0])) && slices.Contains([]locator.Kind{locator.Row, locator.Result, locator.Thing, locator.Option, locator.Link}, kindOf(p[1:])) && !p[1].Capitalised()
}

// countable reads what is counted. "2 issues" are two rows, and not two elements that are called Issues.
func countable(things phrase) locator.Query {
	d := describe(slices.Concat(english.Read("the"), spaced(things)))
	d.Alternatives = slices.DeleteFunc(d.Alternatives, func(r locator.Alternative) bool {
		return r.Name == "" && r.Doubt > 0 || r.Name != "" && (r.Loose || !r.Quoted && english.Read(r.Name).IsPlain())
	})
	for i, r := range d.Alternatives {
		if r.Name == "" && r.Kind == locator.Thing {
			d.Alternatives[i].Kind, d.Alternatives[i].Noun = locator.Row, things[0].Word
		}
	}
	return d
}

// sought reads what follows "verify" as something to be seen. A whole sentence is only ever its own words, and describes no element.
func sought(p phrase) []Claim {
	if _, alone := offPageClaims(p.Drop(onThePage)); alone {
		return nil
	}
	verbs := copulas + "|" + negations + "|" + modals + "|appears|appear|exists|exist|has|have|contains|contain|was|were|none|shows|says|displays|includes|mentions|reads|starts with|ends with"
	for at := 1; at < len(p); at++ {
		if p[at:at+1].IsPlain() && p[at:].StartsWith(verbs) && !p[:at].EndsWith("that|which") {
			return []Claim{pageClaim(step.Contains, p.Skip("the").String(), false)}
		}
	}
	return shown(p, false)
}

// shown reads the claim that something is on the page: some words, or an element.
func shown(p phrase, not bool) []Claim {
	p = p.Drop(onThePage)
	if rest, none := p.After("no"); none && !p[0].Capitalised() {
		found := shown(rest, !not)
		found = slices.DeleteFunc(found, func(c Claim) bool { return c.Some != nil })
		for i := range found {
			found[i].General = isGeneral(found[i], rest) || found[i].Not && describes(rest, true)
		}
		if !not && (slices.ContainsFunc(found, func(c Claim) bool { return c.General }) || describes(rest, true)) {
			found = append(found, noneOf(rest)...)
		}
		if !not && rest.IsPlain() && len(rest) <= 2 && !rest.Has("error|errors") {
			found = append(found, pageClaim(step.Contains, p.String(), false)) // the page may say so itself: "No results"
		}
		return found
	}
	// No page shows the words "Draft or Pending", whichever of the two it has.
	if not && p.Has("or|nor|and|,") {
		return nil
	}
	// That the words are there says nothing of how often, or of what else is.
	if _, counted := counting(p); !counted && p.Quotation() >= 0 && (p.StartsWith("only") || p.EndsWith("only|once|twice|times") && !p.EndsWith("at least once")) {
		return nil
	}
	if p.Skip(article).Skip("any").Is("error|errors|error message|validation error|validation message") {
		return []Claim{pageClaim(step.ShowsError, "", not)}
	}
	if found := shownBySelector(p, not); found != nil {
		return found
	}
	words := p.Skip(article).Skip("text|word|words|message|error|error message|success message|confirmation|toast|notice|warning|saying|that says|:").Drop("message|text")
	if words.IsQuotation() {
		return []Claim{pageClaim(step.Contains, words[0].Text, not)}
	}
	var found []Claim
	if s := p.Splits("in|inside|under"); len(s) > 0 && s[0].Left.Skip("the word|the words").IsQuotation() {
		return []Claim{newClaim(step.Contains, nounPhrase(s[0].Right, true), s[0].Left.Skip("the word|the words").Literal(), not)}
	}
	if number, ok := counting(p); ok && !not {
		records := recordCount(number)
		if things := countable(number[1:]); !things.Empty() {
			found = append(found, newClaim(step.HasCount, things, strings.ToLower(number[0].Text), false))
		}
		// "3 rows" are those on show.
		if found != nil && len(records) > 0 && records[0].Some.Noun+records[0].Some.Modifier == "" && !isFiltered(records[0]) {
			records = nil
		}
		// The page may say so itself. But "2 rows" is not the row called 2.
		return slices.Concat(found, []Claim{pageClaim(step.Contains, number.String(), false)}, records)
	}
	c := newClaim(step.Shown, describe(p), "", not)
	if p.Quotation() < 0 {
		c.Value = p.Skip("the|a|an|any").String()
	}
	if last := len(p) - 1; last >= 0 && (p.StartsWith("any") || !p.StartsWith(article) && english.Singular(p[last].Word) != p[last].Word) {
		c.General = isGeneral(c, p.Skip("any"))
	}
	c.General = c.General || not && describes(p, false)
	if !c.Target.Empty() && len(p) <= 14 {
		found = append(found, c)
	}
	if c.General {
		found = append(found, noneOf(p)...)
	}
	return found
}

// asWorded marks the claims whose value a sentence means as whole words: after "the word", or with no quotes and as its subject.
func asWorded(claims []Claim, sentence phrase) []Claim {
	claims = slices.Clone(claims)
	for i, c := range claims {
		for at := range sentence {
			rest, said := sentence[at:].After("the word|the words")
			isSubject := !sentence[at].Quoted && sentence[at:].StartsWith(copulas+"|"+negations+"|"+auxiliaries+"|has|have") && strings.HasSuffix(sentence[:at].String(), c.Value)
			claims[i].WholeWords = claims[i].WholeWords || isSubject || said && len(rest) > 0 && strings.HasPrefix(c.Value, rest[0].Text)
		}
	}
	return claims
}

// isGeneral reports whether a denial is of a sort of thing that errand cannot list, as it can buttons, rows and dialogs.
func isGeneral(c Claim, things phrase) bool {
	listable := isNoun(things) || things.EndsWith("button|buttons|link|field|fields|checkbox|tab|option|column|dialog|message|banner|spinner")
	return c.Not && c.Test == step.Shown && things.IsPlain() && !hasDigit(things.String()) && !listable
}

// sharesPredicate reports whether two checks have one predicate between them, which would be lost on
// the other: "A and B are checked", "the page does not show A and B".
func sharesPredicate(first, second Parsed) bool {
	isBare := func(r Parsed) bool {
		words, _ := fromVerb(english.Read(r.Text))
		words = words[len(verbOf(words)):]
		return len(claims(words.Skip("that"))) == 0 && !words.StartsWith("no")
	}
	saysMore := func(r Parsed) bool {
		return r.Claims[0].Not || r.Claims[0].Test != step.Shown && r.Claims[0].Test != step.Contains
	}
	if opening, hasVerb := fromVerb(english.Read(second.Text)); len(first.Claims) == 0 || len(second.Claims) == 0 || hasVerb && len(opening) > 1 {
		return false
	}
	return isBare(first) && saysMore(second) && english.Read(second.Text).Has("are|aren't|have|should|disappear") || first.Claims[0].Not && isBare(second)
}
