package rules

import (
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/lang/grammar"
)

// A task may end in a form that it has opened itself, and has not saved.

// draft is what has been done to a form since anything was last saved or given up.
type draft struct {
	// field is the latest that was given a value, and isEdit says that a step asked to edit a record.
	field  *page.Element
	isEdit bool
}

// followDraft notes what the latest action did to a form.
func (h *stepExecutor) followDraft() {
	last := h.Last()
	if last.Wrote || settlesForm(last) {
		h.draft = draft{}
	} else if field := last.Field(); field != nil && last.Passed {
		h.draft.field = field
	}
}

// finishDraft has a last "change its priority" saved, as that asks for the record to change. Any other last value is said to be unsaved.
func (h *stepExecutor) finishDraft(done grammar.Command) {
	if done.Intent == grammar.Do && isEditing(done.Phrase) {
		h.draft = draft{isEdit: true}
	}
	field := h.Page().Refind(h.draft.field)
	if field == nil || !h.final() || h.pendingChange != nil || formOf(field) == nil {
		return
	}
	if h.draft.isEdit && h.isOfRecord(done) && !done.Unsaved && !locator.IsInList(field) {
		h.pendingChange = &change{field, formOf(field), h.Last().Number}
	} else if h.innermost() == nil {
		h.Record(journal.Event{Kind: journal.Noted, Text: fmt.Sprintf(`the form with %s is left unsaved; to keep its values, add a step such as "Save"`, field)})
		h.draft = draft{}
	}
}

// isOfRecord reports whether a command sets a value of a record, and not just a field.
func (h *stepExecutor) isOfRecord(c grammar.Command) bool {
	if c.Intent != grammar.Set {
		return false
	}
	found, err := h.field(h.Page(), c)
	return err == nil && (english.Read(c.Target.Words).StartsWith("its|his|her|their") || slices.ContainsFunc(found.Reading.Relations, func(by locator.Relation) bool {
		return h.record != "" && english.Mentions(by.Of.Words, h.record)
	}))
}
