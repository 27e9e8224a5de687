package grammar

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
)

// name takes the words for a name and nothing else.
func name(p phrase) locator.Query {
	return locator.Query{Words: p.String(), Alternatives: []locator.Alternative{{Name: p.Literal(), Quoted: p.IsQuotation()}}}
}

// Target reads words that name an element: "Edit in the Budget row".
func Target(words string) locator.Query { return describe(joinSelectors(english.Read(words))) }

// describe reads a noun phrase: a head, then any number of places.
func describe(p phrase) locator.Query { return nounPhrase(p, false) }

// mostPrepositions bounds the readings, which double with each.
const mostPrepositions = 5

// nounPhrase with anchor reads what another element is placed by, where parts of the page are named more loosely.
func nounPhrase(p phrase, anchor bool) locator.Query {
	if d, ok := bySelector(p, anchor); ok {
		return d
	}
	d := locator.Query{Words: p.String()}
	if tail := max(len(p)-3, 0); ownSides[strings.ToLower(p[tail:].String())] != "" {
		p = slices.Concat(p[:tail], english.Read(" "+ownSides[strings.ToLower(p[tail:].String())]))
	}
	if len(p) == 0 {
		return d
	}
	if outside, inside, found := parenthesis(p); found {
		plain := nounPhrase(outside, anchor)
		// One word in brackets is as likely a part of the name: "Budget (copy)".
		remark := plain
		if len(inside) == 1 {
			remark = locator.Query{}
		}
		if !inside.StartsWith(prepositions) {
			inside = slices.Concat(english.Read("in"), spaced(inside))
		}
		return d.Or(name(p), 0).Or(narrow(plain, inside), 0.01).Or(remark, 0.04)
	}
	d.Alternatives = heads(p, anchor)
	if !anchor {
		d.Alternatives = append(d.Alternatives, loosely(p)...)
	}
	if trimmed := p.Drop(asides); len(trimmed) < len(p) && len(trimmed) > 0 {
		d.Alternatives = append(d.Alternatives, heads(trimmed, anchor)...)
	}
	if anchor && p.Skip(article).Is("table of contents") {
		return d.Or(nounPhrase(english.Read("contents navigation"), true), 0)
	}
	splits := p.Splits(prepositions)
	if len(splits) > mostPrepositions {
		return d
	}
	for _, s := range splits {
		// "The section below and click Submit" is placed by nothing.
		if s.Right.StartsWith(joiners) {
			continue
		}
		ways := places(s.Term, s.Right)
		for _, head := range slices.Concat(heads(s.Left.Drop(asides), anchor), loosely(s.Left.Drop(asides)), records(s.Left.Drop(asides))) {
			for _, relations := range ways {
				placed := head
				placed.Relations = slices.Concat(head.Relations, relations)
				d.Alternatives = append(d.Alternatives, placed)
			}
			// Buttons in rows are often named for the row: "Delete Budget".
			if last := ways[len(ways)-1][0].Of.Core(); strings.ContainsFunc(head.Name, english.IsWordy) && last != "" && !anchor {
				d.Alternatives = append(d.Alternatives, locator.Alternative{Name: head.Name + " " + last, Quoted: true, Kind: head.Kind, Doubt: 0.02})
			}
		}
	}
	// "Budget's Delete button"
	for at, token := range p[:len(p)-1] {
		if owner, owns := strings.CutSuffix(strings.ReplaceAll(token.Text, "’", "'"), "'s"); owns && !token.Quoted && !slices.ContainsFunc(p[:at].Splits(prepositions), placesPlainly) && !p[:at].EndsWith(prepositions) {
			owned := nounPhrase(p[at+1:], anchor).Or(locator.Query{Alternatives: records(p[at+1:])}, 0)
			d = d.Or(owned.With(locator.Near, nounPhrase(english.Read(p[:at].String()+" "+owner), true)), 0.01)
			break
		}
	}
	return d
}

// placesPlainly tells "the pencil on Ada" from "Bank of Bergen".
func placesPlainly(s english.Split) bool { return !s.Term.Is("of") || s.Left.IsPlain() }

// parenthesis takes a remark in brackets off the end of a phrase.
func parenthesis(p phrase) (outside, inside phrase, found bool) {
	at := slices.IndexFunc(p, func(t english.Token) bool { return strings.HasPrefix(t.Word, "(") })
	if at < 1 || !strings.HasSuffix(p[len(p)-1].Word, ")") {
		return p, nil, false
	}
	inside = english.Read(strings.Trim(p[at:].String(), "()"))
	return p[:at], inside, len(inside) > 0
}

// loosely reads a phrase as a description of a control, when it is too plainly written to be its label.
func loosely(p phrase) []locator.Alternative {
	rest, definite := p.After(article)
	if len(rest) < 2 || !definite && kindOf(p[len(p)-1:]) == locator.Thing || p.Quotation() >= 0 || english.Ordinal(rest[0].Word) != 0 {
		return nil
	}
	return []locator.Alternative{{Name: rest.String(), Loose: true}}
}

// paraphrase reads a clause as other words for what a control says: "hide the milestones that have no due date".
func paraphrase(p phrase) locator.Query {
	if len(p) < 2 || len(p) > 10 || p.Quotation() >= 0 {
		return locator.Query{}
	}
	return locator.Query{Words: p.String(), Alternatives: []locator.Alternative{{Name: strings.ToLower(p[0].Text) + " " + p[1:].String(), Loose: true, Action: true}}}
}

// places lists the ways to read a chain of prepositions: each placing the head, or one placing the one before.
func places(preposition, rest phrase) (ways [][]locator.Relation) {
	position := locator.In
	for _, p := range positions {
		if preposition.Is(p.terms) {
			position = p.position
		}
	}
	for _, s := range rest.Splits(prepositions) {
		// "Of" belongs to the noun before it: "in the row of Budget".
		if s.Term[0].Word == "of" {
			continue
		}
		first := locator.Relation{Position: position, Of: nounPhrase(s.Left.Drop(asides), true)}
		for _, others := range places(s.Term, s.Right) {
			ways = append(ways, append([]locator.Relation{first}, others...))
		}
	}
	if preposition.Is("before") {
		ways = append(ways, []locator.Relation{{Position: locator.LeftOf, Of: nounPhrase(rest, true)}})
	}
	return append(ways, []locator.Relation{{Position: position, Of: nounPhrase(rest, true)}})
}

// narrow adds a place, given with its preposition, to a description.
func narrow(d locator.Query, place phrase) locator.Query {
	rest, _ := place.After(prepositions)
	narrowed := locator.Query{Words: d.Words + " " + strings.ToLower(place[0].Text) + " " + place[1:].String()}
	if len(place.Splits(prepositions)) > mostPrepositions {
		return locator.Query{}
	}
	for _, relations := range places(place[:len(place)-len(rest)], rest) {
		for _, r := range d.Alternatives {
			r.Relations = slices.Concat(r.Relations, relations)
			narrowed.Alternatives = append(narrowed.Alternatives, r)
		}
	}
	return narrowed
}
