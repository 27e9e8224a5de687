package grammar

import (
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
)

// The frames of verbs that put a value somewhere.

func typeIn(verb, rest phrase) []Command {
	if commands := atEdge(rest); commands != nil {
		return commands
	}
	if len(verb) == 1 && rest.StartsWith("in") && rest[1:].StartsWith(vague) && rest.IsPlain() {
		return nil // "type in your email" has had its turn
	}
	if rest.Has("in lower case|in lowercase|in upper case|in uppercase|in capitals|in capital letters|in all caps|in reverse|backwards") {
		return nil // the text to type is not the one that the step has
	}
	if len(rest) > 1 && rest[0].Quoted {
		rest, _ = withoutPurpose(rest)
	}
	for _, s := range rest.Splits(into) {
		if text, ok := value(s.Left); ok && s.Right.Is(aNewLine) {
			return []Command{{Intent: NewLine, Value: text}}
		}
		if text, ok := value(s.Left); ok && s.Right.Skip(article).Is(promptNouns) && !s.Right[len(s.Right)-1].Capitalised() {
			return slices.Concat([]Command{{Intent: Accept, Value: text}}, assign(Type, s.Right, s.Left))
		}
	}
	rest = rest.Drop("there|here|at the caret|at the cursor")
	commands := slices.Concat(valueFirst(Type, rest, into), fieldFirst(Type, rest, "as|with|:"))
	if len(rest) > 0 && rest[:1].Is(into) || len(verb) > 1 && verb[1].Word == "in" {
		commands = append(commands, adjacent(Type, rest.Skip(into))...)
	} else if at := rest.Quotation(); len(commands) == 0 && (at > 0 || means(verb, "enter|provide|input|specify") && len(rest) > 1 && !rest[0].Capitalised() && (!rest.StartsWith(vague) || !rest.Has(into))) {
		commands = adjacent(Type, rest)
	}
	// "Enter 2.5 hours" goes into Hours, if there is such a field.
	if len(rest) > 1 && len(rest) <= 3 && rest[1:].IsPlain() && isFigure(rest[0]) {
		for _, c := range assign(Type, rest[1:], rest[:1]) {
			c.Exact = true
			commands = append(commands, c)
		}
	}
	// With "into" in it, the words cannot all be text to type: a missing field must fail.
	if text, ok := value(rest); ok && len(rest.Splits("into|in|inside|as|for|under")) == 0 && (rest.Quotation() >= 0 || !means(verb, "insert|put|provide")) {
		commands = append(commands, Command{Intent: Type, Value: text, Quoted: rest.Quotation() >= 0})
	}
	return commands
}

func fillIn(_, rest phrase) []Command {
	if list, found := rest.Skip(article).After("form with|form :|form using|following :|fields :|details :"); found {
		return setAll(list)
	}
	if _, particle := rest.After("in|out"); particle {
		return nil // "fill in" has had its turn
	}
	commands := slices.Concat(fieldFirst(Set, rest, "with|as|:|=|using|to"), valueFirst(Set, rest, into))
	if len(commands) == 0 && len(rest.Splits("with")) == 0 {
		return adjacent(Set, rest)
	}
	return commands
}

func setAll(p phrase) []Command {
	if fields := fieldList(p); fields != nil {
		return []Command{{Intent: SetAll, Fields: fields}}
	}
	return nil
}

func set(verb, rest phrase) (commands []Command) {
	for _, s := range rest.Splits("to|as|at|=|:|to be|up to|down to|to say|to read|so that it says") {
		if s.Term.Is("to say|to read") && (s.Term[1].Capitalised() || s.Right.IsPlain()) {
			s.Right = slices.Concat(s.Term[1:], s.Right) // "Set Access to Read only"
		}
		commands = append(commands, assignLast(Set, s.Left, s.Right)...)
		for _, from := range s.Left.Splits("from") {
			for _, c := range assignLast(Set, from.Left, s.Right) {
				c.Target = c.Target.Or(name(from.Right), 0.02) // the list that has the old value
				commands = append(commands, c)
			}
		}
	}
	styling := means(verb, "make") && len(rest) > 0 && (styles[rest[len(rest)-1].Word] != "" || rest.EndsWith("default"))
	if len(commands) == 0 && means(verb, "set|make") && len(rest) > 1 && !rest[:1].Is(vague) && rest[0].Word != "it" && !styling && len(rest.Splits("to")) == 0 {
		return adjacent(Set, rest)
	}
	// "Move it to the Launch milestone"
	if goal, found := rest.After("it to the|this to the|her to the|him to the|them to the"); found && means(verb, "move") && len(goal) > 1 && goal[len(goal)-1:].IsPlain() {
		return assign(Choose, goal[len(goal)-1:], goal[:len(goal)-1])
	}
	// Only a slider is dragged to a value.
	if means(verb, "drag|move|slide") {
		commands = slices.DeleteFunc(commands, func(c Command) bool { _, number := english.Number(c.Value); return !number })
	}
	return commands
}

// NameField describes the field that holds the name of a thing, which may be left unsaid.
func NameField(thing string) locator.Query {
	d := locator.Named("name", "title", "subject", "summary")
	if thing != "" {
		d = locator.Named(thing+" name", thing+" title").Or(d, 0.002)
	}
	d.Words = "the name or title"
	return d.Or(locator.Some(locator.Title), 0.05)
}

func entitle(verb, rest phrase) []Command {
	thing, given := "", rest
	if after, found := rest.After("it|this|that"); found {
		given = after
	} else if after, found := rest.After("the|the new"); found && len(after) > 1 && (!means(verb, "rename") || after[:1].IsPlain() && after[1:].StartsWith("to|as") || after[1].Quoted && len(after) == 2) {
		thing, given = after[0].Word, after[1:]
	} else {
		return nil
	}
	if means(verb, "give") {
		if field, ok := given.Skip(article).After("name|title|name of|title of"); ok {
			given = field
		} else {
			return setAll(given)
		}
	}
	if text, ok := value(given.Skip("to|as")); ok && !given[1:].Has("to") {
		return []Command{{Intent: Type, Target: NameField(thing), Value: text, Quoted: true}}
	}
	return nil
}
