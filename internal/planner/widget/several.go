package widget

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/planner"
)

// ChooseAll is Choose for each of several values, and fails if the field does not keep them all.
func ChooseAll(ctx context.Context, executor planner.Executor, field *page.Element, values []string) error {
	var held Choices
	for _, value := range values {
		if err := Choose(ctx, executor, field, value); err != nil {
			return err
		}
		if err := held.Add(executor.Page(), field, value); err != nil {
			return err
		}
	}
	return nil
}

// Choices are the values that a field has been seen to hold during one step.
type Choices struct {
	field *page.Element
	shown []string
}

// Add takes the page after a value was chosen, and fails if that has taken the place of an earlier one in the same field.
func (c *Choices) Add(s *page.Snapshot, field *page.Element, value string) error {
	if field = s.Refind(field); field == nil || !shows(s, field, value) {
		return nil
	}
	if s.Refind(c.field) != field {
		*c = Choices{field: field}
	}
	// A narrow field may count the others, as in "Welsh +2".
	counts := field.Role != "listbox" && field.Type != "select" && strings.ContainsFunc(strings.ReplaceAll(field.Value+field.Content(), value, ""), unicode.IsDigit)
	dropped := func(earlier string) bool {
		// A list that no longer offers it has gone on to its next level.
		offered := field.Role != "listbox" || english.Mentions(field.Content(), earlier)
		return offered && !shows(s, field, earlier)
	}
	if at := slices.IndexFunc(c.shown, dropped); at >= 0 && !counts {
		return fmt.Errorf(`%s dropped %q when %q was chosen; choose only one, or if the list takes several with a key held down, write "Ctrl-click %s"`, field, c.shown[at], value, value)
	}
	c.shown = append(c.shown, value)
	return nil
}
