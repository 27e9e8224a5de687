package rules

import (
	"slices"

	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/records"
	"github.com/errand/errand/internal/lang/grammar"
)

// The last look before an action in a record. Words may find a record and yet mean another, however the action's control was come by.

// aim is an action's element, with some words of the step that found its record.
type aim struct {
	target, record *page.Element
	words          string
	found          locator.Match
	// verbal says that a verb is done to the record, where other words only say where to click.
	verbal bool
}

// checkMeant fails if the clause's words found an element's record, but may well mean another.
func (h *stepExecutor) checkMeant(target *page.Element) error {
	c, record := h.command, locator.RecordOf(target)
	verbal := c.Intent == grammar.Do && !isEditing(c.Phrase) || c.Intent == grammar.Rename || c.Intent == grammar.Set
	if verbal && c.Intent == grammar.Do && c.Object.Empty() {
		if err := h.checkImplied(target, c); err != nil {
			return err
		}
	}
	if record == nil && verbal {
		return h.checkOwnPage(target, c.Object)
	} else if record == nil {
		return nil
	}
	named := slices.Concat(recordsNamed(c), recordsNamed(grammar.Command{Target: c.Target}))
	if c.Object.Empty() && slices.Contains([]grammar.Intent{grammar.Open, grammar.Click, grammar.Pick, grammar.Check, grammar.Uncheck}, c.Intent) {
		named = append(named, c.Target)
	}
	for _, d := range named {
		found, ok := h.within(record, d)
		if !ok {
			continue
		}
		for _, check := range []func(aim) error{h.checkOwner, h.checkRemark, h.checkOrdinal} {
			if err := check(aim{target, record, d.Words, found, verbal}); err != nil {
				return err
			}
		}
	}
	return nil
}

// within returns what words find of a record.
func (h *stepExecutor) within(record *page.Element, d locator.Query) (locator.Match, bool) {
	for _, found := range h.finder(record.Snapshot()).All(d, locator.Place) {
		if record.Contains(found.Element) {
			return found, true
		}
	}
	return locator.Match{}, false
}

// listOf returns the list that has an element in one of its records, or nil.
func listOf(e *page.Element) *records.List {
	for _, list := range records.Lists(e.Snapshot()) {
		if list.Has(e) {
			return list
		}
	}
	return nil
}
