package rules

import (
	"cmp"
	"fmt"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/lang/grammar"
)

// When not finding something does not show that it is absent.

// doubtAbsence says why a denial may be false although nothing on the page refutes it, or returns nil.
func (h *stepExecutor) doubtAbsence(s *page.Snapshot, claim grammar.Claim) error {
	// Words that the page had before the last action are a text of its own, and no description.
	if before := h.Last().Before; claim.General && (before == nil || showing(before.Elements, claim.Value) == nil) {
		return fmt.Errorf("a page can have %s without showing those words, so errand cannot tell that there are none; put the words that must be absent in quotes", cmp.Or(claim.Value, claim.Target.Words))
	}
	return nil
}
