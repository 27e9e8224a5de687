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
	if p.Quotation() < 0 && hadArticle && (p[0].Capitalised() || len(rest) == 0) && !p.Is("this|that") {
		readings = append(readings, locator.Alternative{Name: p.String()})
	}
	if len(rest) == 0 {
		rest = p
	}
	if p[0].Word == "its" {
		for _, r := range (head{words: rest, anchor: anchor}).read() {
			r.Relations = []locator.Relation{{Position: locator.Near, Of: locator.Some(locator.Pronoun)}}
			readings = append(readings, r)
		}
	}
	for base := (locator.Alternative{}); len(rest) > 0; rest = rest[1:] {
		for _, r := range (head{rest, hadArticle, anchor}).read() {
			r.Ordinal, r.Relations, r.Doubt, r.Newest = r.Ordinal+base.Ordinal, base.Relations, r.Doubt+base.Doubt, base.Newest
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
			// "The third", "the third invoice": whatever the page lists.
			if hadArticle && len(rest) <= 2 && rest.IsPlain() && (len(rest) == 1 || !isNoun(rest[1:])) {
				readings = append(readings, locator.Alternative{Kind: locator.Thing, Ordinal: base.Ordinal, Doubt: 0.15})
			}
		case word == "top" && rest.Has("result|hit|match|row|item|suggestion|option|one"):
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
	r.Name, r.Quoted = name.Literal(), name.IsQuotation()
	return []locator.Alternative{r}
}

// nounLast reads "the Save button", and "the button" alone.
func (h head) nounLast(name phrase, kind locator.Kind) (readings []locator.Alternative) {
	noun := h.words[len(name)]
	switch alone := len(name) == 0; {
	case !alone && kind == locator.Pronoun:
		return nil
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
	if n, _ := english.Count(strings.TrimPrefix(rest.Skip("number|no").String(), "#")); n > 0 && noun.Word != "page" {
		readings = append(readings, locator.Alternative{Kind: kindOf(h.words), Ordinal: n, Doubt: 0.2})
	}
	name, introduced := rest.After(naming)
	compound := isNoun(rest) && rest.IsPlain() // "the user menu" is no user called Menu
	if len(name) > 0 && (introduced || rest.IsQuotation() || !noun.Capitalised() && !compound) {
		readings = append(readings, called(name, locator.Alternative{Kind: kind, Doubt: 0.005})...)
	}
	return readings
}

// unknownNoun reads "the invoice 'March'" and "the Backend team".
func (h head) unknownNoun() []locator.Alternative {
	p, end := h.words, len(h.words)-1
	mayBeNoun := func(words phrase) bool {
		return len(words) <= 2 && words.IsPlain() && !words.Has(prepositions) && !words.Has(joiners)
	}
	nameFirst := p[0].Capitalised() || strings.ContainsAny(p[0].Word, "0123456789-_/") || h.anchor && !isNoun(p[end:])
	switch at := p.Quotation(); {
	case at >= 0 && mayBeNoun(p[:at]) && mayBeNoun(p[at+1:]):
		return called(p[at:at+1], locator.Alternative{Kind: kindOf(p[at+1:]), Doubt: 0.02})
	case at >= 0 || !h.definite:
	case nameFirst && mayBeNoun(p[end:]) && !isDestructive(p):
		return called(p[:end], locator.Alternative{Kind: locator.Thing, Doubt: 0.12})
	case mayBeNoun(p[:1]) && p[1].Capitalised():
		return called(p[1:], locator.Alternative{Kind: locator.Thing, Doubt: 0.12})
	}
	return nil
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
