// Package chromiumtest gives tests a browser, and one rule for what a machine lacks.
package chromiumtest

import (
	"os"
	"os/exec"
	"testing"

	"github.com/errand/errand/internal/browser/chromium"
)

// Path returns the browser for tests: ERRAND_BROWSER, or else the one that errand would choose.
// Without a browser it calls Skip.
func Path(t testing.TB) string {
	t.Helper()
	if chosen := os.Getenv("ERRAND_BROWSER"); chosen != "" {
		path, err := exec.LookPath(chosen)
		if err != nil {
			t.Fatalf("ERRAND_BROWSER does not name a program (%v); correct it or unset it", err)
		}
		return path
	}
	path, err := chromium.Find(false)
	if err != nil {
		Skip(t, err.Error())
	}
	return path
}

// Skip skips a test that needs something this machine lacks. When CI is set it fails the test
// instead, so that a green build means that everything ran.
func Skip(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("CI is set, so this test may not be skipped: %s", reason)
	}
	t.Skip(reason)
}
