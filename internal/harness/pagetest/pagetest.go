// Package pagetest runs tasks through the real agent, rules and memory on recorded pages, with no browser and on a fake clock.
//
// Each test has a recording in testdata/recorded: what Chromium showed, and what the server received, after each input.
// A run that gives other input than the recorded one fails. To record a test again, run it with -update.
package pagetest

import (
	"cmp"
	"encoding/json"
	"flag"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/errand/errand/internal/agent"
	"github.com/errand/errand/internal/agent/guard"
	"github.com/errand/errand/internal/agent/secret"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/planner/memory"
	"github.com/errand/errand/internal/planner/rules"
)

var update = flag.Bool("update", false, "run in Chromium, and record the pages again")

// Case is one task and how it must end. Site is as for [Test], and Saved and Fails as for [Result.Want].
type Case struct{ Site, Start, Task, Saved, Answer, Fails string }

// Cases runs each case as a subtest.
func Cases(t *testing.T, cases map[string]Case) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			Test(t, c.Site, func(t *testing.T, s *Session) {
				s.Start = c.Start
				r := s.Run(c.Task)
				if r.Want(c.Saved, c.Fails); c.Answer != "" && (r.Answer == nil || *r.Answer != c.Answer) {
					t.Errorf("the answer is %q; want %q", *cmp.Or(r.Answer, new("")), c.Answer)
				}
			})
		})
	}
}

// Test gives a test its session. The site is [Tracker], a file of e2e/testdata/pages such as "widgets/split-input",
// or HTML, which further files may follow as in those.
func Test(t *testing.T, site string, test func(*testing.T, *Session)) {
	t.Parallel()
	run := func(t *testing.T, tab tab) { test(t, &Session{t: t, tab: tab, Options: agent.Options{MaxRetries: 3}}) }
	if *update {
		run(t, record(t, site))
		return
	}
	synctest.Test(t, func(t *testing.T) { run(t, play(t, site)) })
}

// tab is a page with its server, live or recorded.
type tab interface {
	agent.Page
	origin() string
	serveAsIndex(file string)
	// received returns the bodies of the writes that have reached the server since it was last asked.
	received() []string
}

// Session is one user's runs on a site. A run has the plans that the earlier ones learned.
type Session struct {
	// Start is the path that runs start at.
	Start   string
	Options agent.Options
	Solver  planner.Solver
	// Planner, if set, stands for the rules.
	Planner planner.Planner
	Plans   []plan.Plan
	// RowValues make each run a row of a batch.
	RowValues []string
	// Intercept, if set, may change what came of an input that was sent, or fail in its place.
	Intercept func(journal.Action, *journal.Observation) error
	// Sink, if set, stands for the journal's storage.
	Sink func(journal.Event) error

	t   *testing.T
	tab tab
}

// ServeAsIndex changes the site between runs: another of its files becomes its first page.
func (s *Session) ServeAsIndex(file string) { s.tab.serveAsIndex(file) }

// Result is what came of a run.
type Result struct {
	journal.Result
	Events []journal.Event
	// Inputs describe the actions that reached the page, and Saved has the bodies that reached the server, with spaces between.
	Inputs []string
	Saved  string

	t *testing.T
}

// Run does a task.
func (s *Session) Run(text string) *Result {
	s.t.Helper()
	parsed, err := task.Parse(text, nil)
	check(s.t, err)
	r, redactor := &Result{t: s.t}, journal.NewRedactor()
	healer, _ := s.Solver.(planner.Healer)
	remembered := memory.New("app.test", s.Plans, healer, redactor)
	remembered.RowValues = s.RowValues
	a, err := agent.New(parsed.WithGoals(false), remembered, s.Solver, cmp.Or[planner.Planner](s.Planner, rules.New()))
	if err != nil {
		r.Result = journal.Refusal(err.Error())
		return r
	}
	options := s.Options
	options.URL = s.tab.origin() + cmp.Or(s.Start, "/")
	options.Guard, options.Secrets = guard.New(guard.Rules{Task: text, Sites: []string{options.URL}}), secret.NewKeyring(redactor, nil)
	j := journal.NewJournal(redactor, func(e journal.Event) error {
		r.Events = append(r.Events, e)
		if s.Sink == nil {
			return nil
		}
		return s.Sink(e)
	})
	check(s.t, j.Add(journal.Event{Kind: journal.Started, Task: &journal.Task{Query: text, Steps: parsed.Steps, Depths: parsed.Depths}}))
	if err := a.Run(s.t.Context(), auditedPage{s.tab, s, r}, j, options); s.Sink == nil {
		check(s.t, err)
	}
	r.Result, r.Saved = journal.Summarize(r.Events), strings.Join(s.tab.received(), " ")
	for _, e := range r.Of(journal.Remembered) {
		var learned plan.Plan
		check(s.t, json.Unmarshal(e.Plan, &learned))
		s.Plans = append(slices.DeleteFunc(s.Plans, func(p plan.Plan) bool { return p.ID == learned.ID || p.ID == e.Text }), learned)
	}
	return r
}

// Of returns the run's events of one kind.
func (r *Result) Of(kind journal.Kind) []journal.Event {
	return slices.DeleteFunc(slices.Clone(r.Events), func(e journal.Event) bool { return e.Kind != kind })
}

// Want checks all that the server received, and that the run succeeded or, if there is a pattern, ended with such an error.
func (r *Result) Want(saved, fails string) *Result {
	r.t.Helper()
	failure := strings.ReplaceAll(*cmp.Or(r.Error, new("")), "\n", " ")
	if r.Saved != saved || (r.Status == journal.Succeeded) != (fails == "") || !regexp.MustCompile(fails).MatchString(failure) {
		r.t.Errorf("after %q\nthe run saved `%s` and ended as %s: %s\nwant `%s` and /%s/", r.Inputs, r.Saved, r.Status, failure, saved, fails)
	}
	return r
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
