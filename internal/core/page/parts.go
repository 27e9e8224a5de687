package page

import (
	"slices"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/lexicon"
)

// Fields that are made of several elements, known by what stands next to what.

// Words is all that names a control: its caption, its text, its other names and its hints.
func (e *Element) Words() string {
	return strings.TrimSpace(strings.Join(append([]string{e.Text, e.Name, e.Hints}, e.Aliases...), " "))
}

// near returns the element with those that come at most so many places before or after it.
func (e *Element) near(places int) []*Element {
	return e.snapshot.Elements[max(e.index-places, 0):min(e.end+places, len(e.snapshot.Elements))]
}

func (e *Element) isButton() bool {
	return e.Is(Control) && !e.Is(Editable|Checkable|VisuallyHidden) && e.Has("button", "generic", "image", "link") && !e.Leads()
}

// Steppers returns the buttons beside a number that lower and raise it, if it has both.
func (e *Element) Steppers() (less, more *Element) {
	for _, other := range e.near(3) {
		if other == e || !other.isButton() || other.Box.Gap(e.Box) > 70 || !other.Box.Level(e.Box) {
			continue
		}
		// One icon set calls its minus "remove". Anywhere but just left of the number, that deletes something.
		minus := other.Precedes(e) && other.Box.Width < 56 && other.Name == "" && slices.Contains(strings.Fields(other.Hints), "remove")
		if words := other.Words(); (minus || lexicon.Lowers(words)) && (less == nil || other.Box.Gap(e.Box) < less.Box.Gap(e.Box)) {
			less = other
		} else if lexicon.Raises(words) && (more == nil || other.Box.Gap(e.Box) < more.Box.Gap(e.Box)) {
			more = other
		}
	}
	if less == nil || more == nil {
		return nil, nil
	}
	return less, more
}

// markSpinner gives the role of a spin button to a plain number between a minus and a plus.
func (e *Element) markSpinner() {
	const longest = 6
	if e.Role != "text" || len(e.Name) > longest || e.Name == "" || e.Name[0] > '9' || e.Is(VisuallyHidden) {
		return
	}
	if _, err := strconv.ParseFloat(e.Name, 64); err != nil {
		return
	}
	if less, _ := e.Steppers(); less != nil {
		e.Role, e.Name, e.Text, e.Value, e.State = "spinbutton", "", e.Name, e.Name, e.State|Control
	}
}

// Opener returns the button at the edge of a field that shows its calendar, clock or list, or nil.
func (e *Element) Opener() *Element {
	beside := Filter(e.near(3), func(other *Element) bool {
		return other != e && (other.isButton() || other.Role == "image") && other.Box.Level(e.Box) && other.Box.Gap(e.Box) < 20 && !other.Contains(e)
	})
	if at := slices.IndexFunc(beside, func(b *Element) bool { return lexicon.OpensField(b.Words()) }); at >= 0 {
		return beside[at]
	}
	return nil
}

// IsPicker reports whether the element is a button such as "Choose…" that stands for a field.
func (e *Element) IsPicker() bool {
	if !e.isButton() || len(e.Name)+len(e.Text) > 40 || !lexicon.OpensPicker(e.Shown()) {
		return false
	}
	// Elsewhere, "Select" picks the card or the row that it is in.
	place := e.Closest(func(around *Element) bool { return around.Has("form", "dialog", "row", "listitem", "article") })
	plain := !e.Is(HasPopup) && !strings.ContainsAny(e.Shown(), " .…")
	return place == nil && !plain || place != nil && place.Has("form", "dialog")
}

// IsTagBox reports whether the element is a field that makes a chip of each entry.
func (e *Element) IsTagBox() bool {
	if !e.Is(Editable) || e.index < 2 {
		return e.Is(Editable) && strings.Contains(e.Hints, "tagbox")
	}
	chip, cross := e.snapshot.Elements[e.index-2], e.snapshot.Elements[e.index-1]
	return strings.Contains(e.Hints, "tagbox") || cross.isButton() && cross.Box.Width < 36 && cross.Box.Level(e.Box) && cross.Box.Gap(e.Box) < 24 &&
		chip.Shown() != "" && !chip.Is(Editable) && lexicon.Empties(cross.Words())
}

// Entries returns the texts between a field's label and the field, which is where a picker or a tag box shows what it holds.
func (e *Element) Entries() (entries []string) {
	const most = 60
	for _, other := range slices.Backward(e.snapshot.Elements[max(e.index-most, 0):e.index]) {
		switch text := other.Shown(); {
		case other.Is(Editable) && !other.Is(VisuallyHidden):
			return nil
		case text == "" || other.Is(VisuallyHidden):
		case labelText(other) == e.Label:
			return entries
		default:
			entries = append(entries, strings.TrimRight(text, " ×✕"))
		}
	}
	return nil
}
