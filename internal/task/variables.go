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
func substitute(step string, vars map[string]string, earlier []string) (string, error) {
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
			if !isRead(name, append(slices.Clone(earlier), step)) {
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

func isRead(name string, steps []string) (read bool) {
	for _, step := range steps {
		readings, _ := grammar.Parse(step)
		grammar.Walk(readings, func(c grammar.Command) { read = read || c.Intent == grammar.Read && c.Value == name })
	}
	return read
}

// Variables lists the names that a task's text takes values for, as they stand. Those that its steps read from the page are not among them.
func Variables(text string) (names []string) {
	steps := split(strings.TrimSpace(text))
	for _, found := range Variable.FindAllStringSubmatch(text, -1) {
		if !slices.Contains(names, found[1]) && !isRead(found[1], steps) {
			names = append(names, found[1])
		}
	}
	return names
}

// CanStartAt reports whether the steps from an index on can do without what the earlier ones read.
func (t Task) CanStartAt(i int) bool {
	rest := t.Steps[min(i, len(t.Steps)):]
	return !slices.ContainsFunc(Variable.FindAllStringSubmatch(strings.Join(rest, "\n"), -1), func(found []string) bool { return !isRead(found[1], rest) && i > 0 })
}

// SecretPrefix starts the name of a variable that stands for one of the user's secrets.
const SecretPrefix = "secret."

var secretName = lazy.Regexp(`(?i)pass(word|wd|phrase|code)|^(pw|pwd|pass|pin)$|secret([^a]|$)|token`)

// IsSecretName reports whether a variable's name says that its value is a secret.
func IsSecretName(name string) bool { return secretName.MatchString(name) }
