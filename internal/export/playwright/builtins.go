package playwright

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/lang/task"
)

// A test works out {{today}} and the like afresh. With the run's own values, it would pass only once.

const localTime = `
// The local date and time so many days from now, as in 2031-10-15 14:30.
function localTime(days: number): string {
  const time = new Date();
  time.setDate(time.getDate() + days);
  return time.toLocaleString('sv').slice(0, 16);
}
`

var builtInCode = map[string]string{
	"today": "localTime(0).slice(0, 10)", "tomorrow": "localTime(1).slice(0, 10)", "yesterday": "localTime(-1).slice(0, 10)", "now": "localTime(0)",
	task.Unique: "'u' + Math.random().toString(36).slice(2, 9)",
}

// builtIns are a run's, by name.
type builtIns map[string]string

func (b builtIns) unique() string { return b[task.Unique] }

// literals matches the strings and the regular expressions in a line of a test.
var literals = regexp.MustCompile(`'(?:[^'\\]|\\.)*'|[( ]/(?:[^/\\]|\\.)+/i?`)

// in returns those whose values a step has.
func (b builtIns) in(step string) builtIns {
	b = maps.Clone(b)
	maps.DeleteFunc(b, func(name, value string) bool { return builtInCode[name] == "" || !strings.Contains(step, value) })
	return b
}

// computed puts the name of a constant in for each of the values in a line.
func (b builtIns) computed(line string) string {
	var pairs []string
	// "now" has "today" in it, and comes before it.
	for _, name := range slices.Sorted(maps.Keys(b)) {
		pairs = append(pairs, b[name], "' + "+name+" + '")
	}
	if pairs == nil || strings.HasPrefix(line, "//") {
		return line
	}
	joining := strings.NewReplacer(pairs...)
	tidy := func(joined string) string { return strings.TrimSuffix(strings.TrimPrefix(joined, "'' + "), " + ''") }
	return literals.ReplaceAllStringFunc(line, func(literal string) string {
		if joining.Replace(literal) == literal || literal[0] == '\'' {
			return tidy(joining.Replace(literal))
		}
		end := strings.LastIndex(literal, "/")
		return literal[:1] + "new RegExp(" + tidy(joining.Replace(quote(literal[2:end]))) + ", " + quote(literal[end+1:]) + ")"
	})
}

// constants declares the names that computed uses, and returns any function that those need.
func (b builtIns) constants() (lines, helper string) {
	for _, name := range slices.Sorted(maps.Keys(b)) {
		if lines += "  const " + name + " = " + builtInCode[name] + ";\n"; name != task.Unique {
			helper = localTime
		}
	}
	return lines, helper
}
