package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/export/report"
)

// testProgress prints each test as it ends.
type testProgress struct {
	*terminal
	verbose              bool
	workers, total, done int
}

func (p *testProgress) begin(tests, parallel int) {
	text := "Running " + journal.Count(tests, "test")
	if p.total = tests; p.workers > 0 {
		text += " on " + journal.Count(p.workers, "worker")
	}
	if parallel > 1 {
		text += fmt.Sprintf(", %d at a time", parallel)
	}
	p.line(p.paint(bold, text))
}

func (p *testProgress) step(test, step string) {
	p.meanwhile("", fmt.Sprintf("%d/%d · %s: %s", p.done, p.total, test, step))
}

var testSigns = map[report.Status]struct {
	style style
	sign  string
}{report.Passed: {green, "✓"}, report.Failed: {red, "✗"}, report.Flaky: {yellow, "!"}, report.Skipped: {dim, "–"}}

func (p *testProgress) test(t report.Test) {
	p.done++
	look, facts := testSigns[t.Status], []string{t.String(), duration(time.Duration(t.DurationMS) * time.Millisecond)}
	switch t.Status {
	case report.Skipped:
		facts[1] = "skipped, as " + t.Reason
	case report.Flaky:
		facts = append(facts, "flaky")
	}
	p.line(p.paint(look.style, look.sign) + " " + oneLine(t.Name) + "  " + p.paint(dim, strings.Join(facts, " · ")))
	for _, run := range t.Runs {
		for i := 0; p.verbose && i < len(run.Steps) && run.Steps[i].Status != journal.Skipped; i++ {
			step := run.Steps[i]
			p.line(indent + p.tick(step.Status == journal.Succeeded) + " " + oneLine(step.Text) + "  " + p.paint(dim, duration(step.Duration)))
		}
	}
	for _, r := range t.Repairs {
		p.line(indent + p.paint(yellow, "↻") + " " + oneLine(fmt.Sprintf("repaired %s: %s: %s", r.Place, r.Step, r.Change)))
	}
}

func (t *tester) say(note string) { t.stderr.line(t.stderr.paint(dim, oneLine(note)+".")) }

func (t *tester) showList(tests []report.Test) error {
	if t.flags.json {
		return t.printJSON(report.Suite{Status: journal.Succeeded, Tests: tests})
	}
	for _, test := range tests {
		t.stdout.line(test.String() + "  " + oneLine(strings.Join(append([]string{test.Name}, test.Tags...), " @")))
	}
	return nil
}

// conclude prints each failure in full, and the sum. refused says that the tests could not be run.
func (t *tester) conclude(result report.Suite, refused bool) {
	if refused {
		t.complain(hang("  ", *result.Error))
	} else {
		t.showFailures(result)
		t.showSum(result)
	}
	if os.Getenv("GITHUB_ACTIONS") == "true" {
		out := t.stdout
		if t.flags.json {
			out = t.stderr // GitHub reads both streams
		}
		for _, line := range result.Annotations(os.Getenv("GITHUB_WORKSPACE")) {
			out.line(printable(line))
		}
	}
	if t.flags.json {
		if err := t.printJSON(result); err != nil {
			t.complain("could not print the result: " + err.Error())
		}
	}
}

func (t *tester) showFailures(result report.Suite) {
	var shown []*report.Run
	show := func(title string, s style, run *report.Run) {
		if slices.Contains(shown, run) {
			return
		}
		if shown = append(shown, run); run.Shared {
			title = run.Title + " failed, and with it each test that needs it"
		} else if run.Title != "" {
			title += " (" + run.Title + ")"
		}
		out := t.stderr
		out.line("\n" + out.paint(s, oneLine(title)))
		out.line("  " + out.paint(cyan, run.Place.String()) + strings.TrimRight("  "+oneLine(run.Step), " "))
		// The bar keeps a page's text from starting a line, where a CI server would take it for a command.
		out.line("  │ " + hang("  │ ", printable(run.Cause())))
		console := ""
		if n := len(run.Console); n > 0 {
			console = page.Shorten(run.Console[n-1], 200)
		}
		for _, fact := range [][2]string{{"console", console}, {"page", run.URL}, {"screenshot", run.ScreenshotPath}, {"run", run.ID}} {
			if fact[1] != "" {
				out.line("  " + out.paint(dim, fmt.Sprintf("%-11s", fact[0])) + oneLine(fact[1]))
			}
		}
	}
	for _, test := range result.Tests {
		for _, run := range test.Failures() {
			look := testSigns[test.Status]
			show(look.sign+" "+test.Name, look.style, run)
		}
	}
	if result.Teardown != nil {
		show("✗ After all tests", red, result.Teardown)
	}
}

func (t *tester) showSum(result report.Suite) {
	out, headline := t.stderr, headlines[result.Status]
	sign, _, _ := strings.Cut(headline.words, " ")
	out.line("\n" + out.paint(headline.style, sign+" "+result.Summary()) + out.paint(dim, " · "+duration(time.Duration(result.DurationMS)*time.Millisecond)))
	updated, left := 0, 0
	for _, test := range result.Tests {
		if test.Updated {
			updated++
		} else if test.Repairs != nil {
			left++
		}
	}
	if updated > 0 {
		out.line("  Wrote the new plans of " + journal.Count(updated, "test") + "; review and commit them.")
	}
	if left > 0 && !t.flags.options.Update {
		out.line("  " + journal.Count(left, "test") + " needed a repair; if the app is meant to have changed, --update writes that back.")
	}
	if t.flags.report != "" {
		out.line("  " + out.paint(dim, "report ") + oneLine(report.Index(t.flags.report)))
	}
}
