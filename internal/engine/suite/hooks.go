package suite

import (
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/errand/errand/internal/lang/task"
)

// readHooks reads what the project runs for the tests' sake.
func (l *loader) readHooks() {
	p := l.project
	l.beforeAll, l.afterAll = l.readHook("before_all", p.BeforeAll), l.readHook("after_all", p.AfterAll)
	l.beforeEach, l.afterEach = l.readHook("before_each", p.BeforeEach), l.readHook("after_each", p.AfterEach)
	for _, name := range slices.Sorted(maps.Keys(p.SignIns)) {
		if field := p.SignIns[name]; field.Tag == "!!null" {
			l.complain(p.at("sign_ins", name), "the sign-in %s has no steps; give them, or the path of a flow", name)
		} else if t := l.readHook("the sign-in "+name, field); t != nil {
			t.SignIn, l.signIns[name] = signedOut, t
		}
	}
	l.checkSignIn(p.SignIn, p.at("sign_in"))
	// The steps before all tests may make the very accounts that sign-ins need, so they have none unless they name one.
	if l.beforeAll != nil {
		l.beforeAll.SignIn = cmp.Or(l.beforeAll.SignIn, signedOut)
	}
	if before := l.beforeEach; before != nil && task.CallsFlows(before.steps.String()) {
		l.definitions = append(l.definitions, task.Definition{Wording: preambleStep, Steps: before.steps.String(), Folder: before.folder()})
	}
}

// hooks returns all that the project has of those.
func (s *Suite) hooks() []*test {
	all := slices.AppendSeq([]*test{s.beforeAll, s.afterAll, s.beforeEach, s.afterEach}, maps.Values(s.signIns))
	return slices.DeleteFunc(all, func(t *test) bool { return t == nil })
}

var flowPath = regexp.MustCompile(`(?i)^\S+\.ya?ml$`)

// readHook reads a field of the project that has some steps, or the path of a flow. It returns nil if the field is empty.
func (l *loader) readHook(name string, field yaml.Node) *test {
	if field.Kind == yaml.AliasNode {
		field = *field.Alias
	}
	p := l.project
	switch value := strings.TrimSpace(field.Value); {
	case field.IsZero() || field.Tag == "!!null":
		return nil
	case value == "":
		l.complain(p.line(field.Line), `%s must be some steps or the path of a flow; for several lines, write "|" after its colon`, name)
		return nil
	case !flowPath.MatchString(value):
		t := &test{steps: l.readScript(p.source, &field), place: p.line(field.Line), file: p.source}
		t.Name = name
		l.locate(t)
		return t
	case !exists(p.resolve(value)):
		l.complain(p.line(field.Line), "there is no file %s; give its path from the folder of %s", value, filepath.Base(p.path))
		return nil
	default:
		l.helpers = append(l.helpers, absolute(p.resolve(value)))
		t := l.readFlow(p.resolve(value))
		if t != nil {
			t.Name = name
		}
		return t
	}
}
