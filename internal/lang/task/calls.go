package task

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/lang/grammar"
)

// How a step calls a flow: `Run sign-in.yaml with user ada`.

const (
	leadIns    english.Terms = "please|then|now|and|first|next|finally|also|given|when|but|i|we|you|the user|,"
	running    english.Terms = "run|runs|have run"
	beforeFile english.Terms = "the|flow|file|in"
	// A value that has one of these may be meant to end there, unless it is in quotes.
	notInValues english.Terms = "with|without|and|then|but|if|unless|until|while|when|for|in|on|into|to|as|twice|times|again|,|;|:|."
)

func isFlowFile(name string) bool {
	return slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(path.Ext(name)))
}

// cutCall returns the file that a step runs, and its words after that. The file is "" for any other step, such as "Run the report".
func cutCall(step english.Phrase) (file string, rest english.Phrase) {
	rest, runs := step.Skip(leadIns).After(running)
	if rest = rest.Skip(beforeFile); !runs || len(rest) == 0 || !isFlowFile(rest[0].Text) {
		return "", nil
	}
	return rest[0].Text, rest[1:].Skip("flow").Drop(".")
}

// WithFiles returns a task's text with the file of each `Run` renamed.
func WithFiles(text string, rename func(file string) string) string {
	return rewrite(text, func(before english.Phrase, token english.Token) string {
		if !isFlowFile(token.Text) || !before.Drop(beforeFile).EndsWith(running) {
			return token.Raw
		}
		file := rename(token.Text)
		if token.Quoted || len(english.Read(file)) != 1 {
			return quote(file)
		}
		return file
	})
}

// CallsFlows reports whether a task's text has a step that runs a flow.
func CallsFlows(text string) (calls bool) {
	WithFiles(text, func(file string) string { calls = true; return file })
	return calls
}

// rewrite replaces some of a text's tokens, and keeps all its white space.
func rewrite(text string, raw func(before english.Phrase, token english.Token) string) string {
	var out strings.Builder
	tokens := english.Read(text)
	for i, token := range tokens {
		out.WriteString(token.Space + raw(tokens[:i], token))
		text = text[len(token.Space)+len(token.Raw):]
	}
	return out.String() + text
}

// cutValues reads `with user ada and password {{secret.pw}}`, by the names that a flow has. What is left is the next step.
// Its errors quote no value, as that may be a password.
func cutValues(words english.Phrase, names []string) (values map[string]string, next english.Phrase, err error) {
	values = map[string]string{}
	rest, given := words.Skip(",").After("with|using")
	if next = words.Skip(",|and|then"); !given && len(words) > 0 && (len(next) == len(words) || !startsClause(next)) {
		return nil, nil, errors.New("cannot read what follows its name; give values as in `with user ada and role \"Team lead\"`")
	} else if !given {
		return values, next, nil
	}
	for first := true; first || len(rest) > 0; first = false {
		name, after := cutName(rest, names)
		switch _, twice := values[name]; {
		case name == "" && !first && rest.StartsWith("then|click|press|go to|verify|check that|wait|run"):
			return values, rest, nil
		case name == "" && len(names) == 0:
			return nil, nil, errors.New("it has no variables; leave out the values, or put {{name}} in its task")
		case name == "":
			return nil, nil, fmt.Errorf("it has no variable%s; it has [%s], and a value with a comma or \"and\" in it needs quotes", nameLike(rest), strings.Join(names, ", "))
		case twice:
			return nil, nil, fmt.Errorf("{{%s}} is given twice; leave one out", name)
		}
		end := slices.IndexFunc(after, func(token english.Token) bool { return token.Word == "," || token.Word == "and" })
		if end < 0 {
			end = len(after)
		}
		if !isValue(after[:end]) {
			return nil, nil, fmt.Errorf("cannot tell what the value for {{%s}} is; put it in quotes, right after the name", name)
		}
		values[name], rest = after[:end].Literal(), after[end:].Skip(",|and|with")
	}
	return values, nil, nil
}

// nameLike quotes the word that stands where a name should, unless it may be a value.
func nameLike(words english.Phrase) string {
	if len(words) == 0 {
		return " named there"
	}
	name, _, assigns := strings.Cut(words[0].Text, "=")
	if words[0].Quoted || len(words) == 1 && !assigns {
		return " named there"
	}
	return fmt.Sprintf(" %q", name)
}

// cutName returns the longest of the names that some words start with, and what follows it. A secret's may go without its prefix.
func cutName(words english.Phrase, names []string) (name string, rest english.Phrase) {
	const longest = 8
	if len(words) > 0 && !words[0].Quoted && strings.Contains(strings.Trim(words[0].Raw, "="), "=") {
		words = slices.Concat(english.Read(strings.Replace(words[0].Raw, "=", " = ", 1)), words[1:])
	}
	for n := min(len(words), longest); n > 0; n-- {
		written := FoldName(words[:n].Literal())
		for _, prefix := range []string{"", SecretPrefix} {
			if at := slices.IndexFunc(names, func(name string) bool { return FoldName(name) == prefix+written }); at >= 0 {
				if value, _ := words[n:].After("=|:|set to|as|of"); len(value) > 0 {
					return names[at], value
				}
				return names[at], words[n:]
			}
		}
	}
	if rest, found := words.After("the"); found {
		return cutName(rest, names)
	}
	return "", nil
}

// isValue reports whether some words are one value and nothing more.
func isValue(words english.Phrase) bool {
	return len(words) == 1 || len(words) > 1 && words.Quotation() < 0 && !words.EndsWith(english.Asides) &&
		!slices.ContainsFunc(words, func(word english.Token) bool { return !word.Capitalised() && (english.Phrase{word}).Is(notInValues) })
}

// unfold writes a one-line condition or loop as a block: its header, and what that owns.
func unfold(step string) (header, body string) {
	words := english.Read(step)
	if c, _ := grammar.ParseControl(step); c.Body != "" && strings.HasSuffix(step, c.Body) {
		header = english.Read(strings.TrimSuffix(step, c.Body)).Drop(",|:|then|and").String() + ":"
		if opensBlock(header) {
			return header, c.Body
		}
	}
	for _, s := range words.Splits("if|only if|unless|until|while|for each|for every") {
		header = words[len(s.Left):].String() + ":"
		if c, _ := grammar.ParseControl(header); c.Kind != "" && s.Term.IsPlain() {
			return strings.ToUpper(header[:1]) + header[1:], s.Left.Drop(",|but").String()
		}
	}
	return "", ""
}

// Header returns the words of a condition or a loop that say what its steps are for, with a colon after them.
func Header(step string) string {
	header := step
	if c, _ := grammar.ParseControl(step); c.Tentative {
		header = "For " + c.List.Words + ":"
	} else if c.Body != "" {
		header, _ = unfold(step)
		// "Click More until it disappears" has a condition only together with its step.
		if at := strings.LastIndex(step, " until "); header == "" && at >= 0 {
			header = step[at+1:] + ":"
		}
	}
	if english.Read(header).StartsWith("until|while") {
		return "Repeat " + strings.ToLower(header[:1]) + header[1:]
	}
	return cmp.Or(header, step+":")
}
