package widget

import (
	"cmp"
	"context"
)

type meaningsKey struct{}

// WithMeanings says which date or number some values stand for, as a table's column can tell where a value alone cannot.
// Each is written as 2031-10-15 or 1234.5. Only a field that takes a date or a number gets it in place of the value.
func WithMeanings(ctx context.Context, byValue map[string]string) context.Context {
	return context.WithValue(ctx, meaningsKey{}, byValue)
}

// meaningOf returns a value's meaning, or "".
func meaningOf(ctx context.Context, value string) string {
	meanings, _ := ctx.Value(meaningsKey{}).(map[string]string)
	return meanings[value]
}

// meant returns a value's meaning, or the value if it has none.
func meant(ctx context.Context, value string) string { return cmp.Or(meaningOf(ctx, value), value) }
