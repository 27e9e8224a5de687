package rules

import (
	"context"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/planner/widget"
)

// What a step does with a row's empty cell: nothing.

// parseSparing reads a step, and keeps the readings that can do without its empty cells.
func parseSparing(step string) ([]grammar.Parsed, error) {
	readings, err := grammar.Parse(task.MarkBlanks(step))
	if err != nil || !task.HasBlank(step) {
		return readings, err
	}
	if readings = task.AllowingBlank(readings); len(readings) == 0 {
		return nil, fmt.Errorf("%q needs its empty cell to say what is meant; fill it in, or take the row out", step)
	}
	return readings, nil
}

// withoutBlanks drops the empty cells from a command's several values, and reports whether any value is left.
func withoutBlanks(c grammar.Command) (grammar.Command, bool) {
	if !slices.Contains(c.Values, task.Blank) {
		return c, c.Value != task.Blank && !task.ChecksBlank(c)
	}
	if c.Values = slices.DeleteFunc(slices.Clone(c.Values), func(value string) bool { return value == task.Blank }); len(c.Values) > 0 {
		c.Value = c.Values[0]
	}
	return c, len(c.Values) > 0
}

// leave passes over a command whose value is an empty cell.
func (h *stepExecutor) leave(ctx context.Context, c grammar.Command) error {
	field := h.Page().Focused()
	if c.Claims != nil || c.Intent == grammar.Upload || c.Target.Empty() && field == nil {
		return h.do(ctx, journal.Action{Verb: step.Assert, Value: "passed over, as the cell is empty"}, nil)
	}
	if !c.Target.Empty() {
		var err error
		if field, err = h.find(ctx, func(s *page.Snapshot) (locator.Match, error) { return h.field(s, c) }); err != nil {
			return err
		}
	}
	if len(h.next) > 0 {
		if next := grammar.Plainest(h.next); (next.Intent == grammar.Click || next.Intent == grammar.Do) && lexicon.IsSearchButton(next.Target.Words) {
			return planner.FatalError{Err: widget.EmptySearch(field)}
		}
	}
	return widget.Leave(ctx, h, field)
}
