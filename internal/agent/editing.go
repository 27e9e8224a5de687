package agent

import (
	"slices"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/planner"
)

// stillEditing returns the fields that hold typed text which has not been saved, once an action is done.
func stillEditing(earlier []*page.Element, d planner.ActionResult) []*page.Element {
	switch {
	case d.Confirmed && (d.Before.Document != d.After.Document || d.Wrote && !d.Verb.Types()):
		return nil
	case d.Before.Document != d.After.Document:
		// The form has come back with the text in it.
		return d.After.All(func(e *page.Element) bool {
			return e.Is(page.Editable) && e.Value != "" && slices.ContainsFunc(earlier, func(old *page.Element) bool {
				sent := d.Before.Refind(old)
				return sent != nil && sent.Value == e.Value
			})
		})
	case !d.Verb.Types():
		return earlier
	}
	field := d.After.Refind(d.On)
	if field == nil {
		field = d.After.Focused()
	}
	field = field.Closest(func(e *page.Element) bool { return e.Is(page.Editable) })
	if field == nil {
		return earlier
	}
	others := slices.DeleteFunc(slices.Clone(earlier), func(e *page.Element) bool { return e.Number == field.Number })
	// A document that saves itself is the page, and the run answers for that save before it ends.
	if autosaves := d.Wrote && field.Role != "combobox" || d.HasPendingTimers && field.Type == "rich"; autosaves && planner.OwningForm(field) == nil {
		return others
	}
	return append(others, field)
}
