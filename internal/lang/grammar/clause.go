package grammar

import (
	"cmp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
)

// elidedVerb is a verb that a clause without one may borrow from the clause before: "tick A and B".
type elidedVerb struct {
	verb, scope phrase
	// listing is the start of a check that a bare value goes on with.
	listing phrase
	// pairs says that the clause must name both a field and a value, as the one before did.
	pairs bool
}

var clickLoan = elidedVerb{verb: english.Read("click")}

// after says what a clause that was read as this command lends across a conjunction.
func (l elidedVerb) after(c Command, conjunction phrase) elidedVerb {
	switch {
	case conjunction.Has(arrows):
		return clickLoan
	case conjunction[0].Word == "." || c.Exact:
		return elidedVerb{}
	}
	switch c.Intent {
	case Type, Set, Choose:
		if !c.Target.Empty() {
			return elidedVerb{verb: l.verb, scope: l.scope, pairs: true}
		}
	case Pick, Click, Open, Check, Uncheck, Toggle, Clear, Press, Read, Expect, Download:
		return elidedVerb{verb: l.verb, scope: l.scope}
	}
	return elidedVerb{}
}

func (l elidedVerb) read(words phrase) []Command {
	if l.listing != nil && isListed(words) {
		return inScope(predicate(slices.Concat(l.listing, spaced(words))), l.scope)
	}
	if len(l.verb) == 0 || len(words) == 0 || l.pairs && words[:1].IsPlain() && words.StartsWith("but|don't|do not|without|unless") {
		return nil
	}
	return inScope(slices.DeleteFunc(predicate(slices.Concat(l.verb, spaced(words))), func(c Command) bool {
		namesVerb := c.Exact && c.Intent == Click && c.Target.Words != words.String()
		return namesVerb || l.pairs && (c.Target.Empty() || c.Value == "" || c.Intent == Pick)
	}), l.scope)
}

var (
	reasons  = english.List("so that|in order to|because")
	optional = english.List("if it appears|if it is shown|if it shows up|if shown|if present|if visible|if it is there|if it's there|" +
		"if there is one|if any|if asked|if prompted|if needed|if necessary|if one appears")
)

// clause reads the words between two conjunctions, and returns the verb and scope that it used.
func (p *parser) clause(c cut, borrowed elidedVerb) (commands []Command, used elidedVerb) {
	if opensHTTP(c.words) {
		commands, doubt := httpClause(c)
		p.doubt = cmp.Or(p.doubt, doubt)
		return commands, elidedVerb{}
	}
	words, isOptional := withoutCondition(c.words.Drop(fillerPhrases))
	words = withoutHarmlessRemark(withoutReason(words).Drop(fillerPhrases))
	words, unsaved := withoutSaving(words)
	bare := words.Skip("then|finally|also|lastly")
	isOptional = isOptional || words.StartsWith("optionally")
	// "Click Cancel, not Delete"
	if bare.Skip("but").StartsWith("not") && !bare[0].Capitalised() && borrowed.verb != nil && !bare.Has(joiners) {
		return []Command{{Intent: Nothing}}, elidedVerb{}
	}
	if bare.StartsWith("so|because|in order") {
		return nil, elidedVerb{}
	}
	commands, used = ownReadings(words)
	// After "Verify", "and Name is Ada" is more to check, and never a value to type.
	if len(commands) > 0 && commands[0].IfEmpty && means(borrowed.verb, checkingVerbs) && !means(borrowed.verb, "check|confirm") {
		commands = nil
	}
	if borrowed.verb == nil && len(commands) == 0 && c.conjunction.Has(arrows) {
		borrowed = clickLoan
	}
	if mayBorrow(bare, commands, used.verb) {
		if lent := borrowed.read(bare); len(lent) > 0 {
			commands, used = append(lent, commands...), borrowed
		}
	}
	if doubt := doubtOf(commands, words, c.words); doubt != "" {
		p.doubt = cmp.Or(p.doubt, doubt)
		return nil, elidedVerb{}
	}
	if len(commands) == 0 && len(words) == len(p.tokens.Drop(fillerPhrases)) && isName(words) {
		commands = []Command{{Intent: Click, Target: name(words), Exact: true}}
	}
	// "Settings, Editor, tick Spell check" names the way there.
	if len(commands) == 0 && borrowed.verb == nil && c.conjunction.Is(",") && len(c.rest) > 0 && isWaypoint(words) {
		commands = at(Click, words)
		for i := range commands {
			commands[i].Exact = true
		}
	}
	// "Next page" and "the Billing tab" say what to click.
	if len(commands) == 0 && len(words) == len(p.tokens.Drop(fillerPhrases)) && len(words) <= 4 && (words.EndsWith("tab|button|link") && len(words) > 1 || !pageNumber(words).Empty()) {
		commands = at(Click, words)
	}
	markDates(commands, words)
	for i := range commands {
		commands[i].Optional, commands[i].Unsaved = isOptional, unsaved
		commands[i] = withRemark(commands[i], c.words)
		commands[i].Target = withPoliteWords(commands[i].Target, c.words)
	}
	return commands, used
}

// withPoliteWords puts back the end of a name that passed for politeness: "No thanks", "Play again".
func withPoliteWords(target locator.Query, clause phrase) locator.Query {
	bare := clause.Drop(politeWords)
	if len(bare) == len(clause) || target.Empty() || bare.Quotation() >= 0 || !strings.HasSuffix(bare.String(), target.Words) {
		return target
	}
	whole := locator.Alternative{Name: target.Words + " " + clause[len(bare):].String(), Quoted: true}
	return locator.Query{Words: target.Words, Alternatives: []locator.Alternative{whole}}.Or(target, 0)
}

// ownReadings reads a clause that borrows nothing.
func ownReadings(words phrase) (commands []Command, used elidedVerb) {
	if sign := awaited(words); sign != nil {
		return claiming(Await, sign), elidedVerb{}
	}
	commands = slices.Concat(labelled(words.Skip(joiners)), loneKey(words))
	opening, found := fromVerb(words)
	switch {
	case found && opening[1:].StartsWith(colon): // "Type: Bug" is a field first
		commands, used.verb = append(commands, predicate(opening)...), verbOf(opening)
	case found:
		commands, used.verb = append(predicate(opening), commands...), verbOf(opening)
	}
	if len(commands) == 0 {
		commands, used = withScope(words)
		commands = slices.Concat(commands, statement(words.Skip(fillerWords)), question(words.Skip("and|then")))
	}
	if len(commands) == 0 {
		if commands = dictated(words); len(commands) > 0 {
			used.verb = english.Read("set")
		} else {
			commands = fieldsAlone(words)
		}
	}
	return commands, used
}

// mayBorrow reports whether words could be more of the clause before. "Title" and "Close" are names as well as verbs.
func mayBorrow(words phrase, own []Command, verb phrase) bool {
	if len(own) == 0 || own[0].Intent == Expect && verb == nil {
		return true
	}
	return len(words) > 0 && words[0].Capitalised() && !startsStrongly(verb) && own[0].Intent != Press
}

// withoutCondition drops "if it appears" and "if the dialog is still open". Other conditions stay, and cannot be read.
func withoutCondition(words phrase) (phrase, bool) {
	// The question that is to be answered needs no describing.
	for _, s := range words.Splits("when it asks|when asked|when prompted|when it prompts|if it asks|if it prompts") {
		if s.Right.Quotation() < 0 && means(s.Left, "confirm|accept|say|answer|click|press|hit|choose") {
			return s.Left, s.Term.StartsWith("if")
		}
	}
	for _, s := range words.Splits("if") {
		subject, present := s.Right.Before("is still open|is open|is still there|is shown|appears|opens|shows up|pops up")
		if present && subject.IsPlain() && nounPhrase(subject, true).Is(locator.Dialog, locator.Message, locator.Pronoun, locator.Menu) {
			return s.Left, true
		}
	}
	return words.Before(optional)
}

// withoutReason drops "so that it sorts", unless it could be text to type.
func withoutReason(words phrase) phrase {
	why := words.Splits(reasons)
	if len(why) == 0 || why[0].Right.Quotation() >= 0 || why[0].Right.Has(joiners) || means(words, "type|write|enter|set|fill") {
		return words
	}
	return why[0].Left
}

func spaced(p phrase) phrase {
	p = slices.Clone(p)
	p[0].Space = " "
	return p
}

func verbOf(p phrase) phrase {
	length := 0
	for _, c := range classes {
		if rest, found := p.After(c.verbs); found {
			length = max(length, len(p)-len(rest))
		}
	}
	return p[:length]
}

// isName reports whether a step is just what a control says, as in a list of things to click.
func isName(p phrase) bool {
	titled := !slices.ContainsFunc(p, func(t english.Token) bool { return !t.Capitalised() })
	return p.IsQuotation() || titled && len(p) <= 3 && (len(p) > 1 || startsWithVerb(p) && !startsStrongly(p) || p.Is("done|yes|no") || isWaypoint(p) && english.Singular(p[0].Word) != p[0].Word)
}

// isWaypoint reports whether a few words could be a part of the app, and are no remark.
func isWaypoint(p phrase) bool {
	_, verb := fromVerb(p)
	return len(p) > 0 && len(p) <= 2 && (!verb || p.Is("settings|reports|orders|templates|posts|files|tags|users|filters")) && !p.Has(fillerWords+"|"+copulas+"|"+negations+"|it|ok|okay|yes|no|hi|hey|hello|actually|so|well|sorry|right|today|tomorrow") &&
		!p.StartsWith(fronting) && !slices.ContainsFunc(p, func(t english.Token) bool { return hasDigit(t.Text) })
}

// fieldsAlone reads "Quantity 200, location Shelf B2".
func fieldsAlone(p phrase) []Command {
	parts := p.Splits(",")
	hasData := slices.ContainsFunc(p[min(1, len(p)):], func(t english.Token) bool { return t.Quoted || hasDigit(t.Text) || strings.Contains(t.Text, "@") })
	if _, verb := fromVerb(p); verb || !hasData || len(parts) == 0 || len(parts[0].Left) < 2 || len(parts[0].Left) > 4 || p.StartsWith(fronting) || p.Has(copulas+"|"+modals+"|i|we|has|have|to") {
		return nil
	}
	if fields := fieldList(p); len(fields) > len(parts) {
		return []Command{{Intent: SetAll, Fields: fields}}
	}
	return nil
}

// dictated reads "Name is Ada", as one says it to someone who is filling in a form.
func dictated(p phrase) (commands []Command) {
	if s := p.Splits("is"); len(s) == 1 && len(s[0].Left.Skip(article)) <= 2 && isDatum(s[0].Right[0]) && !s[0].Left.StartsWith("what|who|which|where|when|why|how|it|there|this|that") && !p.Has(joiners) {
		commands = assign(Set, s[0].Left, s[0].Right)
	}
	for i := range commands {
		commands[i].IfEmpty = true
	}
	return commands
}

// labelled reads "Field: value".
func labelled(p phrase) (commands []Command) {
	for _, s := range p.Splits(":|=") {
		if _, verb := fromVerb(s.Left); len(s.Left) <= 5 && (!verb || len(s.Left) == 1 || !startsStrongly(s.Left)) && !s.Left.Has(joiners) {
			return assign(Set, s.Left, s.Right)
		}
	}
	return nil
}
