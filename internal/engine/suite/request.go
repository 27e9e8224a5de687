package suite

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/engine/flow"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/platform/weburl"
)

const defaultTimeout = 5 * time.Minute

var errNoAddress = errors.New("it has no address to start at; give --url, or a url in " + ProjectFile)

// Job is one run, as this machine or a worker takes it.
type Job struct {
	Flow    engine.Flow
	Request engine.Request
	Timeout time.Duration
}

// baseURL is the address of the copy of the app that is tested, or "".
func (s *Suite) baseURL() string { return cmp.Or(s.options.URL, s.environment.URL) }

// isMoved reports whether that is another copy than the one which the tests were written for.
func (s *Suite) isMoved() bool { return s.options.URL != "" || s.environment.URL != s.project.URL }

// locate gives a test its whole address, on the copy of the app that is tested.
func (s *Suite) locate(t *test) {
	base, own := s.baseURL(), t.URL
	if own == "" {
		parsed, _ := task.Parse(t.steps[:min(len(t.steps), 1)].String(), nil) // the engine tells what is wrong with it
		own = parsed.URL
	}
	t.ownStart = t.URL != ""
	origin := flow.Origin(own)
	switch {
	case own == "" && t.App != "" && s.options.URL == "":
	case own == "":
		t.URL = base
	case base == "":
		t.URL = own
	case strings.HasPrefix(own, "/"):
		t.URL = flow.Origin(base) + own
	// An environment moves the project's own site, and leaves a test of another where it is.
	case s.options.URL == "" && s.project.URL != "" && origin != flow.Origin(s.project.URL):
		t.URL = own
	default:
		if own, _ = weburl.Parse(own); strings.Trim(strings.TrimPrefix(own, origin), "/") != "" {
			base = flow.Origin(base)
		}
		moved, _ := flow.Flow{URL: own, CopyOf: t.CopyOf}.At(base) // both addresses have been checked
		t.URL, t.CopyOf = moved.URL, moved.CopyOf
	}
	// The addresses in its steps move with it, so that it cannot wander back to the copy that it was written for.
	for i := range t.steps {
		t.steps[i].text = s.moved(task.Move(t.steps[i].text, own, t.URL))
	}
}

// moved returns some steps with their addresses on the project's site changed to the copy that is tested.
func (s *Suite) moved(steps string) string { return task.Move(steps, s.project.URL, s.baseURL()) }

// preambleStep stands for the steps before each test where those call flows, whose paths are from another folder than the test's.
const preambleStep = "Do the steps before each test"

// withPreamble returns a test with the steps that come before each, which share its window and its variables.
func (s *Suite) withPreamble(t *test) *test {
	before := s.beforeEach
	if before == nil {
		return t
	}
	whole := *t
	whole.steps, whole.Plans = slices.Clone(before.steps), slices.Concat(before.Plans, t.Plans)
	if task.CallsFlows(before.steps.String()) {
		whole.steps = script{{text: preambleStep, place: before.place}}
	}
	if whole.URL = cmp.Or(before.URL, t.URL); (t.ownStart || before.ownStart) && t.URL != "" {
		whole.steps = append(whole.steps, step{text: "Go to " + task.Quote(t.URL), place: t.place})
	}
	whole.steps = append(whole.steps, t.steps...)
	return &whole
}

// valueOf looks a variable up for a test. Of several values, the command's wins, then the environment's, the test's and the project's.
func (s *Suite) valueOf(t *test, name string) (string, bool) {
	layers := []map[string]string{s.options.Vars, s.environment.Vars, t.Vars}
	if s.beforeEach != nil {
		layers = append(layers, s.beforeEach.Vars)
	}
	for _, vars := range append(layers, s.project.Vars) {
		if value, found := task.Lookup(vars, name); found {
			return value, true
		}
	}
	return "", false
}

// jobOf makes a test ready to run, with no sign-in. The fallback has values for the variables that nothing else gives.
func (s *Suite) jobOf(t *test, fallback map[string]string) (job Job, err error) {
	if strings.HasPrefix(t.URL, "/") {
		return job, errNoAddress
	}
	content := flow.Flow{Version: flow.Version, Task: t.steps.String(), URL: t.URL, App: t.App, CopyOf: t.CopyOf, Schema: t.Schema, Plans: t.Plans, Vars: map[string]string{}}
	content.Emulation = s.options.Emulation.Over(t.Emulation.Over(s.environment.Emulation))
	if origin := flow.Origin(s.project.URL); origin != "" && origin != flow.Origin(s.baseURL()) && !slices.Contains(t.CopyOf, origin) {
		content.CopyOf = append(slices.Clip(t.CopyOf), origin)
	}
	for _, name := range task.WithThoseAt(s.namesOf(t), t.URL) {
		if value, found := s.valueOf(t, name); found {
			content.Vars[name] = value
		} else if value, found := task.Lookup(fallback, name); found {
			content.Vars[name] = value
		}
	}
	job.Flow = engine.FlowOf(content, t.folder())
	job.Timeout = cmp.Or(s.options.Timeout, time.Duration(t.Timeout), time.Duration(s.project.Timeout), defaultTimeout)
	job.Request, err = job.Flow.Request("", nil)
	r := &job.Request
	r.Isolation, r.Definitions, r.OwnSites = &engine.Isolation{}, s.definitions, !s.isMoved()
	r.Allow, r.Yes, r.Access.Search = s.options.Allow, s.options.Yes, []string{t.folder(), filepath.Dir(s.project.path)}
	return job, err
}

// signInFor returns the name of the sign-in that a test starts with, or "".
func (s *Suite) signInFor(t *test) string {
	if name := cmp.Or(t.SignIn, s.project.SignIn); name != signedOut {
		return name
	}
	return ""
}
