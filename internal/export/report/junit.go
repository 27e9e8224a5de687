package report

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/errand/errand/internal/export/junit"
)

// WriteJUnit writes a case for each test. So that a suite never looks green when it is not, there is also one
// for each reason why it could not start, and one for a failure after the tests.
func (s Suite) WriteJUnit(path string) error {
	var cases []junit.Case
	for _, t := range s.Tests {
		cases = append(cases, t.junitCase())
	}
	for _, p := range s.Problems {
		cases = append(cases, junit.Case{Name: p.String(), Class: p.File, File: p.File, Line: p.Line, Failure: p.Message})
	}
	if run := s.Teardown; run != nil {
		cases = append(cases, junit.Case{Name: run.Title, Class: run.Place.File, File: run.Place.File, Line: run.Place.Line, Failure: run.Describe()})
	}
	if cases == nil && s.Error != nil {
		cases = []junit.Case{{Name: s.Name, Class: s.Name, Failure: *s.Error}}
	}
	_ = os.MkdirAll(filepath.Dir(path), 0o755) // if it cannot be made, writing says so
	return junit.Write(path, s.Name, cases)
}

func (t Test) junitCase() junit.Case {
	c := junit.Case{Name: t.Name, Class: t.File, File: t.File, Line: t.Line, Duration: milliseconds(t.DurationMS), Skipped: t.Reason}
	var failures, output []string
	for _, run := range t.Failures() {
		failures = append(failures, run.Describe())
	}
	if t.Status == Flaky {
		c.Flaky = failures
	} else {
		c.Failure = strings.Join(failures, "\n\n")
	}
	for _, r := range t.Repairs {
		output = append(output, fmt.Sprintf("repaired %s: %s: %s", r.Place, r.Step, r.Change))
	}
	if t.Run != nil {
		output = append(output, "run "+*t.Run)
	}
	// Jenkins and GitLab show a file that is named in this way.
	if t.Screenshot != "" {
		output = append(output, "[[ATTACHMENT|"+t.Screenshot+"]]")
	}
	c.Output = strings.Join(output, "\n")
	return c
}
