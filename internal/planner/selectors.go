package planner

import (
	"context"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
)

// MatchSelectors comes before the locator is asked for a description that has these in it. It fails for one that is not valid.
func MatchSelectors(ctx context.Context, executor Executor, markups []locator.Markup) error {
	var selectors []page.Selector
	for _, m := range markups {
		if !slices.Contains(selectors, m.Selector) {
			selectors = append(selectors, m.Selector)
		}
	}
	if err := executor.Match(ctx, selectors); err != nil {
		return err
	}
	for _, m := range markups {
		if executor.Page().Matches[m.Selector].Invalid && !m.Bare {
			return fmt.Errorf("the browser cannot read `%s` as a selector; correct it, and put it in backquotes if it has a space or a comma", m.Text)
		}
	}
	return nil
}
