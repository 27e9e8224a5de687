package page

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/errand/errand/internal/core/english"
)

// FindLabels gives fields the nearby text that a person would take for their name.
func (s *Snapshot) FindLabels() {
	var columns columns
	for _, e := range s.Elements {
		if e.Role == "columnheader" {
			columns = append(columns, e)
		}
		if e.markSpinner(); !e.wantsLabel() {
			continue
		}
		if heading := columns.over(e); heading != "" {
			e.Label = heading
		} else if label := e.partsLabel(); label != nil {
			e.Label = labelText(label)
		} else if prefix := e.prefix(); prefix != nil {
			e.Label = prefix.Label
		} else if e.Type == "rich" && e.parent != nil && e.parent.Role == "iframe" {
			e.Label = e.parent.Name
		}
	}
}

func labelText(label *Element) string { return strings.TrimRight(label.Shown(), " :*\u00a0") }

// prefix returns the list that makes one field with an unnamed box after it, as a dialling code does with a number.
func (e *Element) prefix() *Element {
	if !e.Is(Editable) || e.Name != "" || len(e.Aliases) > 0 || e.index == 0 {
		return nil
	}
	list := e.snapshot.Elements[e.index-1].Closest(func(around *Element) bool { return around.parent == e.parent })
	if list == nil || list.Role != "combobox" || list.Is(Editable) || !list.Box.Level(e.Box) || list.Box.Gap(e.Box) > 24 {
		return nil
	}
	return list
}

// columns holds the column headings seen so far.
type columns []*Element

// over returns the heading of the column that a field is in, if it has one.
func (c columns) over(field *Element) string {
	table := field.Closest(func(around *Element) bool { return around.Has("table", "grid") })
	x, _ := field.Box.Center()
	for _, heading := range slices.Backward(c) {
		if table == nil || !table.Contains(heading) || heading.Contains(field) {
			break
		}
		if heading.Box.X <= x && x < heading.Box.Right() && !heading.Is(VisuallyHidden) && (field.Is(Editable|Checkable) || field.Has("combobox", "spinbutton")) {
			return heading.Content()
		}
	}
	return ""
}

func (e *Element) wantsLabel() bool {
	if !e.Is(Control) {
		return false
	}
	if e.Is(Checkable) {
		return e.Name == ""
	}
	// A name that is only a placeholder or the chosen value does not say what the field is for.
	field := e.Is(Editable|HasPopup) || e.Has("slider", "spinbutton", "listbox") || e.IsPicker() || e.Type == "file" || e.Role == "generic" && e.Box.Height < 60 && len(e.Within()) < 8
	return field && (e.Is(Editable) || e.Role == "combobox" || !e.inToolbar())
}

func (e *Element) inToolbar() bool {
	return e.Closest(func(around *Element) bool {
		return around.Role == "toolbar" || strings.Contains(around.Hints, "toolbar")
	}) != nil
}

// NearbyLabel returns the text that is placed as the element's label, or nil. It looks before a field, and after a checkbox first.
func (e *Element) NearbyLabel() *Element {
	if e.Is(Checkable) {
		if after := e.neighbour(+1); after != nil && after.Box.Level(e.Box) && after.Box.Gap(e.Box) < 40 {
			return after
		}
	}
	short := func(text *Element) bool { return utf8.RuneCountInString(text.Shown()) <= 80 }
	above := func(text *Element) bool { return text.isAbove(e.Box) && text.Level != 1 && !e.Is(Checkable) }
	// An editor's toolbar stands between it and its label.
	if e.Is(Multiline) && e.index > 0 && e.snapshot.Elements[e.index-1].inToolbar() && !e.inToolbar() {
		toolbar := e.snapshot.Elements[e.index-1].Closest(func(around *Element) bool { return around.parent == nil || !around.parent.inToolbar() })
		return toolbar.NearbyLabel()
	}
	before := e.neighbour(-1)
	if before != nil && short(before) && (above(before) || before.Box.Level(e.Box) && (before.Box.Gap(e.Box) < 320 || e.Is(Checkable))) {
		return before
	}
	// In a grid, a row of labels may come before the row of their fields.
	for _, text := range slices.Backward(e.snapshot.Elements[max(e.index-24, 0):e.index]) {
		if e.Is(Editable|HasPopup) && e.Name == "" && text.Has("text", "cell", "columnheader") && text.Shown() != "" && short(text) && above(text) &&
			e.Box.X < text.Box.Right() && !text.endsAnotherField(e) {
			return text
		}
	}
	return nil
}

// neighbour returns the next text in one direction, unless another control comes first.
func (e *Element) neighbour(direction int) *Element {
	elements, from := e.snapshot.Elements, e.index-1
	if direction > 0 {
		from = e.end
	}
	for i, passed := from, 0; i >= 0 && i < len(elements) && passed < 8; i, passed = i+direction, passed+1 {
		other := elements[i]
		switch {
		case other.IsEmptyCell():
			passed--
		case other.Contains(e) || other.Is(VisuallyHidden) || other.parent != nil && other.parent.Role == "text":
		case other.Closest(func(c *Element) bool { return c.Is(Control) && !c.Contains(e) }) != nil:
			return nil
		case other.endsAnotherField(e):
			return nil
		case slices.ContainsFunc([]rune(other.Shown()), english.IsWordy):
			return other
		}
	}
	return nil
}

// endsAnotherField reports whether a text is the value or the help line under a field, in a group that this one is no part of.
func (e *Element) endsAnotherField(field *Element) bool {
	group := e.parent
	return group != nil && !group.Contains(field) && e.Precedes(field) && e.Box.Bottom() <= field.Box.Y+4 &&
		slices.ContainsFunc(group.Until(e), func(other *Element) bool { return other.Is(Editable|HasPopup) && other.Box.Bottom() <= e.Box.Y+4 })
}
