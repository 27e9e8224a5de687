package playwright

import (
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/step"
)

func TestADownloadIsWaitedFor(t *testing.T) {
	click := &journal.Action{Verb: step.Click, Value: string(step.ToDownload), Locator: &locator.Selector{Role: "link", Name: "a.csv"}}
	source := string(Test([]journal.Event{
		{Kind: journal.Started, Task: &journal.Task{URL: "http://shop.test"}},
		{Kind: journal.ActionStarted, Action: click},
		{Kind: journal.Downloaded, Text: "a.csv"},
		{Kind: journal.ActionFinished, Action: click, Verdict: &journal.Verdict{Success: true}},
	}))
	for _, want := range []string{"page.on('download'", ".click();\n  await expect.poll(() => downloads.length).toBeGreaterThanOrEqual(1);"} {
		if !strings.Contains(source, want) {
			t.Errorf("want %q in\n%s", want, source)
		}
	}
}
