package flow

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/lang/task"
)

// The values in a flow's steps: those that are secret, and those that could be variables.

// withStandIns reads the task with a value for each variable that tells it from all others.
func (f Flow) withStandIns() (task.Task, map[string]string, error) {
	standIns := map[string]string{}
	for i, name := range f.Names() {
		standIns[name] = fmt.Sprintf("stand-in-%d.test", i)
	}
	read, err := task.Parse(f.Task, standIns)
	return read, standIns, err
}

// Secrets returns the passwords that the flow spells out, and the variables that take one.
func (f Flow) Secrets() (spelled, variables []string, err error) {
	read, standIns, err := f.withStandIns()
	spelled = append(read.Secrets, task.PasswordsAt(task.FillFrom(f.URL, standIns))...)
	for _, name := range f.Names() {
		if task.IsSecretName(name) || slices.ContainsFunc(spelled, func(secret string) bool { return strings.Contains(secret, standIns[name]) }) {
			variables = append(variables, name)
		}
	}
	return spelled, variables, err
}

// Without puts a variable in the place of each secret that is spelled out, and drops any saved value, plan or guide that holds one of all.
// It reports whether that changed anything.
func (f Flow) Without(spelled, all *journal.Redactor) (Flow, bool) {
	holds := func(text string) bool { return all.Redact(text) != text }
	clean := f
	clean.Task, clean.URL, clean.Vars = spelled.Redact(f.Task), spelled.Redact(f.URL), maps.Clone(f.Vars)
	clean.nameMasks(f.Names()...)
	maps.DeleteFunc(clean.Vars, func(_, value string) bool {
		return holds(value)
	})
	clean.Plans = slices.DeleteFunc(slices.Clone(f.Plans), func(p plan.Plan) bool {
		encoded, _ := json.Marshal(p) // it is all text and numbers
		return holds(string(encoded))
	})
	if f.Guide != nil && holds(fmt.Sprint(*f.Guide)) {
		clean.Guide = nil
	}
	return clean, clean.Task != f.Task || clean.URL != f.URL || len(clean.Vars) < len(f.Vars) || len(clean.Plans) < len(f.Plans) || clean.Guide != f.Guide
}

// Literal is a value that a step spells out.
type Literal struct {
	Text string `json:"text"`
	Name string `json:"name" doc:"A name for a variable in its place"`
}

// Literals lists the values that the steps enter, without secrets.
func (f Flow) Literals() (literals []Literal) {
	read, _, _ := f.withStandIns() // a task that cannot be read has no steps
	for _, step := range read.Steps {
		readings, err := grammar.Parse(step)
		if err != nil {
			continue
		}
		grammar.Walk([]grammar.Parsed{grammar.Plainest(readings)}, func(c grammar.Command) {
			enters := slices.Contains([]grammar.Intent{grammar.Type, grammar.Set, grammar.Append, grammar.Search, grammar.Choose, grammar.Pick, grammar.Create}, c.Intent)
			listed := slices.ContainsFunc(literals, func(l Literal) bool { return l.Text == c.Value })
			if enters && !listed && c.Value != "" && strings.Contains(f.Task, c.Value) && !task.HasBraces(c.Value) && !slices.Contains(read.Secrets, c.Value) {
				literals = append(literals, Literal{c.Value, nameFor(c.Target.Words)})
			}
		})
	}
	return literals
}

// nameFor names a variable after the field that it goes into.
func nameFor(field string) string {
	words := slices.DeleteFunc(strings.Fields(english.Fold(field)), func(word string) bool { return word == "the" || word == "field" })
	return cmp.Or(strings.Join(words[:min(len(words), 3)], "_"), "value")
}
