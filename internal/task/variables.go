package task

import (
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/english"
	"github.com/errand/errand/internal/grammar"
	"github.com/errand/errand/internal/lazy"
)

// Variable matches {{name}}.
var Variable = lazy.Regexp(`\{\{\s*([\pL_][\pL\pN_.-]*)\s*\}\}`)

// substitute puts in the values of variables. Each goes in quoted, so that no
// value can be read as an instruction. Those that a step reads from the page stay as they are.
func substitute(step string, vars map[string]string, read *reader) (string, error) {
	if !Variable.MatchString(step) {
		return step, nil
	}
	tokens := english.Read(Variable.ReplaceAllString(step, "{{$1}}"))
	var unknown string
	for i, token := range tokens {
		text := Variable.ReplaceAllStringFunc(token.Text, func(slot string) string {
			name := slot[2 : len(slot)-2]
			value, given := vars[name]
			if given {
				return value
			}
			if !read.reads(name) {
				unknown = name
			}
			return slot
		})
		if text == token.Text {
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
	}
	if unknown != "" {
		return "", fmt.Errorf("{{%s}} has no value; give it one with --var %[1]s=VALUE, or with a step such as: Read the Total as %[1]s", unknown)
	}
	return tokens.String(), nil
}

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
	if r.names == nil {
		r.names = map[string]bool{}
	}
	for ; len(r.steps) > 0 && !r.names[name]; r.steps = r.steps[1:] {
		readings, _ := grammar.Parse(r.steps[0])
		grammar.Walk(readings, func(c grammar.Command) {
			if c.Intent == grammar.Read {
				r.names[c.Value] = true
			}
		})
	}
	return r.names[name]
}

// Variables lists the names that a task's text takes values for, as they stand. Those that its steps read from the page are not among them.
func Variables(text string) (names []string) {
	if !Variable.MatchString(text) {
		return nil
	}
	read := new(reader)
	// Parse tells of a text that is too long.
	if CheckSize(text) != nil {
		return nil
	} else if read.steps = split(strings.TrimSpace(text)); checkSteps(read.steps) != nil {
		read.steps = nil
	}
	for _, found := range Variable.FindAllStringSubmatch(text, -1) {
		if !slices.Contains(names, found[1]) && !read.reads(found[1]) {
			names = append(names, found[1])
		}
	}
	return names
}

// CanStartAt reports whether the steps from an index on can do without what the earlier ones read.
func (t Task) CanStartAt(i int) bool {
	rest := t.Steps[min(i, len(t.Steps)):]
	read := &reader{steps: rest}
	return !slices.ContainsFunc(Variable.FindAllStringSubmatch(strings.Join(rest, "\n"), -1), func(found []string) bool { return !read.reads(found[1]) && i > 0 })
}

// SecretPrefix starts the name of a variable that stands for one of the user's secrets.
const SecretPrefix = "secret."

var secretName = lazy.Regexp(`(?i)pass(word|wd|phrase|code)|^(pw|pwd|pass|pin)$|secret([^a]|$)|token`)

// IsSecretName reports whether a variable's name says that its value is a secret.
func IsSecretName(name string) bool { return secretName.MatchString(name) }
