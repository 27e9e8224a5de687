package rules

import (
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/records"
	"github.com/errand/errand/internal/lang/grammar"
)

// "The last ticket" is the list's last, which one of its pages need not have.

func (h *stepExecutor) checkOrdinal(a aim) error {
	r := a.found.Reading
	isRecord := slices.Contains([]locator.Kind{"", locator.Thing, locator.Result, locator.Row}, r.Kind) && !locator.IsAction(a.found.Element)
	if r.Ordinal == 0 || !isRecord || english.Read(a.words).Has("row") || english.Read(h.clause).Has("on this page|on the page|on the current page") {
		return nil
	}
	list := listOf(a.record)
	if list == nil {
		return nil
	}
	if rest := h.pagesBeyond(list, r.Ordinal < 0); rest != "" {
		return fmt.Errorf(`looked for %q, but %s; name the record, or add "on this page"`, a.words, rest)
	}
	return nil
}

// pagesBeyond says how a list goes on before this page or after it, or returns "".
func (h *stepExecutor) pagesBeyond(list *records.List, after bool) string {
	pager, rest := list.Pager(""), h.restOf(list, grammar.Claim{})
	hasEarlier := pager.Back != nil && !pager.IsFirst || pager.Page > 1
	switch {
	case rest == "" || hasEarlier != after:
		return rest
	case after && (pager.More != nil || pager.Next != nil && !pager.IsLast || pager.Page < pager.Pages):
		return "the list has later pages"
	}
	return ""
}
