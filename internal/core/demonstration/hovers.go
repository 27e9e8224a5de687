package demonstration

import (
	"cmp"
	"slices"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// addHovers puts in the hover that a click needed: on what opens a menu, or on a row that shows its buttons only under the pointer.
func addHovers(actions []Action) (all []Action) {
	for i, a := range actions {
		var previous Action
		if i > 0 {
			previous = actions[i-1]
		}
		if opener := a.hovered(previous); opener != nil {
			all = append(all, a.prelude(step.Hover, opener))
		}
		all = append(all, a)
	}
	return all
}

// hovered returns what the pointer must have been on for the target to be where it was, or nil.
func (a Action) hovered(previous Action) *page.Element {
	const near = 40
	without := a.lastWithoutTarget()
	if without == nil || previous.Verb.Is(step.Keyboard) && without == previous.Before {
		return nil
	}
	shown := a.Target
	for shown.Up() != nil && without.Element(shown.Up().Number) == nil {
		shown = shown.Up()
	}
	popup := a.Target.Closest(func(e *page.Element) bool {
		return isPopup(e) && (shown.Contains(e) || without.Element(a.Target.Number) != nil)
	})
	shown = cmp.Or(popup, shown)
	// What the last action was near, that action may have been slow to open.
	if last := a.Before.Refind(previous.Target); last != nil && last.Box.Gap(shown.Box) < near || shown.Is(page.Modal) || shown.Has("dialog", "alertdialog") {
		return nil
	}
	row := shown.Up().Closest(func(e *page.Element) bool { return e.Has("row", "listitem") })
	for _, e := range slices.Backward(a.Passed) {
		beside := popup != nil && e.Box.Gap(popup.Box) < near || row != nil && row.Contains(e) && without != previous.Before
		wasThere := e.Is(page.Control) && without.Element(e.Number) != nil || e.Shown() != "" && without.Showing(e.Shown()) != nil
		if beside && (wasThere || editorOf(e) != nil) && !shown.Contains(e) && !e.Contains(shown) && e.Type != "rich" {
			return e
		}
	}
	return nil
}

// lastWithoutTarget returns the latest sight of the page in which the target was missing, or was a handle beside another line.
func (a Action) lastWithoutTarget() *page.Snapshot {
	for _, s := range slices.Backward(a.earlier) {
		if a.Target == nil || s.Document != a.Before.Document {
			break
		}
		handle := a.Target.Closest(func(e *page.Element) bool { return isPopup(e) && e.Box.Height < 2*a.Target.Box.Height })
		if old := s.Element(a.Target.Number); old == nil || handle != nil && !old.Box.Level(a.Target.Box) {
			return s
		}
	}
	return nil
}
