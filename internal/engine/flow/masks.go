package flow

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/credential"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/lang/task"
)

// nameMasks puts a secret's variable in the place of each mask in the task and the address. It uses none of the names that are taken.
func (f *Flow) nameMasks(taken ...string) {
	uses := map[string]int{}
	for _, name := range taken {
		if secret, is := strings.CutPrefix(name, task.SecretPrefix); is {
			uses[strings.TrimRight(secret, "0123456789")]++
		}
	}
	named := func(text string) string {
		for {
			before, after, masked := strings.Cut(text, journal.Mask)
			if !masked {
				return text
			}
			name := cmp.Or(credential.NameAt(before, after), "password")
			if uses[name]++; uses[name] > 1 {
				name += fmt.Sprint(uses[name])
			}
			text = before + "{{" + task.SecretPrefix + name + "}}" + after
		}
	}
	// A start that the task spells out has the same secrets in both.
	_, masked, _ := strings.Cut(f.URL, "://")
	f.URL = named(f.URL)
	_, start, _ := strings.Cut(f.URL, "://")
	f.Task = named(strings.Replace(f.Task, masked, start, 1))
}

// WithMasksNamed returns the flow with a secret's variable for each mask.
func (f Flow) WithMasksNamed() Flow {
	f.nameMasks(f.Names()...)
	return f
}

// Names lists all that the flow can be given values for.
func (f Flow) Names() []string { return task.VariablesAt(f.Task, f.URL) }

// Variables lists those that it needs values for.
func (f Flow) Variables() []string { return f.LessBuiltIns(f.Names()) }

// LessBuiltIns takes out the names that the flow leaves to errand's built-in values.
func (f Flow) LessBuiltIns(names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool {
		_, own := f.Vars[name]
		return !own && task.IsBuiltIn(name)
	})
}
