package rules

import (
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/lang/grammar"
)

// A word after a record's name may be a remark, or the end of another record's name: "Server down again".

func (h *stepExecutor) checkRemark(a aim) error {
	name := a.found.Reading.Name
	if name == "" || a.found.Reading.Quoted || !locator.IsInList(a.found.Element) || locator.IsAction(a.found.Element) {
		return nil
	}
	remark, courtesy := grammar.RemarkAfter(h.clause, name)
	longer := name + " " + remark
	if remark == "" || english.Mentions(a.record.Content(), longer) {
		return nil
	}
	var where string
	if slices.ContainsFunc(a.record.Snapshot().Elements, func(e *page.Element) bool { return english.Mentions(e.Shown(), longer) && locator.IsInList(e) }) {
		where = "which the page has too"
	} else if list := listOf(a.record); list != nil && !courtesy && h.restOf(list, grammar.Claim{}) != "" {
		where = "which may be on another page of the list"
	} else {
		return nil
	}
	return fmt.Errorf("found %q, but the step could also mean %q, %s; put the name that you mean in quotes", name, longer, where)
}
