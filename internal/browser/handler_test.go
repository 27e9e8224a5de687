package browser

import (
	"testing"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
)

func TestEveryVerbHasAHandler(t *testing.T) {
	for _, verb := range step.Verbs(step.NoInput | step.Compound | step.JournalOnly) {
		if m := (&PreparedAction{action: journal.Action{Verb: verb}}); m.handler() == nil {
			t.Errorf("the browser cannot %s; add it to PreparedAction.handler", verb)
		}
	}
}
