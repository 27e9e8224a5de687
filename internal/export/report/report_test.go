package report

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/journal"
)

const hostile = "<script>x</script>\n::error::50%"

func sample(run string) Suite {
	at := Place{"tests/a,b.yaml", 7}
	failure := &Run{
		ID: run, Error: hostile, Place: at, Step: "Click Save", URL: hostile, Screenshot: []byte("png"), Console: []string{hostile},
		Steps: []Step{{Step: journal.Step{Text: hostile, Status: journal.Failed}, Place: at}}, Requests: []journal.Exchange{{Method: "POST", URL: hostile, Status: 500}},
	}
	return Suite{Name: "shop", Tests: []Test{
		{Name: "fine", Place: Place{"tests/c.yaml", 1}, Status: Passed, DurationMS: 1500, Runs: []*Run{{ID: "fine"}}},
		{Name: "pay: <b>", Place: at, Status: Failed, DurationMS: 250, Runs: []*Run{failure, failure, {Title: "after_each", Hook: true, Error: "nothing to remove"}}},
		{Name: "shaky", Place: at, Status: Flaky, Runs: []*Run{failure, {ID: "again"}}},
		{Name: "later", Status: Skipped, Reason: "it is tagged skip"},
	}}
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestJUnitCountsEachTestOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "junit.xml")
	if err := sample("r1").WriteJUnit(path); err != nil {
		t.Fatal(err)
	}
	xml := read(t, path)
	for part, want := range map[string]int{`tests="4" failures="1" errors="0" time="1.750"`: 2, "<testcase ": 4, "<failure ": 1, "<flakyFailure ": 1, "<skipped ": 1, `line="7"`: 2} {
		if got := strings.Count(xml, part); got != want {
			t.Errorf("%s is there %d times, want %d, in %s", part, got, want, xml)
		}
	}
}

func TestJUnitHasAFailureAfterTheTests(t *testing.T) {
	path := filepath.Join(t.TempDir(), "junit.xml")
	s := Suite{Tests: []Test{{Name: "fine", Status: Passed}}, Teardown: &Run{Title: "after_all", Error: "it broke"}}
	if err := s.WriteJUnit(path); err != nil || !strings.Contains(read(t, path), `tests="2" failures="1"`) {
		t.Error(err, read(t, path))
	}
}

func TestACauseNamesAnEarlierStepByItsLine(t *testing.T) {
	run := Run{Step: "Wait", Error: "step 2: nothing came\nStep 1 is unconfirmed", Steps: []Step{{Place: Place{"a.feature", 9}}, {}}}
	if got, want := run.Cause(), "nothing came\nThe step at a.feature:9 is unconfirmed"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnnotationsKeepAPagesTextInOneLine(t *testing.T) {
	here, _ := os.Getwd()
	const message = "::<script>x</script>%0A::error::50%25%0Aat tests/a,b.yaml:7: Click Save"
	want := []string{
		"::error file=report/tests/a%2Cb.yaml,line=7,title=pay%3A <b>" + message,
		"::warning file=report/tests/a%2Cb.yaml,line=7,title=Flaky%3A shaky" + message,
	}
	if got := sample("r1").Annotations(filepath.Dir(here)); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAReportReplacesOnlyAnEarlierOne(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "notes.html"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, run := range []string{"r1", "r2"} {
		if err := new(sample(run)).WriteHTML(folder, func(string) []byte { return []byte("player") }); err != nil {
			t.Fatal(err)
		}
	}
	var names []string
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if want := []string{"errand-run-r2.html", "errand-run-r2.png", "index.html", "notes.html"}; !slices.Equal(names, want) {
		t.Errorf("the folder has %q", names)
	}
	if page := read(t, Index(folder)); strings.Contains(page, "<script>") || strings.Contains(page, "<b>") || !strings.Contains(page, "1 failed, 1 flaky, 1 passed, 1 skipped") {
		t.Errorf("the page is %s", page)
	}

	if err := os.WriteFile(Index(folder), []byte("my app"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := new(sample("r3")).WriteHTML(folder, nil); err == nil || read(t, Index(folder)) != "my app" {
		t.Errorf("another program's page was replaced (%v)", err)
	}
}
