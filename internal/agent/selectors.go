package agent

import (
	"context"
	"errors"
	"slices"

	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/lang/grammar"
)

func (s *runState) Match(ctx context.Context, selectors []page.Selector) error {
	isNew := func(selector page.Selector) bool { _, known := s.page.Matches[selector]; return !known }
	if s.closed || len(selectors) == len(s.page.Matches) && !slices.ContainsFunc(selectors, isNew) {
		return nil
	}
	s.window.Match(selectors)
	return s.look(ctx, s.window.Snapshot)
}

// isAboutSelector reports whether a selector has matched no element or several. A model sees no markup, so it could only guess which was meant.
func isAboutSelector(err error) bool {
	words := ""
	if missing, ok := errors.AsType[*locator.Missing](err); ok {
		words = missing.Words
	} else if ambiguous, ok := errors.AsType[*locator.Ambiguous](err); ok {
		words = ambiguous.Words
	}
	return slices.ContainsFunc(grammar.Target(words).Markups(), func(m locator.Markup) bool { return !m.Bare })
}
