package rules

import (
	"context"
	"fmt"

	"github.com/errand/errand/internal/lang/grammar"
)

// paste types what the page last copied. A plain "it" is what a step has read, if that came later.
func (h *stepExecutor) paste(ctx context.Context, c grammar.Command) error {
	text := h.reading
	if copied := h.Page().Copied; copied != nil && (copied != h.copiedBeforeReading || c.Phrase != "") {
		text = *copied
	}
	if text == "" {
		return fmt.Errorf(`%q has nothing to paste, as no step has copied any text; click the page's copy button first, or write the text in quotes`, h.clause)
	}
	return h.set(ctx, grammar.Command{Intent: grammar.Type, Target: c.Target, Value: text, Quoted: true})
}
