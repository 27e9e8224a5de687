package agent

import (
	"context"
	"slices"

	"github.com/errand/errand/internal/core/page"
)

func (s *runState) Match(ctx context.Context, selectors []page.Selector) error {
	isNew := func(selector page.Selector) bool { _, known := s.page.Matches[selector]; return !known }
	if s.closed || len(selectors) == len(s.page.Matches) && !slices.ContainsFunc(selectors, isNew) {
		return nil
	}
	s.window.Match(selectors)
	return s.look(ctx, s.window.Snapshot)
}
