package guide

import (
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/journal"
)

func TestALoopIsToldOnceWithItsBranches(t *testing.T) {
	events := []journal.Event{{Kind: journal.Started, Task: &journal.Task{
		Steps: []string{
			"For each row where Owner is Ada:", "Run open.yaml", "Open it", `If the page shows "Late":`, "Click Remind", "Otherwise, if Total is 0:",
			`Type "For {{row.Customer}}" into Notes`, `Verify that the page shows "Saved"`, "Otherwise, click Archive", "Click More until it disappears",
		},
		Depths: []int{0, 1, 2, 1, 2, 1, 2, 2, 1, 0},
	}}, {Kind: journal.LoopStarted, Step: 1, Loop: &journal.Loop{Items: make([]journal.Item, 3)}}}
	for _, c := range []struct {
		step, item int
		name       string
	}{{1, 1, "Next"}, {3, 1, "INV-1"}, {9, 1, "Archive"}, {3, 2, "INV-2"}, {5, 2, "Remind"}, {3, 3, "INV-3"}, {5, 3, "Remind"}, {10, 1, "More"}, {10, 2, "More"}} {
		e := click(c.name)
		e.Step, e.Iteration, e.Action.Paging = c.step, []int{c.item}, c.name == "Next"
		events = append(events, e, journal.Event{Kind: journal.ActionFinished, Step: c.step, Action: e.Action, Verdict: &journal.Verdict{Success: true}})
	}
	events = append(events, journal.Event{Kind: journal.Finished, Status: journal.Succeeded})
	text, _ := Of(events, Options{Blur: []string{"Ada"}}).markdown(func(string) string { return "" })
	_, steps, _ := strings.Cut(strings.NewReplacer("**", "", "\n\n", "\n", "  \n> ", " ", `\`, "").Replace(text), "*\n")
	if want := `> For each row where Owner is •••: Steps 1 to 4 · 3 times in this run
## 1. Click INV-1
> If the page shows "Late": Step 2
## 2. Click Remind
> Otherwise, if Total is 0: Step 3
## 3. Type "For [Customer]" into Notes
> Otherwise: Step 4
## 4. Click Archive
> Repeat until it disappears: Step 5
## 5. Click More
`; steps != want {
		t.Errorf("the guide has\n%s\nwant\n%s", steps, want)
	}
}
