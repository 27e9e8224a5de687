package playwright

import (
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/run"
)

func TestACheckThatCannotBeWrittenFailsTheTest(t *testing.T) {
	lines := expectation(run.Action{Verb: run.Assert, Claim: &run.Claim{Bound: "less than", Value: "50"}})
	if len(lines) != 1 || !strings.HasPrefix(lines[0], "await Promise.reject(") || !strings.Contains(lines[0], "less than 50") {
		t.Errorf("got %q", lines)
	}
}
