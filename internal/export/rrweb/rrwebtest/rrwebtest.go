// Package rrwebtest applies the rule for what a machine lacks to rrweb.
package rrwebtest

import (
	"testing"

	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
	"github.com/errand/errand/internal/export/rrweb"
)

// Need skips the test if rrweb is neither embedded nor in the user's cache.
func Need(t testing.TB) {
	t.Helper()
	if _, err := rrweb.Load(); err != nil {
		chromiumtest.Skip(t, `rrweb is not installed; run "make rrweb"`)
	}
}
