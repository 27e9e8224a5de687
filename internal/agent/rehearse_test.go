package agent_test

import (
	"testing"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/harness/pagetest"
)

func TestRehearsal(t *testing.T) {
	for name, c := range map[string]struct {
		site, task, stopsBefore string
		inputs                  int
	}{
		"submit button":    {orderForm, "Type Tea into Item. Click Order. Click Order.", `click button "Order"`, 1},
		"deletion":         {`<button onclick="remove()">Delete page</button>`, "Click Delete page", `click button "Delete page"`, 0},
		"unforeseen write": {`<button onclick="save('star')">Star</button>`, "Click Star", `click button "Star"`, 1},
	} {
		t.Run(name, func(t *testing.T) {
			pagetest.Test(t, c.site, func(t *testing.T, s *pagetest.Session) {
				s.Options.Rehearse = true
				r := s.Run(c.task).Want("", "")
				if r.StoppedBefore != c.stopsBefore || len(r.Inputs) != c.inputs {
					t.Errorf("sent %q and stopped before %q; want %d inputs and %q", r.Inputs, r.StoppedBefore, c.inputs, c.stopsBefore)
				}
				if len(s.Plans)+len(r.Of(journal.Checkpoint)) > 0 {
					t.Error("a rehearsal left a plan or a checkpoint")
				}
			})
		})
	}
}
