package rules

import (
	"context"
	"slices"

	"github.com/errand/errand/internal/core/locator"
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
	if markups == nil && h.selectors != nil && h.isOnList() {
		return nil
	}
	if err := planner.MatchSelectors(ctx, h, markups); err != nil {
		return planner.FatalError{Err: err}
	}
	return nil
}
