package suite

import (
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/lang/task"
)

// What tests call: the team's own steps, and other flows.

func (l *loader) readDefinitions() {
	p := l.project
	if p.Steps.IsZero() || p.Steps.Tag == "!!null" {
		return
	} else if p.Steps.Kind != yaml.MappingNode {
		l.complain(p.at("steps"), `steps must have a wording on each line, with a colon and then what it stands for, as in "I log out: Click Sign out"`)
		return
	}
	for pair := range slices.Chunk(p.Steps.Content, 2) {
		wording, steps := pair[0], strings.TrimSpace(pair[1].Value)
		if flowPath.MatchString(steps) {
			steps = "Run " + steps
		} else {
			steps = pair[1].Value
		}
		if pair[1].Kind != yaml.ScalarNode || steps == "" || wording.Value == "" {
			l.complain(p.line(wording.Line), `this step must stand for some others; for several lines, write "|" after its colon`)
			continue
		}
		l.definitions = append(l.definitions, task.Definition{Wording: wording.Value, Steps: l.moved(steps), Folder: filepath.Dir(p.path)})
	}
}

func (s *Suite) isOwnStep(step string) bool {
	return slices.ContainsFunc(s.definitions, func(d task.Definition) bool { return d.Fits(step) })
}

func (s *Suite) scriptOf(t *test) (task.Script, error) {
	return engine.Request{Task: t.steps.String(), Definitions: s.definitions, Folder: t.folder()}.Script()
}

// namesOf lists a test's variables, with those of what it calls unless a call is wrong.
func (s *Suite) namesOf(t *test) []string {
	if script, err := s.scriptOf(t); err == nil {
		return script.Variables()
	}
	return task.Variables(t.steps.String())
}

// withoutHelpers leaves out the flows that other tests call, and that cannot be run without the values which those give them.
func (l *loader) withoutHelpers(tests []*test) []*test {
	for _, t := range slices.Concat(tests, l.hooks()) {
		script, _ := l.scriptOf(t) // Check tells of a call that is wrong
		l.helpers = append(l.helpers, script.Flows...)
	}
	return slices.DeleteFunc(tests, func(t *test) bool {
		return slices.Contains(l.helpers, absolute(t.file.path)) && slices.ContainsFunc(l.namesOf(l.withPreamble(t)), func(name string) bool {
			_, given := l.valueOf(t, name)
			return !given && !task.IsBuiltIn(name) && !strings.HasPrefix(name, task.SecretPrefix)
		})
	})
}
