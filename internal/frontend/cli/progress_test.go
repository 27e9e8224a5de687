package cli

import (
	"strings"
	"testing"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
)

func failedRun() []journal.Event {
	fill := &journal.Action{Verb: step.Fill, Target: `textbox "Name"`, Value: "Apollo"}
	click := &journal.Action{Verb: step.Click, Target: "button \"Save\x1b[2J\""}
	events := []journal.Event{
		{Kind: journal.Started, Task: &journal.Task{App: "Shop", URL: "http://shop.test", Steps: []string{"Type Apollo", "Click Save"}}},
		{Kind: journal.StepStarted, Step: 1},
		{Kind: journal.ActionStarted, Step: 1, Action: fill},
		{Kind: journal.ActionFinished, Step: 1, Action: fill, Verdict: &journal.Verdict{Success: true, Confidence: 0.95}},
		{Kind: journal.StepFinished, Step: 1, Status: journal.Succeeded},
		{Kind: journal.StepStarted, Step: 2},
		{Kind: journal.Logged, Step: 2, Text: "only when verbose"},
		{Kind: journal.ActionStarted, Step: 2, Action: click},
		{Kind: journal.ActionFinished, Step: 2, Action: click, Verdict: &journal.Verdict{Confidence: 0.2, Error: "nothing changed"}},
		{Kind: journal.Finished, Status: journal.Failed, Text: "nothing changed\ntried: a click\a"},
	}
	for i := range events {
		events[i].Time = time.UnixMilli(int64(i) * 150)
	}
	return events
}

func printed(t *terminal) string {
	var text strings.Builder
	t.out = &text
	p := &progress{terminal: t}
	for _, event := range failedRun() {
		p.show(event)
	}
	p.conclude(journal.Summarize(failedRun()))
	return text.String()
}

func TestProgressInAPipeIsPlainAndTellsTheErrorOnce(t *testing.T) {
	const want = `Shop  http://shop.test
1/2 Type Apollo
    ✓ fill textbox "Name" with "Apollo"  95% · 150 ms
2/2 Click Save
    ✗ click button "Save[2J"  20% · 150 ms

✗ Failed after 1.4 s · 1 of 2 steps done
  nothing changed
  tried: a click
`
	if got := printed(&terminal{}); got != want {
		t.Errorf("printed:\n%s", got)
	}
}

func TestProgressOnATerminalErasesWhatWasUnderWay(t *testing.T) {
	live := printed(&terminal{width: 30})
	var left []string
	for line := range strings.Lines(live) {
		drafts := strings.Split(line, "\r\x1b[K")
		for _, draft := range drafts[:len(drafts)-1] {
			if len([]rune(draft)) >= 30 {
				t.Errorf("%q would wrap", draft)
			}
		}
		left = append(left, drafts[len(drafts)-1])
	}
	if !strings.Contains(live, "… fill textbox") || strings.Join(left, "") != printed(&terminal{}) {
		t.Errorf("printed %q", live)
	}
}
