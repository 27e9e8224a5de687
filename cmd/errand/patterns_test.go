package main

import (
	"testing"

	"github.com/errand/errand/internal/platform/lazy"
)

// This test is here because the command links every package that declares a pattern.
func TestEveryPatternCompiles(t *testing.T) {
	if count, err := lazy.Check(); count == 0 || err != nil {
		t.Errorf("of %d patterns: %v", count, err)
	}
}
