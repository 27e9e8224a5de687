package task

import (
	"maps"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/template"
)

// AsOneStep joins the sentences of a goal, so that it is not split when it is read again.
func AsOneStep(goal string) string {
	if CheckSize(goal) != nil {
		return goal // for Parse to refuse
	}
	steps := split(strings.TrimSpace(goal))
	for i := 1; i < len(steps); i++ {
		steps[i-1] = strings.TrimRight(steps[i-1], "?!")
		steps[i] = strings.TrimSpace(english.Read(steps[i]).Skip(english.List("and|then|after that|,")).String())
	}
	return strings.Join(steps, ", ")
}

// Template words a goal as one step that has each variable: where it spells out the value, or else at its end.
func Template(goal string, vars map[string]string) string {
	goal = AsOneStep(goal)
	var rest []string
	for _, name := range slices.SortedFunc(maps.Keys(vars), func(a, b string) int {
		if longer := len(vars[b]) - len(vars[a]); longer != 0 {
			return longer
		}
		return strings.Compare(a, b)
	}) {
		if slices.Contains(Variables(goal), name) {
			continue
		}
		variable := "{{" + name + "}}"
		if cut, values := template.Cut(goal, []string{vars[name]}); slices.Equal(values, template.Values{vars[name]}) && !strings.Contains(goal, "{{"+vars[name]) {
			goal = template.Values{variable}.Fill(cut)
		} else {
			rest = append(rest, strings.ReplaceAll(strings.TrimPrefix(name, SecretPrefix), "_", " ")+" "+variable)
		}
	}
	if slices.Sort(rest); rest != nil {
		goal = strings.TrimRight(goal, "?!") + ", with " + strings.Join(rest, ", ")
	}
	return goal
}
