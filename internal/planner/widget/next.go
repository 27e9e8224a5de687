package widget

import (
	"context"

	"github.com/errand/errand/internal/core/page"
)

type nextKey struct{}

// WithNext says whether the step after this one works in some part of the current page.
// A widget leaves its suggestions, its Enter or its confirming button to such a step.
func WithNext(ctx context.Context, uses func(part *page.Element) bool) context.Context {
	return context.WithValue(ctx, nextKey{}, uses)
}

func nextUses(ctx context.Context, part *page.Element) bool {
	uses, known := ctx.Value(nextKey{}).(func(*page.Element) bool)
	return known && uses(part)
}
