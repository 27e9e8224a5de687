package rules

import (
	"context"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

// matchSelectors has the browser match the selectors of a clause, so that the locator finds them in each snapshot.
func (h *stepExecutor) matchSelectors(ctx context.Context, readings []grammar.Parsed) error {
	var markups []locator.Markup
	for _, r := range readings {
		for _, c := range append(slices.Concat(r.Fields...), r.Command) {
			c = h.expand(c)
			markups = slices.Concat(markups, c.Target.Markups(), c.Destination.Markups())
			for _, claim := range c.Claims {
				markups = append(markups, claim.Target.Markups()...)
			}
		}
	}
	var selectors []page.Selector
	for _, m := range markups {
		if !slices.Contains(selectors, m.Selector) {
			selectors = append(selectors, m.Selector)
		}
	}
	if err := h.Match(ctx, selectors); err != nil {
		return err
	}
	for _, m := range markups {
		if h.Page().Matches[m.Selector].Invalid && !m.Bare {
			return planner.FatalError{Err: fmt.Errorf("the browser cannot read `%s` as a selector; correct it, and put it in backquotes if it has a space or a comma", m.Text)}
		}
	}
	return nil
}
