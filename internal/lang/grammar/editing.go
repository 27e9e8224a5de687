package grammar

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
)

// The frames of verbs that work within a text.

var contents = english.List("text|contents|content|value|everything|all|all the text|all of the text|existing text|whole text|current text|the")

// holder reads "the text in FIELD" as the field, and a bare "the text" as the page's main one.
func holder(p phrase) locator.Query {
	if rest := p.Skip(contents); len(rest) == 0 && len(p) > 0 {
		return describe(p).Or(locator.Some(locator.Body), 0)
	} else if field, found := rest.After("in|of|from|inside"); found && len(rest) < len(p) {
		return describe(field)
	}
	return describe(p)
}

func replace(verb, rest phrase) (commands []Command) {
	for _, s := range rest.Splits("with|by|to|for") {
		if (s.Term[0].Word == "to") != means(verb, "change") {
			continue
		}
		old, given, field := s.Left, s.Right, locator.Query{}
		if where := given.Splits(into); len(where) > 0 && where[0].Left.IsQuotation() {
			given, field = where[0].Left, describe(where[0].Right)
		} else if where := old.Splits(into); len(where) > 0 && where[0].Left.IsQuotation() {
			old, field = where[0].Left, describe(where[0].Right)
		}
		text, ok := value(given)
		if !ok {
			continue
		}
		if field.Empty() && !means(verb, "change") {
			commands = append(commands, Command{Intent: Type, Target: holder(old), Value: text, Quoted: true})
		}
		if words, ok := value(old); ok && (old.Quotation() >= 0 || !means(verb, "change") && (len(old.Skip(contents)) == len(old) || words != old.String())) {
			commands = append(commands, Command{Intent: Replace, Phrase: words, Value: text, Target: field})
		}
	}
	return commands
}

var (
	endOf   = english.List("at the end of|to the end of|at the very end of|at the bottom of|to the bottom of|on the end of|at end of")
	startOf = english.List("at the start of|at the beginning of|to the start of|to the beginning of|at the top of|to the top of|at the front of")
)

// atEdge reads "TEXT at the end of FIELD".
func atEdge(p phrase) (commands []Command) {
	for side, terms := range map[string]english.Terms{"end": endOf, "start": startOf} {
		for _, s := range slices.Concat(p, english.Read(" of the text")).Splits(terms) {
			place := s.Right[:max(len(s.Right)-3, 0)]
			if len(place) == 0 {
				place = s.Right
			}
			if text, ok := value(s.Left.Skip("the line|a line|a new line|saying")); ok {
				commands = append(commands, Command{Intent: Append, Target: holder(place), Value: text, Side: side})
			}
		}
	}
	return commands
}

func appendTo(verb, rest phrase) (commands []Command) {
	if commands = atEdge(rest); commands != nil {
		// One word at the end of a text may be a suffix.
		for i, c := range commands {
			commands[i].Apart = means(verb, "add") && strings.Contains(c.Value, " ")
		}
		return commands
	}
	side := "end"
	if means(verb, "prepend") {
		side = "start"
	}
	commands = valueFirst(Append, rest, "to|into|in|as|under")
	if text, ok := value(rest); ok && rest.Quotation() >= 0 {
		commands = append(commands, Command{Intent: Append, Value: text})
	}
	for i := range commands {
		commands[i].Side, commands[i].Apart = side, means(verb, "add")
	}
	// "add the label bug", "add a comment 'Thanks'"
	if len(commands) == 0 && means(verb, "add") && len(rest) > 2 && !rest.Has(naming) && (rest[0].Word == "the" || rest.Quotation() > 0) {
		// The field may be called "Add filter".
		for _, c := range adjacent(Choose, slices.Concat(english.Read("add"), spaced(rest.Skip("the")))) {
			if c.Exact = true; len(english.Read(c.Target.Words)) > 1 {
				commands = append(commands, c)
			}
		}
		return append(commands, adjacent(Set, rest)...)
	}
	return commands
}

func clearOut(verb, rest phrase) []Command {
	if means(verb, "delete|remove|erase") {
		if words, found := rest.After("the word|the words|the text|the phrase|the sentence"); found && len(words) > 0 && words[0].Quoted {
			return []Command{{Intent: Replace, Phrase: words[0].Text, Target: describe(words[1:].Skip("in|from"))}}
		}
		if _, found := rest.Skip("the").After(contents); !found && !means(verb, "erase") {
			return nil
		}
	}
	if len(rest) == 0 {
		return []Command{{Intent: Clear, Target: locator.Some(locator.Pronoun)}}
	}
	if target := holder(rest); !target.Empty() {
		return []Command{{Intent: Clear, Target: target}}
	}
	return nil
}

func placeCaret(_, rest phrase) []Command {
	if rest, found := rest.Skip(article).After("caret|cursor|text cursor|insertion point"); found {
		if commands := caretAt(rest); commands != nil {
			return commands
		}
		return at(Click, rest.Skip("in|into|on|inside|to"))
	}
	return nil
}

// caretAt reads "at the end of the line" and "after 'word'".
func caretAt(p phrase) []Command {
	p = p.Skip("right|just|directly")
	if p.Is("at the end|to the end") {
		p = slices.Concat(p, english.Read(" of the text"))
	}
	for _, edge := range []struct {
		side  string
		terms english.Terms
	}{{"end", endOf}, {"end", english.List("after|the end of")}, {"start", startOf}, {"start", english.List("before|in front of|the start of|the beginning of")}} {
		if rest, found := p.After(edge.terms); found && len(rest) > 0 {
			return inText(Command{Intent: PlaceCaret, Side: edge.side}, rest)
		}
	}
	return nil
}

var textNouns = english.List("the|text|word|words|sentence|phrase|line|paragraph")

// inText gives a command its place in the text: some words, or an element.
func inText(c Command, p phrase) (commands []Command) {
	whole := c
	if whole.Target = holder(p); !whole.Target.Empty() {
		commands = append(commands, whole)
	}
	words := p.Skip(textNouns)
	if s := words.Splits(into); len(s) > 0 && s[0].Left.IsQuotation() {
		words, c.Target = s[0].Left, describe(s[0].Right)
	}
	if text, ok := value(words); ok {
		c.Phrase = text
		if words.IsQuotation() {
			return append([]Command{c}, commands...)
		}
		commands = append(commands, c)
	}
	return commands
}

func selectText(verb, rest phrase) []Command {
	if rest.Is("all|everything|all text|all the text|all of it") {
		return []Command{{Intent: Press, Value: "Control+a"}}
	}
	_, textual := rest.Skip("all|all of|the|whole|entire").After("text|word|words|sentence|phrase|line|paragraph|everything")
	if textual && !rest[0].Capitalised() || means(verb, "highlight") {
		return inText(Command{Intent: SelectText}, rest)
	}
	return nil
}
