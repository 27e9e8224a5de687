package playwright

import (
	"fmt"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/lang/grammar"
)

// Check says why a run cannot be written as a test. One that only repeated what a loop or a condition came to on that day
// would pass, and do the wrong thing. A set number of rounds is written out, and so is a called flow.
func Check(events []journal.Event) error {
	steps := journal.TaskOf(events).Steps
	for _, e := range events {
		if e.Step < 1 || e.Step > len(steps) {
			continue
		}
		if what := unwritable(e, steps[e.Step-1]); what != "" {
			return fmt.Errorf("step %d, `%s`, %s, and a Playwright test could only repeat what that came to in this run; "+
				`export a run without that step, or repeat this one with "errand flow save"`, e.Step, steps[e.Step-1], what)
		}
	}
	return nil
}

func unwritable(e journal.Event, step string) string {
	switch {
	case e.Kind == journal.Decided:
		return "is a condition"
	case e.Kind == journal.LoopStarted:
		if control, _ := grammar.ParseControl(step); control.Times == 0 {
			return "is a loop"
		}
	case e.Columns != nil, e.Kind == journal.StepStarted && readsTable(step):
		return "reads a table"
	}
	return ""
}

func readsTable(clauses string) bool {
	for readings, _ := grammar.Parse(clauses); len(readings) > 0; readings = grammar.Plainest(readings).Then {
		if grammar.Plainest(readings).Intent == grammar.ReadTable {
			return true
		}
	}
	return false
}
