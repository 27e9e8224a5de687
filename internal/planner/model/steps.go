package model

import (
	"context"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
)

// A model does a chore on many records by writing a loop, which the rules then do. That takes one turn, and can be remembered.

const (
	stepsTool  = "run_steps"
	stepsUsage = "do the rest of the goal for the rows or cards of the list that the page shows, or read them; it ends the goal. " +
		"value is plain English, one step a line, with indented lines under a loop or a condition, such as " +
		`"For each row where Status is Open and Updated is older than 30 days, on every page:\n  Open it\n  If the page shows \"Pinned\":\n    Skip it\n  Type \"Closing {{row.Title}}\" into Comment\n  Click Close" ` +
		`or "Count the rows where Status is Open". Columns go by their headings, and the list is returned to for you. Set varies if the steps would be wrong on another day`
)

func (h *toolExecutor) runSteps(ctx context.Context, o toolCall, _ *page.Element) error {
	err := h.RunSteps(ctx, string(o.Value), journal.Model)
	if err == nil {
		h.Record(journal.Event{Kind: journal.StepsWritten, Source: journal.Model, Text: string(o.Value), Holds: !o.Varies})
	}
	return err
}

// finishBySteps ends a goal whose steps have passed. They were for all that was left of it.
func (p *goalLoop) finishBySteps() {
	for ; p.at < len(p.goals)-1; p.at++ {
		p.executor.Advance(journal.Succeeded, journal.Model)
	}
}
