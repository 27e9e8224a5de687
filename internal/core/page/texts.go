package page

import (
	"math"
	"slices"
	"strings"
)

// Text is some words on a screenshot. A journal holds thousands, so its JSON is short.
type Text struct {
	Words string `json:"t"`
	// Place is the x, y, width and height of their box.
	Place [4]int `json:"b"`
}

// Box is where the words are, in CSS pixels.
func (t Text) Box() Box {
	return Box{X: float64(t.Place[0]), Y: float64(t.Place[1]), Width: float64(t.Place[2]), Height: float64(t.Place[3])}
}

// Texts lists the words that a screenshot may show, placed as Marks are. Text under a
// dialog, or still fading in, is among them: blurring too much is the lesser harm.
func (s *Snapshot) Texts(wholePage bool) []Text {
	view := Box{Width: s.Viewport.Width, Height: s.Viewport.Height}
	round := func(length float64) int { return int(math.Round(length)) }
	var texts []Text
	for _, e := range s.Elements {
		box := e.Box
		if wholePage {
			box.X, box.Y = box.X+s.Viewport.X, box.Y+s.Viewport.Y
		}
		if e.Is(Clipped) || !wholePage && !box.Overlaps(view) {
			continue
		}
		if words := e.legible(); words != "" {
			texts = append(texts, Text{words, [4]int{round(box.X), round(box.Y), round(box.Width), round(box.Height)}})
		}
	}
	return texts
}

// legible is all that can be read on the element itself.
func (e *Element) legible() string {
	if e.Is(Masked) {
		return Mask
	}
	parts := []string{e.Shown()}
	switch hasParts := len(e.Within()) > 0; {
	case e.Type == "rich" && hasParts:
		// Its lines have boxes of their own.
	case e.Value != "":
		parts = append(parts, e.Value)
	case e.Is(Editable):
		parts = append(parts, e.Aliases...) // one is its placeholder
	case parts[0] == "" && !hasParts:
		parts[0] = e.Name
	}
	return strings.TrimSpace(strings.Join(slices.Compact(parts), " "))
}

// FieldName is what a field is called whatever it holds. A dropdown's name often ends in its value, or is no more than that.
func (e *Element) FieldName() string {
	name := e.Caption()
	for _, value := range []string{e.Value, e.Text} {
		if rest, found := strings.CutSuffix(name, " "+value); found && value != "" {
			name = rest
		}
	}
	if e.Label != "" && (name == e.Value || name == e.Text) {
		name = e.Label
	}
	return strings.TrimRight(name, " :*\u2009\u00a0")
}

// ShortName is the first part of a name that goes on with a count or a description, and "" for any other.
func (e *Element) ShortName() string {
	const longest = 30
	name := e.Caption()
	for _, part := range e.Aliases {
		rest, leads := strings.CutPrefix(name, part+" ")
		described := e.Has("option", "menuitem") && len(name) > longest && len(rest) > len(part)
		if leads && (described || e.Has("link", "tab") && strings.Trim(rest, "0123456789()") == "") {
			return part
		}
	}
	return ""
}
