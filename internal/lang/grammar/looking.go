package grammar

import (
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
)

// The frames of verbs that look and change nothing: verifying, waiting, reading.

func expect(verb, rest phrase) []Command {
	rest, that := rest.Skip("to see|to find").After("that|whether|if")
	// No page shows such words, so a denial that is not understood must not be read as one about the page.
	if ofFile := fileClaims(rest); ofFile != nil || rest.StartsWith("the downloaded file|the downloaded file's") {
		return claiming(Expect, ofFile)
	}
	if compares(rest) {
		return claiming(Expect, bounded(rest))
	}
	found := claims(rest)
	// "Check Email" ticks a box, and "confirm the order" presses a button.
	if !means(verb, "check|confirm") || that {
		found = append(found, sought(rest)...)
	} else if thing, looks := rest.After("for"); looks {
		// Whoever checks for console errors hopes to find none.
		if found = healthClaims(slices.Concat(english.Read("no"), thing)); found == nil || thing.StartsWith("a|an|the") {
			found = append(sought(thing), healthClaims(thing)...)
		}
	}
	return orOfFile(claiming(Expect, found), rest)
}

func claiming(intent Intent, claims []Claim) []Command {
	if len(claims) == 0 {
		return nil
	}
	return []Command{{Intent: intent, Claims: claims}}
}

func wait(verb, rest phrase) []Command {
	// "Pause the import" presses a button.
	if _, timed := english.Duration(rest.String()); means(verb, "pause") && len(rest) > 0 && !timed && !rest.StartsWith("for|until|till|a") {
		return doButton(verb, rest)
	}
	rest = rest.Skip("for|until|till")
	if length, ok := english.Duration(rest.String()); ok {
		return []Command{{Intent: Pause, Value: length.String()}}
	}
	if ofFile := fileClaims(rest); ofFile != nil {
		return claiming(Await, ofFile)
	}
	subject, loads := rest.Before("to load|loads|has loaded|have loaded|is loaded|to be loaded|to finish loading|to settle|to update|to refresh")
	if len(rest) == 0 || rest.Is("a moment|a bit|a little|a while|a few seconds") {
		return []Command{{Intent: Pause, Value: "1s"}}
	}
	if loads && subject.Quotation() < 0 {
		return []Command{{Intent: Nothing}}
	}
	if compares(rest) {
		return claiming(Await, bounded(rest))
	}
	// Read as plain words, "the spinner to disappear" would never be found, which does no harm.
	return claiming(Await, append(claims(rest), sought(rest)...))
}

var variableName = regexp.MustCompile(`^(?:\{\{\s*([^{}]*?)\s*\}\}|\$?([\pL_][\pL\pM\pN_ -]*))$`)

func read(verb, rest phrase) (commands []Command) {
	if rest.Has(everyPage) && rest.IsPlain() {
		return nil // one value has no pages
	}
	if asked := rest.Skip("me"); question(asked) != nil {
		return question(asked)
	}
	reading := func(p phrase, variable string) {
		p = p.Skip("me|the value of|the text of|the value in|the text in|the contents of|the content of|the value from|the text from")
		if link := linkIn(p); link != nil {
			commands = append(commands, Command{Intent: Read, Target: describe(link), Value: variable, Href: true})
		} else if target := describe(p); !target.Empty() && !p[:1].Is(vague) {
			commands = append(commands, Command{Intent: Read, Target: target, Value: variable})
		}
	}
	for _, s := range rest.Splits("as|into|in the variable|and remember it as|and save it as|and store it as|and call it|and keep it as") {
		if means(verb, "save") && s.Term.Is("as") && savesAs(s.Left, s.Right) {
			return nil
		}
		if found := variableName.FindStringSubmatch(s.Right.Skip("a|the|variable|named|called").Literal()); found != nil {
			reading(s.Left, found[1]+found[2])
		}
	}
	if len(commands) == 0 && !means(verb, "save|store|record|get|print") || len(commands) == 0 && means(verb, "get") && len(rest) > 0 && (rest[0].Word == "the" || strings.Contains(rest.String(), "'s ")) {
		reading(rest, "")
	}
	return commands
}

// linkIn returns the link of "the address of the Invoice link" or "the Invoice link's address", and else nil.
func linkIn(p phrase) phrase {
	if link, found := p.Skip("the").After("address of|url of|href of|target of"); found && len(link) > 1 && link.Has("link") {
		return link
	}
	if name, found := p.Before("link's address|link's url|link's href|link's target"); found && len(name.Skip(article)) > 0 {
		return slices.Concat(name, english.Read(" link"))
	}
	return nil
}

// savesAs tells the app's "save the page as Template" from the variable of "save the Total as sum".
func savesAs(thing, name phrase) bool {
	marked := name.Has("variable") || strings.ContainsAny(name[0].Raw, "{$")
	return !marked && (!name.IsPlain() || name.StartsWith("a|an") || name.Skip(article).Is("draft|template|pdf|copy|default") || thing.Skip(article).Is("page|file|document|doc|form|draft|report|view"))
}
