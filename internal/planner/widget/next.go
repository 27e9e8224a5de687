package widget

import (
	"context"

	"github.com/errand/errand/internal/core/page"
)

type nextKey struct{}

// WithNext says whether the step after this one works in some part of the current page.
// A widget leaves its suggestions, its Enter or its confirming button to such a step. With nil, it finishes by itself.
func WithNext(ctx context.Context, uses func(part *page.Element) bool) context.Context {
	return context.WithValue(ctx, nextKey{}, uses)
}

// Steers reports whether a key is one with which a step works in an open widget.
func Steers(key string) bool {
	return key == "Enter" || key == "Escape" || key == "ArrowDown" || key == "ArrowUp"
}

func nextUses(ctx context.Context, part *page.Element) bool {
	uses, _ := ctx.Value(nextKey{}).(func(*page.Element) bool)
	return uses != nil && uses(part)
}
