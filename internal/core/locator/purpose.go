package locator

import (
	"slices"

	"github.com/errand/errand/internal/core/page"
)

// Purpose is what an element is wanted for, which tells apart those of one name.
type Purpose int

// The purposes of a search.
const (
	Click  Purpose = iota
	Write          // to type in
	Set            // to give a value of any sort
	Toggle         // to check or uncheck
	Pick           // an option
	Look           // to read, hover over or scroll to
	Place          // to hold or stand beside another
)

// suits weighs an element for a purpose, from 0 for useless to 1.
func (purpose Purpose) suits(e *page.Element) float64 {
	control, line := e.Is(page.Control), EditorOf(e) != nil
	switch purpose {
	case Write:
		return first(when(e.Is(page.Editable), 1), when(line && e.Has("paragraph", "heading", "text"), 0.8), when(groupsFields(e), 0.9))
	case Set:
		return first(
			when(isReplaced(e), 0.8),
			when(isField(e), 1), when(groupsFields(e), 0.95), when(e.Is(page.HasPopup), 0.97), when(e.Is(page.Checkable) && control, 0.93),
			when(line && e.Role == "paragraph", 0.8), when(control && e.Has("button", "generic", "menu") && !Column.is(e) && !isInNavigation(e), 0.8),
		)
	case Toggle:
		return when(e.Is(page.Checkable), 1)
	case Pick:
		return first(when(isOption(e) || e.Role == "radio", 1), when(control && !isField(e), 0.93), when(e.Shown() != "" && (PopupOf(e) != nil || e.Fresh() || e.Closest(isControl) != nil), 0.88))
	case Look, Place:
		return first(when(e.Role == "heading" || control, 1), 0.99)
	}
	return first(
		when(isReplaced(e), 0.8),
		// A row's checkbox is often named after the row, and is not it.
		when(control && isTickable(e) && e.Shown() == "", 0.94), when(control, 1), when(e.Closest(isControl) != nil && !line, 0.96), when(line, 0.9),
		when(e.Role == "heading", 0.62), when(e.Shown() != "" || e.Has("image", "canvas", "row"), 0.7),
	)
}

// groupsFields reports whether the element is one field in several parts: a radio group, the boxes of a code.
func groupsFields(e *page.Element) bool {
	return e.Has("group", "radiogroup") && slices.ContainsFunc(e.Within(), func(part *page.Element) bool {
		return part.Is(page.Editable|page.Checkable) || part.Role == "spinbutton"
	})
}

func isInNavigation(e *page.Element) bool {
	return e.Closest(func(around *page.Element) bool { return around.Role == "navigation" }) != nil
}
