package playwright

import (
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
)

func TestACheckThatCannotBeWrittenFailsTheTest(t *testing.T) {
	lines := expectation(journal.Action{Verb: step.Assert, Claim: &journal.Claim{Bound: "less than", Value: "50"}})
	if len(lines) != 1 || !strings.HasPrefix(lines[0], "await Promise.reject(") || !strings.Contains(lines[0], "less than 50") {
		t.Errorf("got %q", lines)
	}
}
