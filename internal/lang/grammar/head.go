package grammar

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/locator"
)

// heads reads a phrase without places: [article] [ordinal] [adjectives] name [noun], or noun [named] name.
func heads(p phrase, anchor bool) (readings []locator.Alternative) {
	if len(p) == 0 {
		return nil
	}
	rest, hadArticle := p.After(article)
	if p.Quotation() < 0 && hadArticle && (p[0].Capitalised() || len(rest) == 0 || p.StartsWith("my|your")) && !p.Is("this|that") {
		readings = append(readings, locator.Alternative{Name: p.String()})
	}
	if len(rest) == 0 {
		rest = p
	}
	// "Its status" and "that row" are those of what the step before was about, if that is still there.
	possessed, doubt := p.StartsWith("its|his|her|their|that|the same") && p[:1].IsPlain() && hadArticle, 0.0
	if possessed {
		for _, r := range append((head{words: rest.Skip("same"), definite: true, anchor: anchor}).read(), thatRecord(p)...) {
			r.Relations = append(slices.Clip(r.Relations), locator.Relation{Position: locator.Near, Of: locator.Some(locator.Pronoun)})
			readings = append(readings, r)
		}
		doubt = 0.01
	}
	for base := (locator.Alternative{Doubt: doubt}); len(rest) > 0; rest = rest[1:] {
		for _, r := range (head{rest, hadArticle, anchor}).read() {
			r.Ordinal, r.Relations, r.Doubt, r.Newest = r.Ordinal+base.Ordinal, slices.Concat(r.Relations, base.Relations), r.Doubt+base.Doubt, base.Newest
			// "The last book" is no link called Books.
			r.Quoted = r.Quoted || r.Ordinal != 0 && r.Kind == "" && len(rest) == 1 && rest.IsPlain()
			readings = append(readings, r)
		}
		word := rest[0].Word
		side, isSide := sides[word]
		_, last := rest[1:].After("to last|last")
		switch {
		case word == "second" && last:
			base.Ordinal = -2
			rest = rest[slices.IndexFunc(rest, func(t english.Token) bool { return t.Word == "last" }):]
		case english.Ordinal(word) != 0 && base.Ordinal == 0:
			base.Ordinal = english.Ordinal(word)
			// "The 20th" is a day of a calendar.
			if day := strings.TrimRight(word, "stndrh"); len(rest) == 1 && day != "" && day[0] <= '9' {
				readings = append(readings, locator.Alternative{Name: day, Quoted: true, Doubt: 0.05, Relations: []locator.Relation{{Position: locator.In, Of: locator.Some(locator.Dialog)}}})
			}
			// "The third", "the third invoice": whatever the page lists.
			if hadArticle && len(rest) <= 2 && rest.IsPlain() && (len(rest) == 1 || !isNoun(rest[1:])) {
				readings = append(readings, locator.Alternative{Kind: locator.Thing, Ordinal: base.Ordinal, Doubt: 0.15})
			}
		case word == "top" && rest.Has("result|hit|match|row|item|suggestion|option|one|ticket|issue|task|entry|record"):
			base.Ordinal = 1
		case isSide && !rest[0].Capitalised() && !rest.Has("arrow"):
			base.Relations = append(slices.Clone(base.Relations), locator.Relation{Position: locator.In, Of: locator.Some(side)})
		case rest[:1].Is(adjectives) && !rest[0].Capitalised() && hadArticle:
			base.Doubt, base.Newest = base.Doubt+0.03, base.Newest || word == "new"
		case word != "very":
			return readings
		}
	}
	return readings
}

// head is a name, with or without a noun for its kind.
type head struct {
	words            phrase
	definite, anchor bool
}

func (h head) read() (readings []locator.Alternative) {
	if !h.words.Is("it|them") {
		readings = called(h.words, locator.Alternative{})
	}
	for _, n := range nouns {
		if name, found := h.words.Before(n.terms); found {
			readings = append(readings, h.nounLast(name, n.kind)...)
		}
		if name, found := h.words.After(n.terms); found && len(name) > 0 && n.kind != locator.Pronoun {
			readings = append(readings, h.nounFirst(name, n.kind)...)
		}
	}
	for _, s := range h.words.Splits(naming) {
		readings = append(readings, called(s.Right, locator.Alternative{Kind: kindOf(s.Left), Doubt: 0.01})...)
	}
	for _, s := range h.words.Splits(mentioning) {
		readings = append(readings, called(s.Right.Skip(article), locator.Alternative{Kind: kindOf(s.Left), Partial: true, Doubt: 0.01})...)
	}
	if len(h.words) > 1 && (len(readings) == 0 || h.words.Quotation() < 0) {
		readings = append(readings, h.unknownNoun()...)
	}
	return readings
}

// called gives a reading its name. Words around a quotation are never part of one.
func called(name phrase, r locator.Alternative) []locator.Alternative {
	if name.Quotation() >= 0 && !name.IsQuotation() {
		return nil
	}
	r.Name, r.Quoted = name.Literal(), r.Quoted || name.IsQuotation()
	return []locator.Alternative{r}
}

// nounLast reads "the Save button", and "the button" alone.
func (h head) nounLast(name phrase, kind locator.Kind) (readings []locator.Alternative) {
	noun := h.words[len(name)]
	switch alone := len(name) == 0; {
	case !alone && kind == locator.Pronoun:
		return nil
	case kind == locator.Page && name.Has(prepositions) && name.EndsWith("this|the|the current"):
		return nil // "the last order on this page" is no page
	case alone && noun.Capitalised() && kind != locator.Title && kind != locator.Body && !h.anchor:
		return nil // "Message" is a name, and "the message" a kind
	case kind == locator.Thing && (noun.Word == "page" && (alone || h.anchor) || alone && !h.definite && noun.Word != "one"):
		return nil
	}
	if doubt, may := nounDoubt(name, noun, kind, h.definite || h.anchor); may {
		readings = called(name, locator.Alternative{Kind: kind, Doubt: doubt})
	}
	// "The Places category link"
	if last := len(name) - 1; last > 0 && h.definite && name[0].Capitalised() && name[last:].IsPlain() && !isDestructive(name) {
		readings = append(readings, called(name[:last], locator.Alternative{Kind: kind, Doubt: 0.2})...)
	}
	// "The formatting toolbar" may be a toolbar that says no such thing.
	if len(name) > 0 && name.IsPlain() && (kind == locator.Handle || h.anchor && kind.IsPlace() && kind != locator.Section) {
		readings = append(readings, locator.Alternative{Kind: kind, Doubt: 0.1})
	}
	return readings
}

// nounFirst reads "the link named Help" and "row 3".
func (h head) nounFirst(rest phrase, kind locator.Kind) (readings []locator.Alternative) {
	noun := h.words[0]
	// "Ticket 14" is the ticket with that number, wherever it stands.
	if n, _ := english.Count(rest.Skip("number|no").String()); n > 0 && noun.Word != "page" && (kind != locator.Thing || h.words.StartsWith("item|entry")) {
		readings = append(readings, locator.Alternative{Kind: kindOf(h.words), Ordinal: n, Doubt: 0.2})
	}
	name, introduced := rest.After(naming)
	compound := isNoun(rest) && rest.IsPlain() // "the user menu" is no user called Menu
	// In "the users collection" the noun comes last.
	mayBeLast := kind == locator.Thing && rest.IsPlain() && !isDatum(rest[0])
	switch {
	case len(name) == 0:
	case introduced || rest.IsQuotation() || !noun.Capitalised() && !compound && !mayBeLast:
		readings = append(readings, called(name, locator.Alternative{Kind: kind, Doubt: 0.005})...)
	case !noun.Capitalised() && !compound && english.Singular(noun.Word) == noun.Word:
		readings = append(readings, called(name, locator.Alternative{Kind: kind, Quoted: true, Doubt: 0.08})...)
	}
	return readings
}

// unknownNoun reads a name with any noun beside it: "the invoice 'March'", "the Backend team", "order SO-1014".
func (h head) unknownNoun() (readings []locator.Alternative) {
	p := h.words
	mayBeNoun := func(words phrase) bool {
		return len(words) <= 2 && words.IsPlain() && !words.Has(prepositions) && !words.Has(joiners) && !slices.ContainsFunc(words, isDatum)
	}
	if at := p.Quotation(); at >= 0 && mayBeNoun(p[:at]) && mayBeNoun(p[at+1:]) {
		return called(p[at:at+1], locator.Alternative{Kind: kindOf(p[at+1:]), Doubt: 0.02})
	} else if at >= 0 || p.Has(joiners) && p.IsPlain() {
		return nil
	}
	with := func(name, noun phrase, doubt float64) {
		readings = append(readings, called(name, locator.Alternative{Kind: locator.Thing, Noun: noun.String(), Doubt: doubt})...)
	}
	// Without an article, "Save draft" and "Billing address" are whole names.
	name, noun := p[:len(p)-1], p[len(p)-1:]
	isLabel := !h.definite && !h.anchor && (startsWithVerb(name) || len(name) == 1 && name[0].Capitalised() && name[0].Text != strings.ToUpper(name[0].Text))
	if mayBeNoun(noun) && !isLabel && !isDestructive(p) && (!isNoun(noun) || name[0].Capitalised() && h.definite) {
		with(name, noun, 0.06)
	}
	// "The Teapot price"
	if h.definite && mayBeNoun(noun) && isDatum(name[0]) && !isDestructive(p) {
		owner := locator.Query{Words: name.String(), Alternatives: called(name, locator.Alternative{Quoted: true})}
		readings = append(readings, locator.Alternative{Name: noun.String(), Quoted: true, Relations: []locator.Relation{{Position: locator.Beside, Of: owner}}, Doubt: 0.1})
	}
	for at := 1; at <= 2 && at < len(p); at++ {
		noun, name := p[:at], p[at:].Skip("number|no|:|=|is")
		last := noun[at-1]
		switch {
		case len(name) == 0 || isDestructive(noun) || noun.Has("new|add|create|edit|all|next|previous|no|not") || noun.Has(prepositions) || english.Singular(last.Word) != last.Word:
		case mayBeNoun(noun) && isDatum(name[0]), at == 1 && !hasDigit(last.Text) && hasDigit(name[0].Text):
			with(name, noun, 0.06)
		case at == 1 && mayBeNoun(noun) && !startsWithVerb(noun) && !isNoun(name):
			with(name, noun, 0.1)
		}
	}
	return readings
}

// thatRecord reads "that order" and "that group", whatever else such a noun may name.
func thatRecord(p phrase) []locator.Alternative {
	if noun, found := p.After("that|the same"); found && len(noun) == 1 && noun.IsPlain() && !noun.Is("button|link|field|box|checkbox|tab|option|row|cell") {
		return []locator.Alternative{{Kind: locator.Result, Noun: noun[0].Word}}
	}
	return nil
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }

// records reads a lone noun as any record of the page's list, for a place to pick from: "the order" in "the order for Ada".
func records(p phrase) []locator.Alternative {
	noun := p.Skip(article)
	if len(noun) != 1 || !noun.IsPlain() || isDatum(noun[0]) || kindOf(noun) != locator.Thing || noun.Is("page|tag|chip|badge|setting|element") || !isNoun(noun) && lexicon.IconCalled(noun[0].Word) != nil {
		return nil
	}
	if isNoun(noun) {
		return []locator.Alternative{{Kind: locator.Result}}
	}
	return []locator.Alternative{{Kind: locator.Result, Noun: noun[0].Word, Doubt: 0.08}}
}

func isDestructive(p phrase) bool { return lexicon.IsDestructive(p.String()) }

// nounDoubt weighs taking a name's last word for its kind. "The Save button" is called Save, but "Delete row" is not called Delete.
func nounDoubt(name phrase, noun english.Token, kind locator.Kind, definite bool) (doubt float64, may bool) {
	control := slices.Contains([]locator.Kind{locator.Button, locator.Field, locator.Box, locator.Checkbox, locator.Radio, locator.Dropdown, locator.Icon, locator.Slider}, kind)
	switch {
	case len(name) == 0 || name.IsQuotation() || control && !noun.Capitalised():
		return 0, true
	case !definite && !control && (isDestructive(name) || startsWithVerb(name) && kind != locator.Link && kind != locator.Tab && kind != locator.Option):
		return 0, false
	case noun.Capitalised():
		return 0.2, true
	}
	return 0, true
}

func isNoun(p phrase) bool {
	return slices.ContainsFunc(nouns, func(n noun) bool { return p.Is(n.terms) })
}

// kindOf is the kind that a phrase's noun names.
func kindOf(p phrase) locator.Kind {
	for _, n := range nouns {
		if _, found := p.After(n.terms); found {
			return n.kind
		}
	}
	return locator.Thing
}
