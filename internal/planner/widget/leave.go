package widget

import (
	"context"
	"fmt"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/planner"
)

// Leave records that a field is left as it is, as a row's cell for it is empty.
func Leave(ctx context.Context, executor planner.Executor, field *page.Element) error {
	if field.IsSearch() {
		return planner.FatalError{Err: EmptySearch(field)}
	}
	return planner.Do(ctx, executor, journal.Action{Verb: step.Assert, Value: "left alone", Reason: fmt.Sprintf("Leave %s alone, as its cell is empty", field)}, field)
}

// EmptySearch is the error for an empty cell that was to narrow a list.
func EmptySearch(field *page.Element) error {
	return fmt.Errorf("the cell for %s is empty, and a search without it would find other records; fill it in, or take the row out", field)
}
