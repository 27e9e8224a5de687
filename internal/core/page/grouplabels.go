package page

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/errand/errand/internal/core/lexicon"
)

// A field of several parts has a toolbar, chips or buttons between itself and its label.
// The label is that of the smallest part of the page which holds all of these and no other field.

// groupLabel returns the text that leads or comes before the field's group, or nil.
func (e *Element) groupLabel() *Element {
	// beside is a text to the left of the field, which is its value if the group has a label of its own.
	var beside *Element
	for group := e.parent; group != nil && group.holdsOnly(e); group = group.parent {
		lead := group.lead(e)
		switch {
		case lead != nil && lead.Box.Bottom() <= e.Box.Y+4 && lead.Box.Right() > group.Box.X && (e.Role != "spinbutton" || lead.Box.Gap(e.Box) < 60):
			if beside == nil || lead.Role != "heading" {
				return lead
			}
		case lead != nil && (beside == nil || lead.Box.Level(e.Box)):
			beside = lead
		}
		before := group.neighbour(-1)
		if beside != nil || !before.mayLabel() {
			continue
		}
		if before.isAbove(group.Box) || before.Box.Level(group.Box) && before.Box.Gap(group.Box) < 320 {
			return before
		}
	}
	return beside
}

// lead returns the text with which a group begins. One that lies deeper is a chip, or belongs to the editor.
func (e *Element) lead(field *Element) *Element {
	for _, part := range e.Until(field) {
		if part.Is(VisuallyHidden) || len(part.Within()) > 0 && part.Shown() == "" && field.Role == "spinbutton" {
			continue
		}
		chip := field.IsTagBox() && part.Box.Level(field.Box) && part.Box.X >= e.Box.X+2
		if part.mayLabel() && !chip {
			return part
		}
		break
	}
	return nil
}

func (e *Element) mayLabel() bool {
	return e != nil && e.Has("text", "heading", "cell", "rowheader") && e.Level != 1 && !e.Is(Control) && utf8.RuneCountInString(e.Shown()) <= 80 &&
		strings.ContainsFunc(e.Shown(), unicode.IsLetter) && !strings.HasSuffix(e.Shown(), ".")
}

func (e *Element) isAbove(box Box) bool {
	return e.Box.Bottom() <= box.Y+4 && e.Box.X < box.Right() && box.X < e.Box.Right()+40 && e.Box.Gap(box) < 28
}

// holdsOnly reports whether a group has no field but this one, apart from what its toolbar has.
func (e *Element) holdsOnly(field *Element) bool {
	const largest = 200
	return len(e.Within())-len(field.Within()) < largest && !slices.ContainsFunc(e.Within(), func(other *Element) bool {
		isField := other.Is(Editable) || other.Has("combobox", "checkbox", "radio", "slider", "spinbutton") || other.IsPicker()
		return isField && !field.Contains(other) && !other.Contains(field) && !other.Is(VisuallyHidden) && !other.inToolbar()
	})
}

// partsLabel is NearbyLabel for any field, whether or not it has several parts.
func (e *Element) partsLabel() *Element {
	// A drawn dropdown may keep its focus in a speck of a field, behind what it shows.
	if e.Is(VisuallyHidden) && e.Is(HasPopup) && e.Is(Editable) && e.Box.Width <= 2 {
		return e.groupLabel()
	}
	if e.IsPicker() || e.IsTagBox() {
		// A heading over "Change photo" is that of a section, and no name for the button.
		if label := cmp.Or(e.groupLabel(), e.lineLabel(), e.NearbyLabel()); label != nil && (label.Role != "heading" || e.Is(Editable|HasPopup) || e.Role == "generic") {
			return label
		}
		return nil
	}
	if e.Has("spinbutton", "textbox") && e.Box.Width < 200 {
		if less, _ := e.Steppers(); less != nil && less.Precedes(e) {
			return cmp.Or(e.groupLabel(), less.NearbyLabel())
		}
	}
	label := e.NearbyLabel()
	switch {
	case label != nil && e.Name != "" && label.Box.Overlaps(e.Box) && lexicon.IsPlaceholder(label.Shown()):
		return nil
	case label.mayLabel():
	case e.Role == "slider":
		return cmp.Or(e.groupLabel(), e.lineLabel(), label)
	case e.Type == "rich" || e.Is(Multiline):
		return cmp.Or(e.groupLabel(), label)
	}
	return label
}

// lineLabel looks past a field's chips or its readout, for a text on the line above. A slider's handle may be anywhere under that.
func (e *Element) lineLabel() *Element {
	for _, other := range slices.Backward(e.snapshot.Elements[max(e.index-24, 0):e.index]) {
		switch {
		case other.Contains(e) || other.Is(VisuallyHidden):
		case other.Is(Editable|Checkable|HasPopup) || other.Role == "slider" || other.Box.Bottom() < e.Box.Y-36:
			return nil
		case other.mayLabel() && other.Box.X < e.Box.Right() && (e.Role == "slider" || e.IsTagBox() && !other.Box.Level(e.Box)):
			return other
		}
	}
	return nil
}
