package page

import (
	"slices"
	"testing"
)

func TestTextsAreWhatAScreenshotShows(t *testing.T) {
	box := Box{X: 1, Y: 2, Width: 30, Height: 10}
	s := &Snapshot{Viewport: Box{Y: 100, Width: 200, Height: 200}, Elements: []*Element{
		{Number: 1, Role: "dialog", Name: "Unseen", Box: box},
		{Number: 2, Parent: 1, Role: "textbox", Name: "Email", Value: "ada@example.test", State: Editable, Box: box},
		{Number: 3, Role: "text", Name: "Dimmed", State: Inert, Box: box},
		{Number: 4, Role: "text", Name: "Scrolled away", State: Clipped, Box: box},
		{Number: 5, Role: "cell", Text: "Below", Box: Box{Y: 300, Width: 5, Height: 5}},
	}}
	s.Link()
	if got, want := s.Texts(false), []Text{{"ada@example.test", [4]int{1, 2, 30, 10}}, {"Dimmed", [4]int{1, 2, 30, 10}}}; !slices.Equal(got, want) {
		t.Errorf("the viewport has %v", got)
	}
	if got := s.Texts(true); len(got) != 3 || got[2] != (Text{"Below", [4]int{0, 400, 5, 5}}) {
		t.Errorf("the whole page has %v", got)
	}
}
