package grammar

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
)

// A field with its value, in either order.

var (
	valueNouns = english.List("the text|the word|the words|the value|the number|the phrase|the sentence|the string|the date|the following|the following text|:")
	vague      = english.List("a|an|some|any|your|my|something|anything|whatever")
	into       = english.List("into|in|in to|inside|as|for|under|on|onto|at")
)

// value reads what is to be typed or chosen. It refuses one that is left to the imagination: "a short description".
func value(p phrase) (string, bool) {
	if at := p.Quotation(); at >= 0 {
		if len(p) > 1 && at == len(p)-1 && len(p[:at].Skip(valueNouns)) == 0 || len(p) == 1 {
			return p[at].Text, true
		}
		return "", false
	}
	if bare := p.Skip(valueNouns); len(bare) > 0 && len(p) > len(bare) && !p[0].Capitalised() && !bare.StartsWith(pointsElsewhere) {
		p = bare
	}
	if day, dated := dayOf(p); dated && p.Is(dates) {
		return day, true
	}
	if len(p) == 0 || p[0].Text == "again" || len(p) > 2 && (p[0].Text == "that" || p[0].Text == "which") && p[1:].StartsWith(copulas+"|"+negations) || p.Has(contrasting) || p[:1].Is(vague) && !p[0].Capitalised() && (len(p) > 1 || len(p[0].Word) > 4) {
		return "", false
	}
	return p.String(), true
}

func assign(intent Intent, field, given phrase) []Command {
	text, ok := value(given)
	if target := describe(field); ok && !target.Empty() {
		empties := given.IsPlain() && (intent == Set && given.Is(noValue) || intent == Type && given.Is("nothing"))
		return []Command{{Intent: intent, Target: target, Value: text, Quoted: given.Quotation() >= 0, Empties: empties}}
	}
	return nil
}

// valueFirst reads "VALUE into FIELD", and fieldFirst "FIELD with VALUE", at every preposition that could be the one.
func valueFirst(intent Intent, p phrase, prepositions english.Terms) (commands []Command) {
	for _, s := range p.Splits(prepositions) {
		given := s.Left
		// "the password 'x' into the second box"
		if at := given.Quotation(); at > 0 && at == len(given)-1 && !given.Has(joiners) && !given.Has(into) {
			given = given[at:]
		}
		// "the promo code SAVE10", "42 slowly"
		if code, labelled := given[len(given)-1:], given[:len(given)-1]; len(labelled) > 1 && labelled[0].Text == "the" && labelled.IsPlain() && labelled.EndsWith(dataNouns) && isDatum(code[0]) {
			given = code
		} else if bare := given.Drop("slowly|carefully"); len(bare) == 1 && (bare[0].Quoted || strings.ContainsAny(bare[0].Text, "0123456789")) {
			given = bare
		}
		commands = append(commands, assign(intent, s.Right, given)...)
	}
	return commands
}

func fieldFirst(intent Intent, p phrase, prepositions english.Terms) (commands []Command) {
	for _, s := range p.Splits(prepositions) {
		commands = append(commands, assignLast(intent, s.Left, s.Right)...)
	}
	return commands
}

// assignLast is assign for a value that ends its clause, where more words may follow it unmarked.
func assignLast(intent Intent, field, given phrase) []Command {
	if given.Has("unless|only if|if it|if it's|if the|if there|if they") && !given.IsQuotation() {
		return nil
	}
	for _, s := range given.Splits(placingWords) {
		// After one word, these say where the field is: "set the currency to EUR at the top".
		if len(s.Left) == 1 && isDatum(s.Left[0]) && !field.EndsWith("title|name|subject|summary|description|note|comment") && s.Right.EndsWith(partsOfApps) && !s.Right.Has(joiners) {
			commands := assign(intent, field, s.Left)
			for i := range commands {
				commands[i].Target = narrow(commands[i].Target, slices.Concat(s.Term, s.Right))
			}
			return slices.DeleteFunc(commands, func(c Command) bool { return c.Target.Empty() })
		}
	}
	// "Set Status to Done in the Budget row"
	for _, s := range given.Splits("in|on|for") {
		if s.Left.IsQuotation() || s.Right[0].Text == "the" && (s.Right.EndsWith("row|card") && len(s.Right) > 2 && !s.Right[1:].IsPlain() || s.Right.StartsWith("the row of|the row for")) || s.Right.Is(placesOfFields) {
			commands := assign(intent, field, s.Left)
			for i := range commands {
				if !s.Right.Is("the editor|the dropdown") {
					commands[i].Target = narrow(commands[i].Target, slices.Concat(s.Term, s.Right))
				}
			}
			return slices.DeleteFunc(commands, func(c Command) bool { return c.Target.Empty() || s.Right.Has(joiners) })
		}
	}
	return assign(intent, field, given)
}

// placesOfFields say where a field is, and so are no part of its value: "set Office to Bergen in the dialog".
const placesOfFields english.Terms = "the dialog|the modal|the popup|the pop-up|the panel|the side panel|the drawer|the form|the editor|the edit form|the dropdown|that row|that form|that dialog|its row|this row|the same row"

const dataNouns english.Terms = "name|username|number|date|time|password|email|address|code|title|id|total|amount|price|url|link|description|reference|value|same"

func isDatum(t english.Token) bool {
	return t.Capitalised() || strings.ContainsAny(t.Text, "0123456789@")
}

// pointsElsewhere are the words by which a description says where its value is.
const pointsElsewhere english.Terms = "of|from|in|for|shown|displayed|listed|above|below|next to|beside|that|which|you"

// Refers reports whether unquoted words say which text is meant, and are not that text: "the order number", "the value of Courier", "it".
func Refers(words string) bool {
	p := english.Read(words)
	if p.Quotation() >= 0 || len(p) == 0 {
		return false
	}
	owned := slices.ContainsFunc(p[:len(p)-1], func(t english.Token) bool { return strings.HasSuffix(t.Word, "'s") }) && p[len(p)-1:].IsPlain()
	definite := len(p) > 1 && p[:1].IsPlain() && p.StartsWith("the|that|this|its|his|her|their")
	return words == "it" || words == "that" || p[:1].IsPlain() && len(p) > 1 && p.StartsWith("whatever|what|whichever|wherever|whoever|whenever") ||
		(definite || owned) && len(p) <= 5 && p[len(p)-1:].IsPlain() && p.EndsWith(dataNouns+"|one|answer|result|sum|count") ||
		definite && p[1:2].IsPlain() && (p[2:].Has(pointsElsewhere) || len(p) > 2 && p[1:2].Is(dataNouns+"|one|ones|answer|result"))
}

// Referent reads such words as the element that has the text.
func Referent(words string) locator.Query {
	return describe(english.Read(words).Skip("the value of|the value in|the value from|the value for|the text of|the text in"))
}

// adjacent reads "FIELD VALUE" with nothing between, at every gap.
func adjacent(intent Intent, p phrase) (commands []Command) {
	for at := 1; at < len(p) && at <= 4; at++ {
		field := p[:at].Drop("of|is|to|as|set to|:|=|equal to|equals|saying")
		if named := field.Skip(article); len(named) > 0 && (len(named) > 1 || english.Ordinal(named[0].Word) == 0) && !p[at:at+1].Is("of|is|to|as|set|:|=|equal|equals|saying") && !field.Has(joiners) {
			commands = append(commands, assign(intent, field, p[at:])...)
		}
	}
	return commands
}

// endsValue reports whether a capital after a separator starts a field's name all the same: "price 34, SKU A-1".
func endsValue(s english.Split) bool {
	last, next := s.Left[len(s.Left)-1], s.Right[0]
	_, number := english.Number(last.Text)
	return last.Quoted || number || len(next.Text) > 1 && next.Text == strings.ToUpper(next.Text) && !hasDigit(next.Text) && isDatum(s.Right[1])
}

// fieldList reads "status Planned and priority Urgent", or nothing if any part is not a field with its value.
func fieldList(p phrase) (fields [][]Command) {
	separators := english.List("and|,|, and|with|and with")
	for len(p) > 0 {
		part, rest := p, phrase(nil)
		for _, s := range p.Splits(separators) {
			// A lone word after "and" is more of the value: "tags Red and Blue".
			if next := s.Right.Splits(separators); len(s.Right) > 1 && (len(next) == 0 || len(next[0].Left) > 1) && (!s.Right[0].Capitalised() || p[0].Capitalised() || endsValue(s)) {
				part, rest = s.Left, s.Right
				break
			}
		}
		readings := slices.Concat(adjacent(Set, part), valueFirst(Set, part, "as|for|in|into"))
		if _, indefinite := part.After("a|an"); indefinite && part.Quotation() < 0 && !part.Has("of") {
			readings = nil
			// "a High priority"
			if end := len(part) - 1; end == 2 && part[1].Capitalised() {
				readings = assign(Set, part[end:], part[1:end])
			}
		} else if end := len(part) - 1; end > 0 && !part[end].Capitalised() && !part[end].Quoted {
			readings = append(readings, assign(Set, part[end:], part[:end].Skip("the"))...)
		}
		if len(readings) == 0 {
			return nil
		}
		fields, p = append(fields, readings), rest
	}
	return fields
}
