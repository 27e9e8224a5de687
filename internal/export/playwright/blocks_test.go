package playwright

import (
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/step"
)

func TestWhatATestCannotExpressIsRefused(t *testing.T) {
	for _, c := range []struct {
		step string
		kind journal.Kind
		want string
	}{
		{"For each row:", journal.LoopStarted, "step 1, `For each row:`, is a loop"},
		{"Click More until it disappears", journal.LoopStarted, "is a loop"},
		{`If the page shows "Due", click Pay`, journal.Decided, "is a condition"},
		{"Open Orders and read the table", journal.StepStarted, "reads a table"},
		{"Count the rows", journal.StepStarted, "reads a table"},
		{"Repeat 3 times:", journal.LoopStarted, ""},
		{"Read the Total", journal.StepStarted, ""},
	} {
		err := Check([]journal.Event{{Kind: journal.Started, Task: &journal.Task{Steps: []string{c.step}}}, {Kind: c.kind, Step: 1}})
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q gave %v; want %q", c.step, err, c.want)
		}
	}
}

func TestACallIsWrittenInlineAndItsValuesAfresh(t *testing.T) {
	events := []journal.Event{{Kind: journal.Started, Task: &journal.Task{
		URL: "http://shop.test", Depths: []int{0, 1, 0}, BuiltIns: map[string]string{"unique": "kq7x2mzp", "today": "2031-10-15"},
		Steps: []string{"Run add.yaml", `Type "It's kq7x2mzp of 2031-10-15" into Title`, `Verify that the URL contains "kq7x2mzp"`},
	}}}
	for i, action := range []*journal.Action{
		{Verb: step.Fill, Value: "It's kq7x2mzp of 2031-10-15", Locator: &locator.Selector{Role: "textbox", Name: "Title"}},
		{Verb: step.Assert, Claim: &step.Assertion{Test: step.InAddress, Value: "a/kq7x2mzp"}},
	} {
		events = append(events, journal.Event{Kind: journal.ActionStarted, Step: i + 2, Action: action},
			journal.Event{Kind: journal.ActionFinished, Step: i + 2, Action: action, Verdict: &journal.Verdict{Success: true}})
	}
	source := string(Test(events))
	for _, want := range []string{
		"const today = localTime(0)", "function localTime", "// Run add.yaml\n  // Type",
		`.fill('It\'s ' + unique + ' of ' + today);`, `toHaveURL(new RegExp('a\\/' + unique, 'i'));`,
	} {
		if !strings.Contains(source, want) {
			t.Errorf("want %q in\n%s", want, source)
		}
	}
}
