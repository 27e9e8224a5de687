package mcp

import (
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/journal"
)

func TestAResultSaysHowFarALoopGot(t *testing.T) {
	items := []journal.ItemResult{{Name: "INV-1", Status: journal.Succeeded}, {Name: "INV-2", Status: journal.Failed}, {Name: "INV-3", Status: journal.Skipped}}
	got := tell(journal.Result{Status: journal.Failed, Steps: []journal.Step{
		{Text: "For each row:", Status: journal.Failed, Items: items}, {Text: "Click Pay", Status: journal.Failed, Depth: 1},
	}})
	if want := "loop of step 1: 3 items: 1 done, 1 failed (\"INV-2\"), 1 skipped\n  step 2 failed: Click Pay"; !strings.Contains(got, want) {
		t.Errorf("want %q in\n%s", want, got)
	}
}
