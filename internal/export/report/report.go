// Package report is what came of a suite of tests, as JSON, JUnit XML, annotations for GitHub Actions and a web page.
package report

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/journal"
)

// Suite is what came of one round of tests. Its JSON is what "errand test --json" prints.
type Suite struct {
	Status journal.Status `json:"status"`
	// Error says why the tests could not be run, or what failed after them.
	Error *string `json:"error"`
	// Problems are the mistakes in its files. If there are any, no test was run.
	Problems   []Problem `json:"problems,omitempty"`
	DurationMS int64     `json:"duration_ms"`
	Tests      []Test    `json:"tests"`

	Name  string    `json:"-"`
	Began time.Time `json:"-"`
	// Teardown is the run that came after all tests, if it failed.
	Teardown *Run `json:"-"`
}

// Status is how a test ended.
type Status string

// A flaky test failed, and passed when it was tried again.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Flaky   Status = "flaky"
	Skipped Status = "skipped"
)

// Place is a line of a file. The line is 0 for the file as a whole.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Problem is a mistake in one of a suite's files.
type Problem struct {
	Place
	Message string `json:"message"`
}

func (p Problem) Error() string { return p.String() + ": " + p.Message }

// Test is what came of one test.
type Test struct {
	Name string `json:"name"`
	// Place is that of the step that failed, if that is in the test's file, and else of the test.
	Place
	Status Status `json:"status"`
	// Error and Run are those of the latest attempt that failed. Without one, Run is that which passed.
	Error *string `json:"error"`
	Run   *string `json:"run"`
	// Step is the one that failed, and Screenshot the path of a picture of the page after it.
	Step       string `json:"step,omitempty"`
	Screenshot string `json:"screenshot,omitempty"`
	// Reason says why it was skipped.
	Reason     string   `json:"reason,omitempty"`
	Tags       []string `json:"tags,omitempty"`
	Repairs    []Repair `json:"repairs,omitempty"`
	DurationMS int64    `json:"duration_ms"`
	// Updated says that new plans were written into its file.
	Updated bool `json:"updated,omitempty"`

	// Runs are those of its attempts, and those before or after it that failed.
	Runs []*Run `json:"-"`
}

// Repair is a step that was done otherwise than its plan says.
type Repair struct {
	Place
	Step   string `json:"step"`
	Change string `json:"change"`
}

// Run is one run of a test, or of the steps before or after it.
type Run struct {
	ID string
	// Title says which it is, if that needs saying: "attempt 2", "before_all".
	Title string
	// Hook says that it is not the test's own, and Shared that it was made once for many tests.
	Hook, Shared bool
	// Error is empty if it passed. Place and Step are those of the step that failed, if one did.
	Error string
	Place Place
	Step  string
	// URL is where it ended.
	URL   string
	Steps []Step
	// Console has the page's errors, and Requests those that failed or could change something.
	Console  []string
	Requests []journal.Exchange
	// Screenshot is a PNG of how it ended, and ScreenshotPath where errand keeps that.
	Screenshot     []byte
	ScreenshotPath string
}

// Step is what came of one step of a run.
type Step struct {
	journal.Step
	Place    Place
	Duration time.Duration
}

// Unconfirmed reports whether the step's last action may have taken effect, with nothing to show that it did.
func (s Step) Unconfirmed() bool {
	return len(s.Actions) > 0 && s.Actions[len(s.Actions)-1].Outcome == journal.Unconfirmed
}

// Failures returns the test's runs that failed.
func (t Test) Failures() (failures []*Run) {
	for _, run := range t.Runs {
		if run.Error != "" {
			failures = append(failures, run)
		}
	}
	return failures
}

// MainFailure returns the latest of those that is the test's own, which says more than any of the steps around it.
// Without such a one it returns the first, or nil.
func (t Test) MainFailure() (main *Run) {
	for _, run := range t.Failures() {
		if main == nil || !run.Hook {
			main = run
		}
	}
	return main
}

var (
	stepNumber = regexp.MustCompile(`^step \d+: `)
	// earlierStep starts a sentence about another step than the one that failed.
	earlierStep = regexp.MustCompile(`(?m)^Step \d+ `)
)

// Cause is the run's error without the number and the words of its step, for where those are shown beside it.
func (r *Run) Cause() string {
	if r.Step == "" {
		return r.Error
	}
	cause := strings.TrimPrefix(stepNumber.ReplaceAllString(r.Error, ""), strconv.Quote(r.Step)+" does not hold: ")
	// Backgrounds and the team's own steps make a step's number hard to find in its file.
	return earlierStep.ReplaceAllStringFunc(cause, func(words string) string {
		if n, _ := strconv.Atoi(strings.Fields(words)[1]); n >= 1 && n <= len(r.Steps) {
			return "The step at " + r.Steps[n-1].Place.String() + " "
		}
		return words
	})
}

// Describe says why and where a run failed, with the cause first.
func (r *Run) Describe() string {
	lines := []string{r.Cause(), "at " + r.Place.String()}
	if r.Step != "" {
		lines[1] += ": " + r.Step
	}
	if r.Title != "" {
		lines = append(lines, "in "+r.Title)
	}
	return strings.Join(lines, "\n")
}

// Count is how many tests ended in a way.
func (s Suite) Count(status Status) (n int) {
	for _, t := range s.Tests {
		if t.Status == status {
			n++
		}
	}
	return n
}

// Summary counts the tests by how they ended: "1 failed, 12 passed".
func (s Suite) Summary() string {
	var counts []string
	for _, status := range []Status{Failed, Flaky, Passed, Skipped} {
		if n := s.Count(status); n > 0 {
			counts = append(counts, fmt.Sprint(n, " ", status))
		}
	}
	return cmp.Or(strings.Join(counts, ", "), "no tests were run")
}

func milliseconds(n int64) time.Duration { return time.Duration(n) * time.Millisecond }
