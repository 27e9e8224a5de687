package rules

import (
	"slices"

	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
)

// wasNoticed reports whether a claim asks for words that a toast showed during the last action, and that were gone by its end.
// The browser's own complaint about a form is such a toast.
func (h *stepExecutor) wasNoticed(claim grammar.Claim) bool {
	onPage := claim.Test == step.Shown || claim.Test == step.Contains && (claim.Target.Empty() || claim.Target.Is(locator.Message))
	return onPage && !claim.Not && slices.ContainsFunc(append([]string{h.Last().Invalid}, h.Last().Notices...), func(text string) bool { return says(text, claim.Value) })
}
