package rules

import (
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner/widget"
)

// nextUses reports whether the next clause works in a part of a widget, by a key or by naming something in it.
func (h *stepExecutor) nextUses(part *page.Element) bool {
	return slices.ContainsFunc(h.next, func(r grammar.Parsed) bool {
		switch {
		case r.Intent == grammar.Press && widget.Steers(r.Value), r.Intent == grammar.Dismiss || r.Intent == grammar.Accept && !part.Is(page.Editable):
			return true
		case isCheck(r.Command) || r.Target.Empty() || part.Is(page.Editable):
			return false
		}
		found, _ := h.finder(h.Page()).Find(r.Target, locator.Click)
		return found.Element != nil && part.Contains(found.Element) && (found.Score >= locator.Sure || english.Mentions(r.Text, found.Shown()))
	})
}
