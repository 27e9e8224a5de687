package task

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/lang/grammar"
)

// substitute puts in the values of variables. Each goes in quoted, so that no
// value can be read as an instruction. Those that a step reads from the page stay as they are.
func substitute(step string, vars map[string]string, read *reader) (string, error) {
	if !HasBraces(step) {
		return step, nil
	}
	unknown, left := "", len(namesIn(step))
	valueOf := func(name string) (string, bool) {
		value, given := vars[name]
		if left--; !given && !read.reads(name) {
			unknown = name
		}
		return value, given
	}
	tokens, fillerOf := english.Read(step), fillersOf(step)
	for i, token := range tokens {
		text, err := fillerOf(token.Text)(token.Text, valueOf, read.protect)
		if err != nil {
			return "", err
		} else if text == token.Text {
			continue
		}
		if raw := unquoted(text, tokens, i); raw != "" {
			tokens[i].Raw = raw
			continue
		}
		// The mark that ends a question is no part of the value before it.
		var mark string
		if !token.Quoted && strings.HasSuffix(token.Text, "}}?") {
			text, mark = strings.TrimSuffix(text, "?"), "?"
		}
		if tokens[i].Raw = quote(text) + mark; tokens[i].Raw == mark {
			return "", fmt.Errorf("the value for %s holds every kind of quotation mark, and so cannot be quoted; leave one kind out", token.Text)
		}
		if before := tokens[:i]; before.EndsWith("if|unless|until|while|and|or|when") && before.Has("if|unless|until|while|when") && !before.Has("where|whose|wait") && grammar.IsCompared(tokens[i+1:]) && isControl(step) {
			tokens[i].Raw = grammar.GivenValue + " " + tokens[i].Raw
		}
	}
	if left > 0 {
		return "", errors.New("a quotation starts or ends within the braces of a variable; leave quotation marks out of its name")
	}
	if unknown != "" {
		return "", UnsetError{unknown}
	}
	return tokens.String(), nil
}

// UnsetError says that a variable has no value.
type UnsetError struct{ Name string }

func (e UnsetError) Error() string {
	flag := e.Name + "=VALUE"
	if !plainName.MatchString(e.Name) {
		flag = `"` + flag + `"`
	}
	return fmt.Sprintf("{{%s}} has no value; give it one with --var %s, or with a step such as: Read the Total as %[1]s; %[3]s", e.Name, flag, LiteralBraces)
}

// unquoted returns a filled token as it is written if ordinary quotation marks will not do, and else "".
func unquoted(text string, tokens english.Phrase, at int) string {
	token := tokens[at]
	if again := english.Read(text); english.IsJSON(token.Text) && again.IsQuotation() && again[0].Raw == again[0].Text {
		return text
	}
	if braces.FindString(token.Text) == token.Text && text != Blank && !strings.ContainsAny(text, grammar.GivenOpener+grammar.GivenCloser) && grammar.IsCheckedVariable(tokens[:at], tokens[at+1:]) {
		return grammar.GivenOpener + text + grammar.GivenCloser
	}
	return ""
}

var plainName = regexp.MustCompile(`^[\pL\pN_.-]+$`)

func quote(text string) string {
	for _, marks := range []struct{ opener, closers string }{{`"`, `"”`}, {"«", "»"}, {"`", "`"}, {"「", "」"}} {
		if !strings.ContainsAny(text, marks.closers) && (marks.opener != `"` || !strings.HasSuffix(text, `\`)) {
			return marks.opener + text + string([]rune(marks.closers)[0])
		}
	}
	return ""
}

// reader tells which names some steps read from the page. It parses each step once, and only when asked.
type reader struct {
	steps []string
	names map[string]bool
}

func (r *reader) reads(name string) bool {
	if name = FoldName(name); r.names == nil {
		r.names = map[string]bool{}
	}
	// A loop gives its item a name, and that has the item's fields: {{row.Customer}}.
	item, _, _ := strings.Cut(name, ".")
	for ; len(r.steps) > 0 && !r.names[name] && !r.names[item+"."]; r.steps = r.steps[1:] {
		for _, clause := range clauses(r.steps[:1]) {
			control, _ := grammar.ParseControl(clause)
			for _, item := range ItemNames(control) {
				r.names[FoldName(item)+"."] = true
			}
			readings, _ := grammar.Parse(clause)
			grammar.Walk(readings, func(c grammar.Command) {
				if c.Intent == grammar.Read || c.Intent == grammar.ReadTable {
					r.names[FoldName(c.Value)] = true
				}
			})
		}
	}
	return r.names[name] || r.names[item+"."] && (item != name || item == "row" || item == "item" || item == "round")
}

// ItemNames lists the variables by which a loop's steps can speak of its item.
func ItemNames(c grammar.Control) []string {
	switch {
	case c.Kind == grammar.Repeat:
		return []string{"round"}
	case c.Kind != grammar.ForEach:
		return nil
	case c.List.Noun != "" && c.List.Noun+"." != SecretPrefix:
		return []string{"row", "item", c.List.Noun}
	}
	return []string{"row", "item"}
}

// Names lists the variables of a step.
func Names(step string) []string { return namesIn(step) }

// protect doubles the braces of a text that would else be filled in again, with what a step has read.
func (r *reader) protect(text string) string {
	return braces.ReplaceAllStringFunc(text, func(match string) string {
		if _, name, _, doubled := cutBraces(match); doubled || name != "" && r.reads(name) {
			return "{{" + match + "}}"
		}
		return match
	})
}

// Variables lists the names that a task's text takes values for, as they stand. Those that its steps read from the page are not among them.
func Variables(text string) []string {
	if !HasBraces(text) {
		return nil
	}
	// Parse tells of a text that is too long.
	if CheckSize(text) != nil {
		return nil
	}
	s := Script{text: text, layout: layout{steps: stepsOf(text)}}
	if checkSteps(s.steps) != nil {
		s.steps = nil
	}
	return s.Variables()
}

// AwaitsReading reports whether a text has a variable that one of the steps reads from the page.
func AwaitsReading(text string, steps []string) bool {
	return slices.ContainsFunc(namesIn(text), (&reader{steps: steps}).reads)
}

// CanStartAt reports whether the steps from an index on can do without what the earlier ones read.
func (t Task) CanStartAt(i int) bool {
	i = min(i, len(t.Steps))
	earlier, later := &reader{steps: t.Steps[:i]}, &reader{steps: t.Steps[i:]}
	return !slices.ContainsFunc(namesIn(strings.Join(t.Steps[i:], "\n")), func(name string) bool { return earlier.reads(name) && !later.reads(name) })
}

// SecretPrefix starts the name of a variable that stands for one of the user's secrets.
const SecretPrefix = "secret."

var secretName = regexp.MustCompile(`(?i)pass ?(word|wd|phrase|code)|^(pw|pwd|pass|pin)$|secret([^a]|$)|token`)

var credentialName = regexp.MustCompile(`(?i)authorization|cookie|api[-_ ]?key|jwt|session`)

// IsCredentialName is IsSecretName for a header, or a field of a reply.
func IsCredentialName(name string) bool {
	return IsSecretName(name) || credentialName.MatchString(name)
}

// IsSecretName reports whether a variable's name says that its value is a secret.
func IsSecretName(name string) bool { return secretName.MatchString(name) }
