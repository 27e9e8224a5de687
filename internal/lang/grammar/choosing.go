package grammar

import (
	"regexp"
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
)

// The frames of verbs that pick among what the page offers.

func choose(verb, rest phrase) []Command {
	if len(rest) == 0 || len(selectText(verb, rest)) > 0 && !rest.Is("all") {
		return nil
	}
	if files := upload(verb, rest); len(files) > 0 && rest.Has("file|files") && (fileLike.MatchString(files[0].Value) || rest.Skip(article).StartsWith("file|files")) {
		return files
	}
	if rest.StartsWith("the checkbox|the check box") {
		return toggle(verb, rest)
	}
	var commands []Command
	for _, s := range rest.Splits("from|in|under|as|for|on|out of|inside") {
		option := s.Left
		if contrast := option.Splits(contrasting); len(contrast) > 0 {
			option = contrast[0].Left
		}
		if bare := option.Skip("the|option|value").Drop("option|options|item|entry"); len(bare) > 0 && !option[0].Capitalised() || bare.IsQuotation() {
			option = bare
		}
		commands = append(commands, assignEach(Choose, s.Right, option)...)
	}
	commands = append(commands, fieldFirst(Choose, rest, "as|:|=|to")...)
	if target := describe(rest); !target.Empty() && !rest[:1].Is(vague) || rest[0].Capitalised() {
		pick := Command{Intent: Pick, Target: target, Value: target.Core()}
		if short, cut := withoutPurpose(rest); cut {
			pick.Target = target.Or(describe(short), 0.01)
		}
		// A row is selected by its checkbox.
		row := rest.Skip("the|both|rows|row|for|of").Drop("row|rows")
		tick := Command{Intent: Check, Target: locator.Query{Words: rest.String()}.Or(locator.Some(locator.Checkbox).With(locator.Beside, nounPhrase(row, true)), 0.02)}
		for _, each := range several(rest) {
			tick.Each = append(tick.Each, locator.Some(locator.Checkbox).With(locator.In, each))
		}
		switch {
		case rest.StartsWith("all|every") && len(rest) <= 3 && rest.IsPlain():
			tick.Target = locator.Query{Words: rest.String()}.Or(locator.Named("select all", "check all", "toggle all"), 0).Or(headerBox, 0.2)
			pick.Target = name(rest)
			commands = append(commands, tick, pick)
		case rest.Has("row|rows") || tick.Each != nil:
			commands = append(commands, tick, pick)
		case means(verb, "select"):
			record := nounPhrase(rest, true)
			tick.Target = locator.Query{Words: rest.String()}.Or(locator.Some(locator.Checkbox).With(locator.Beside, record).With(locator.For, record), 0.3)
			commands = append(commands, pick, tick)
		default:
			commands = append(commands, pick)
		}
	}
	if !rest.Has(prepositions) && !rest.Has(joiners) && (!rest[0].Capitalised() || rest.Quotation() > 0) {
		commands = append(commands, adjacent(Choose, rest)...)
		if end := len(rest) - 1; end > 1 && rest[0].Word == "the" { // "the bug label"
			commands = append(commands, assign(Choose, rest[end:], rest[1:end])...)
		}
		// "The Midnight colour scheme" is the option Midnight, whatever the page calls its field.
		if end := 1 + slices.IndexFunc(rest[1:], func(t english.Token) bool { return phrase{t}.IsPlain() }); rest[0].Word == "the" && end > 1 && rest[end:].IsPlain() {
			commands = append(commands, assign(Choose, rest[end:], rest[1:end])...)
			option := locator.Query{Words: rest.String(), Alternatives: []locator.Alternative{{Name: rest[1:end].Literal(), Kind: locator.Option, Doubt: 0.1}}}
			commands = append(commands, Command{Intent: Pick, Target: option, Value: rest[1:end].Literal(), Exact: true})
		}
	}
	return commands
}

var headerBox = locator.Some(locator.Checkbox).With(locator.Beside, locator.Some(locator.Column))

// assignEach is assign for a value that may be a list of quotations: 'Red' and 'Blue'.
func assignEach(intent Intent, field, given phrase) []Command {
	quotations := slices.DeleteFunc(slices.Clone(given), func(t english.Token) bool { return phrase{t}.Is(joiners) })
	if len(quotations) < 2 || slices.ContainsFunc(quotations, func(t english.Token) bool { return !t.Quoted }) {
		return assign(intent, field, given)
	}
	commands := assign(intent, field, quotations[:1])
	for i := range commands {
		for _, t := range quotations {
			commands[i].Values = append(commands[i].Values, t.Text)
		}
	}
	return commands
}

func unchoose(_, rest phrase) []Command {
	return valueFirst(Unchoose, rest.Skip("the"), "from|in|under")
}

func toggle(verb, rest phrase) []Command {
	intent, particle := Check, false
	for word, meaning := range map[string]Intent{"on": Check, "off": Uncheck} {
		after, leads := rest.After(english.List(word + "|back " + word))
		before, trails := rest.Before(english.List(word + "|to " + word + "|back " + word))
		if leads && !rest[0].Capitalised() {
			intent, rest, particle = meaning, after, true
		} else if trails && means(verb, "turn|switch|toggle|flip") {
			intent, rest, particle = meaning, before, true
		}
	}
	switch {
	case means(verb, "uncheck|untick|un-check|un-tick|disable|deactivate|deselect|unselect"):
		intent = Uncheck
	case means(verb, "check|tick") && particle:
		intent = Check
	case means(verb, "toggle|flip") && !particle:
		intent = Toggle
	case means(verb, "mark"):
		rest, particle = rest.Before("as done|as complete|as completed|done|complete")
		fallthrough
	case means(verb, "turn|switch"):
		if !particle {
			return nil
		}
	}
	if _, claim := rest.After("that|if|whether"); claim && len(rest) > 2 {
		return nil
	}
	// Ticking the box would make `check "Remember me" is checked` true.
	if q := rest.Quotation(); q >= 0 && means(verb, "check") && rest[q+1:].Skip("checkbox|box|switch|option|field").StartsWith("is|are|isn't|aren't|"+modals) {
		return nil
	}
	commands := at(intent, rest)
	for i, c := range commands {
		// A checkbox often has no name but the words beside it.
		for j, r := range c.Target.Alternatives {
			if r.Name == "" && r.Kind == locator.Checkbox && len(r.Relations) == 1 && r.Relations[0].Position == locator.Near && r.Relations[0].Of.Core() != "" {
				beside := locator.Alternative{Kind: r.Kind, Ordinal: r.Ordinal, Relations: []locator.Relation{{Position: locator.Beside, Of: r.Relations[0].Of}}}
				c.Target.Alternatives[j].Doubt += 0.02
				c.Target.Alternatives = append(c.Target.Alternatives, beside)
			}
		}
		beside := locator.Some(locator.Checkbox).With(locator.Beside, nounPhrase(rest, true))
		commands[i].Target = c.Target.Or(beside, 0.08)
		for j, each := range c.Each {
			c.Each[j] = each.Or(locator.Some(locator.Checkbox).With(locator.In, each), 0.08)
		}
	}
	return commands
}

var fileLike = regexp.MustCompile(`\.\w{1,8}$|[/\\]`)

func upload(_, rest phrase) []Command {
	c := Command{Intent: Upload}
	for rest = rest.Skip("the|a|file|files|image|photo|picture|document|named|called"); len(rest) > 0; {
		if !rest[0].Quoted && !fileLike.MatchString(rest[0].Text) {
			return nil
		}
		c.Values, c.Value = append(c.Values, rest[0].Text), rest[0].Text
		rest = rest[1:].Skip("file")
		if field, found := rest.After("to|with|using|via|in|into|as|for|through|under|on|by clicking"); found {
			if c.Target = describe(field); c.Target.Empty() {
				return nil
			}
			break
		}
		rest = rest.Skip(joiners)
	}
	if len(c.Values) == 0 {
		return nil
	}
	return []Command{c}
}
