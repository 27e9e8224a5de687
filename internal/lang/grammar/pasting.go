package grammar

import "github.com/errand/errand/internal/core/english"

const clipboard english.Terms = "the clipboard|clipboard|the clipboard contents|the clipboard's contents|the contents of the clipboard|from the clipboard|" +
	"it from the clipboard|what was copied|what you copied|what i copied|what it copied|what the page copied"

// paste reads a step that does not spell out its text. One that does is read as typing.
func paste(verb, rest phrase) (commands []Command) {
	add := func(what, field phrase) {
		copied := what.Skip("the").StartsWith("copied") || what.EndsWith("you copied|i copied|you just copied|that was copied")
		switch {
		case what.Is(clipboard), copied && what.Quotation() < 0 && !what.Has(into):
			commands = append(commands, Command{Intent: Paste, Target: describe(field), Phrase: what.String()})
		case len(what) == 0, what.Is("it|that|this") && what.IsPlain():
			commands = append(commands, Command{Intent: Paste, Target: describe(field)})
		}
	}
	if field, placed := rest.After(into); placed && len(field) > 0 {
		add(nil, field)
	}
	for _, s := range rest.Splits(into) {
		add(s.Left, s.Right)
	}
	if add(rest.Drop("there|here"), nil); commands == nil {
		return typeIn(verb, rest)
	}
	return commands
}
