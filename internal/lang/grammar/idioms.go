package grammar

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/step"
)

// The frames of verbs that say what is wanted and leave the control to be understood.

// byMeans reads "save it by clicking Update" and "make it bold with Ctrl+B" as the means alone.
func byMeans(p phrase) []Command {
	for _, s := range p.Splits("by|with|using") {
		if chord, isKey := key(s.Right); isKey && strings.Contains(chord, "+") && len(chord) > 1 {
			return []Command{{Intent: Press, Value: chord}}
		}
		gerund := s.Term[0].Word == "by" && strings.HasSuffix(s.Right[0].Word, "ing") && startsStrongly(s.Right)
		if gerund && !s.Right.Has("it|its") && !means(p, "upload|attach") {
			return predicate(s.Right)
		}
	}
	return nil
}

// loneKey reads a key that stands by itself: "type hello, then Enter".
func loneKey(p phrase) []Command {
	if chord, isKey := key(p); isKey && (strings.Contains(chord, "+") && len(chord) > 1 || slices.Contains([]string{"Enter", "Tab", "Escape"}, chord)) {
		return []Command{{Intent: Press, Value: chord}}
	}
	return nil
}

var thisThing = english.List("it|this|that|them")

// object splits "it …" and "the issue …" from what is said of them.
func object(p phrase) phrase {
	if rest, found := p.After("the|this"); found && len(rest) > 1 && !rest[0].Capitalised() && !rest[0].Quoted {
		return rest[1:]
	}
	return p.Skip(thisThing)
}

// attribute reads a verb that names its field: "assign it to Grace", "label it as bug".
func attribute(verb, rest phrase) []Command {
	field := locator.Named("label", "tag")
	if means(verb, "assign") {
		field = locator.Named("assignee", "assigned to", "assign", "assign to", "owner")
	}
	given := object(rest).Skip("to|as|with")
	if text, ok := value(given.Drop("to it")); ok && !given.Drop("to it").Has(prepositions+"|to") {
		return []Command{{Intent: Choose, Target: field, Value: text}}
	}
	return nil
}

// markAs reads "mark X as read" as a button of that name, or as a status.
func markAs(verb, rest phrase) (commands []Command) {
	// "Make it private" is a checkbox that says so.
	tick := func(quality phrase) Command {
		words := quality.Skip(article).Literal()
		return Command{Intent: Check, Target: locator.Query{Words: words, Alternatives: []locator.Alternative{{Name: words}, {Name: words, Partial: true, Doubt: 0.1}}}}
	}
	if thing, found := rest.Before("the default|default|as the default|as default"); found && len(thing) > 0 {
		button := locator.Named("make default", "set as default", "set default", "use as default", "default")
		button.Words = verb.String() + " " + rest.String()
		target := button.With(locator.For, nounPhrase(thing, true))
		if thing.Is(thisThing) {
			target = target.Or(button, 0.02)
		}
		return []Command{{Intent: Click, Target: target}}
	}
	if quality := object(rest); means(verb, "make") {
		if len(quality) == 1 && len(rest) > 1 && styles[quality[0].Word] == "" && !quality[0].Capitalised() && !quality[0].Quoted && rest[:1].Is(thisThing) {
			return []Command{tick(quality)}
		}
		return nil
	}
	for _, s := range append(english.Read("it"), rest...).Splits("as") {
		button := name(slices.Concat(english.Read("mark as"), spaced(s.Right)))
		if thing := s.Left[1:]; len(object(append(slices.Clone(thing), s.Term...))) > 1 {
			commands = append(commands, Command{Intent: Click, Target: button.With(locator.Near, nounPhrase(thing, true))})
			continue
		}
		commands = append(commands, Command{Intent: Click, Target: button}, Command{Intent: Choose, Target: locator.Named("status", "state"), Value: s.Right.Literal()}, tick(s.Right))
	}
	return commands
}

var styles = map[string]string{
	"bold": "bold", "italic": "italic", "italics": "italic", "italicise": "italic", "italicize": "italic",
	"underline": "underline", "underlined": "underline", "strikethrough": "strike",
}

// format reads "make it bold" and "underline 'these words'".
func format(verb, rest phrase) []Command {
	style := styles[verb[0].Word]
	if style == "" && len(rest) > 1 {
		style, rest = styles[rest[len(rest)-1].Word], rest[:len(rest)-1].Drop("in|as")
	}
	switch {
	case style == "" || len(rest) == 0:
		return nil
	case rest.Is(thisThing) || rest.Is("the selection|the selected text"):
		return []Command{{Intent: Format, Value: style}}
	}
	return inText(Command{Intent: Format, Value: style}, rest)
}

var aNewLine = english.List("a new line|new line|a new paragraph|another line|the next line|a line")

// newLine reads "start a new line" and "add a new line with 'text'".
func newLine(_, rest phrase) []Command {
	rest, found := rest.After(aNewLine)
	rest = rest.Skip("below|below it|after it|at the end|of the page|of the document|with|saying|that says|reading|:")
	if text, ok := value(rest); found && (len(rest) == 0 || ok && rest.IsQuotation()) {
		return []Command{{Intent: NewLine, Value: text}}
	}
	return nil
}

// comment reads "leave a comment saying 'Thanks'" as making one.
func comment(verb, rest phrase) []Command {
	thing := "comment"
	if means(verb, "reply") {
		if thing = "reply"; rest.Quotation() < 0 {
			return nil
		}
	} else if !means(verb, "comment") {
		if rest = rest.Skip(article); len(rest) == 0 || !rest[:1].Is("comment|reply") {
			return nil
		}
		thing, rest = rest[0].Word, rest[1:]
	}
	said := rest.Skip("saying|that says|with|with the text|:")
	if text, ok := value(said); ok && (said.IsQuotation() || len(said) < len(rest) && !said.Has("that")) {
		return []Command{{Intent: Create, Phrase: thing, Value: text}}
	}
	return nil
}

// leave reads "leave the rest as it is", which asks for nothing.
func leave(_, rest phrase) []Command {
	if _, found := rest.Before("as it is|as they are|as is|unchanged|alone|untouched|at the default|at their defaults|at its default|as default|the same"); found {
		return []Command{{Intent: Nothing}}
	}
	if field, found := rest.Before("blank|empty"); found && len(field) > 0 {
		return []Command{{Intent: Expect, Claims: []Claim{newClaim(step.Equals, describe(field), "", false)}}}
	}
	if _, others := rest.After("everything else|the rest|the other|the others|all the other|the defaults|the default"); others && !rest.Has(joiners) && rest.IsPlain() && !rest.EndsWith("on|off|checked|unchecked|ticked|unticked") {
		return []Command{{Intent: Nothing}}
	}
	// "Keep the role as Student" is so already, or is made so.
	for _, s := range rest.Splits("as|at|on|set to") {
		if len(s.Right) <= 3 && (isDatum(s.Right[0]) || s.Right.IsQuotation()) && s.Left.StartsWith("the") {
			return assign(Set, s.Left, s.Right)
		}
	}
	for word, intent := range map[string]Intent{"checked|ticked|on": Check, "unchecked|unticked|off": Uncheck} {
		if box, found := rest.Before(english.List(word)); found {
			return at(intent, box)
		}
	}
	return nil
}

func showOnly(_, rest phrase) []Command {
	return filter(nil, slices.Concat(english.Read("by"), rest.Skip(article)))
}

func screenshot(_, rest phrase) []Command {
	if _, found := rest.Skip(article).After("screenshot|screen shot"); found {
		return []Command{{Intent: Nothing}}
	}
	return nil
}
