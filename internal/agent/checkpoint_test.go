package agent_test

import (
	"slices"
	"testing"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/harness/pagetest"
)

func TestResume(t *testing.T) {
	pagetest.Test(t, orderForm, func(t *testing.T, s *pagetest.Session) {
		const task = "Type Tea into Item. Click Order. Type Milk into Item. Click Order."
		var done []int
		for _, e := range s.Run(task).Want(`{"item":"Tea"} {"item":"Milk"}`, "").Of(journal.Checkpoint) {
			done = append(done, e.Done)
		}
		// Loading the page again would lose what steps 1 and 3 have typed.
		if !slices.Equal(done, []int{2, 4}) {
			t.Errorf("the checkpoints are after steps %v; want 2 and 4", done)
		}
		s.Options.Done = 2
		s.Run(task).Want(`{"item":"Milk"}`, "")
	})
}
