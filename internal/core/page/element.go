package page

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/lexicon"
)

// Element is a control, a run of text, or a container that groups them.
type Element struct {
	Number int `json:"number"`
	Parent int `json:"parent,omitempty"`
	// Role is the ARIA role, "text" for readable text and "generic" for an element without one.
	Role string `json:"role"`
	// Name is the accessible name.
	Name string `json:"name,omitempty"`
	// Text is what the element shows, where that is not its name.
	Text string `json:"text,omitempty"`
	// Label is the nearby text that a person would take for a field's name.
	Label string `json:"label,omitempty"`
	// Aliases are other things it may be called: placeholder, tooltip, the separate parts of its text.
	Aliases []string `json:"aliases,omitempty"`
	// Value is never the content of a password field, which reads as one bullet a character.
	Value string `json:"value,omitempty"`
	// Type is an input's type, "select" for a native list and "rich" for an editable region.
	Type    string   `json:"type,omitempty"`
	Options []string `json:"options,omitempty"`
	// OptionLabels are what a text field's Options are shown as, where they are codes.
	OptionLabels []string `json:"option_labels,omitempty"`
	// OptionValues are what a native list's Options are sent as, where that is not what they show.
	OptionValues []string `json:"-"`
	Href         string   `json:"href,omitempty"`
	Level        int      `json:"level,omitempty"`
	// Hints are the words of its id, class and icon: the last resort for telling what it is.
	Hints string `json:"hints,omitempty"`
	// TestID is what its developers call it in their own tests.
	TestID string `json:"test_id,omitempty"`
	State  State  `json:"state,omitempty"`
	Box    Box    `json:"box"`
	// Notation is nil for all but inputs.
	Notation *Notation `json:"-"`

	inTooltip  bool
	snapshot   *Snapshot
	parent     *Element
	index, end int // it and its descendants are snapshot.Elements[index:end]
	born       int
}

// Is reports whether the element has any of the states.
func (e *Element) Is(states State) bool { return e.State&states != 0 }

// Has reports whether the element has one of the roles.
func (e *Element) Has(roles ...string) bool { return slices.Contains(roles, e.Role) }

// Snapshot returns the reading that the element is part of.
func (e *Element) Snapshot() *Snapshot { return e.snapshot }

// Index is the element's place in its snapshot's Elements.
func (e *Element) Index() int { return e.index }

// Up returns the element's parent, or nil.
func (e *Element) Up() *Element { return e.parent }

// Within returns the element's descendants, in document order.
func (e *Element) Within() []*Element { return e.snapshot.Elements[e.index+1 : e.end] }

// Contains reports whether other is the element or one of its descendants.
func (e *Element) Contains(other *Element) bool {
	return e.index <= other.index && other.index < e.end
}

// Precedes reports whether the element comes before other in the document.
func (e *Element) Precedes(other *Element) bool { return e.index < other.index }

// Until returns the elements between this one and a later one.
func (e *Element) Until(later *Element) []*Element {
	return e.snapshot.Elements[e.index+1 : later.index]
}

// Closest returns the element or its nearest ancestor that passes the test, or nil.
func (e *Element) Closest(test func(*Element) bool) *Element {
	for ; e != nil; e = e.parent {
		if test(e) {
			return e
		}
	}
	return nil
}

// Shown is the text that the element itself puts on the screen.
func (e *Element) Shown() string {
	if e.Text != "" || !e.Has("text", "heading", "link", "button", "tab", "option", "menuitem",
		"menuitemcheckbox", "menuitemradio", "treeitem") {
		return e.Text
	}
	return e.Name
}

// Content is all the text shown by the element and its descendants.
func (e *Element) Content() string {
	var parts []string
	for _, part := range e.snapshot.Elements[e.index:e.end] {
		// A sentence already includes the words of its links.
		repeated := part != e && strings.Contains(part.parent.Shown(), part.Shown())
		if shown := part.Shown(); shown != "" && !repeated && (!part.Is(VisuallyHidden) || part.Is(Control) || e.Is(VisuallyHidden|Control)) {
			parts = append(parts, shown)
		}
	}
	return strings.Join(parts, " ")
}

// Caption is what a person would call the element.
func (e *Element) Caption() string {
	caption := cmp.Or(e.openName(), e.Label, e.Text)
	if caption == "" && len(e.Aliases) > 0 {
		return e.Aliases[0]
	}
	if caption == "" {
		return Shorten(e.Content(), 60)
	}
	return caption
}

// openName is the name without a speech that no one sees. A little that only a screen reader gets is needed to tell controls apart.
func (e *Element) openName() string {
	const longestUnseen = 60
	switch {
	case e.Text != "" && e.Name != "" && (e.Role == "heading" || len(e.Name)-len(e.Text) > longestUnseen):
		return e.Text
	case e.Is(VisuallyHidden):
		return Shorten(e.Name, longestUnseen)
	}
	return e.Name
}

// String names the element for a message: button "Save".
func (e *Element) String() string {
	role := e.Role
	if role == "generic" {
		role = "element"
	}
	if caption := e.Caption(); caption != "" {
		return fmt.Sprintf("%s %q", role, Shorten(caption, 60))
	}
	return role
}

// Shorten cuts text to at most limit characters, ending a cut one with an ellipsis.
func Shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	if runes := []rune(text); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return text
}

// IsNativeDate reports whether the element is one of the browser's own date or time fields.
func (e *Element) IsNativeDate() bool {
	return slices.Contains([]string{"date", "time", "datetime-local", "month"}, e.Type)
}

// Leads reports whether the element is a link to an address, and not only a script's button.
func (e *Element) Leads() bool {
	return e.Role == "link" && e.Href != "" && !strings.HasSuffix(e.Href, "#")
}

// IsEmptyCell reports whether the element only keeps a place in its row.
func (e *Element) IsEmptyCell() bool {
	return e.end == e.index+1 && e.Name+e.Text == "" && !e.Is(Control) && e.Has("cell", "gridcell", "columnheader", "rowheader")
}

// Form returns the form that the element is in, or nil.
func (e *Element) Form() *Element {
	return e.Closest(func(around *Element) bool { return around.Role == "form" })
}

// HasSubmit reports whether the element is in a form with a button to submit it.
func (e *Element) HasSubmit() bool {
	form := e.Form()
	return form != nil && slices.ContainsFunc(form.Within(), func(part *Element) bool { return part.Is(Submits) && !part.Is(VisuallyHidden) })
}

// IsSearch reports whether the element is a field to search with.
func (e *Element) IsSearch() bool {
	// An editor of one line may take a query.
	oneLine := e.Type == "rich" && e.Box.Height < 50 && e.Form() != nil && e.Form().Box.Height < 70
	if !e.Is(Editable) || e.Is(Multiline) && e.Role != "combobox" && !oneLine {
		return false
	}
	words := append([]string{e.Name, e.Label}, e.Aliases...)
	if oneLine {
		words = []string{e.Form().Hints, e.Label}
	}
	// The box in which a dropdown is narrowed has "search" in its class.
	if e.Role != "combobox" || !slices.Contains(strings.Fields(e.Hints), "select") {
		words = append(words, e.Hints)
	}
	return e.Role == "searchbox" || e.Closest(func(around *Element) bool { return around.Role == "search" }) != nil || lexicon.IsSearchField(strings.Join(words, " "))
}

// Chosen returns what a dropdown draws over its empty box, which is how many show their value.
func (e *Element) Chosen() string {
	frame := e.parent.Closest(func(around *Element) bool { return around.Is(Control) })
	if frame == nil {
		frame = e.parent.Closest(func(around *Element) bool { return len(around.Within()) > 1 })
	}
	if e.Role != "combobox" || e.Value != "" || frame == nil || frame.Box.Height > 4*e.Box.Height {
		return ""
	}
	var chosen []string
	for _, text := range frame.Within() {
		if text.Role == "text" && !text.Is(VisuallyHidden) && (text.Box.Overlaps(e.Box) || frame.Is(Control) && text.Box.Level(e.Box)) && text.Shown() != e.Label && !lexicon.IsPlaceholder(text.Shown()) {
			chosen = append(chosen, text.Shown())
		}
	}
	return strings.Join(chosen, ", ")
}
