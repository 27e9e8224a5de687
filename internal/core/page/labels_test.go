package page

import "testing"

func TestAHelpLineIsNotTheNextFieldsLabel(t *testing.T) {
	field := func(number, parent int, y float64) Element {
		return Element{Number: number, Parent: parent, Role: "textbox", State: Control | Editable, Box: Box{Y: y, Width: 200, Height: 30}}
	}
	// The line is in the same place each time; only the group that it is in differs.
	for group, want := range map[int]string{1: "", 4: "Never shared"} {
		line := Element{Number: 3, Parent: group, Role: "text", Name: "Never shared", Box: Box{Y: 34, Width: 200, Height: 16}}
		elements := []Element{{Number: 1, Role: "group"}, field(2, 1, 0), line, {Number: 4, Role: "group"}, field(5, 4, 56)}
		if group == 4 {
			elements[2], elements[3] = elements[3], elements[2]
		}
		s := snapshotOf(elements...)
		if s.FindLabels(); s.Element(5).Label != want {
			t.Errorf("with the line in group %d the second field is labelled %q; want %q", group, s.Element(5).Label, want)
		}
	}
}
