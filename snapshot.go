package errand

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/errand/errand/internal/core/page"
)

// Snapshot is a page as errand sees it.
type Snapshot struct {
	URL, Title string
	// Elements are in the order of the page.
	Elements []*Element

	seen *page.Snapshot
}

// Element is a control, a run of text, or a container that groups them.
type Element struct {
	// Number names it within its page, and Parent is that of its container, or 0.
	Number, Parent int
	// Role is the ARIA role, "text" for readable text and "generic" for an element without one.
	Role string
	// Name is the accessible name, and Text what it shows where that is not its name.
	Name, Text string
	// Value has a bullet for each character of a password.
	Value string
	Href  string
	// States are words such as "control", "disabled" and "checked".
	States []string
	Box    Box

	description string
}

// Box is a rectangle in CSS pixels, measured from the top left of the viewport.
type Box struct{ X, Y, Width, Height float64 }

// Mark is a control that a model would see numbered on a screenshot.
type Mark struct {
	Number int
	Box    Box
}

// Snapshot opens an address, or the app of that name, and returns what errand sees there.
func (c *Client) Snapshot(ctx context.Context, target string) (*Snapshot, error) {
	return c.Profile("").Snapshot(ctx, target)
}

// Element returns the one with this number, or nil.
func (s *Snapshot) Element(number int) *Element {
	if i := slices.IndexFunc(s.Elements, func(e *Element) bool { return e.Number == number }); i >= 0 {
		return s.Elements[i]
	}
	return nil
}

// Marks lists the controls in the viewport, or on the whole page.
func (s *Snapshot) Marks(wholePage bool) []Mark {
	return each(s.seen.Marks(wholePage), func(m page.Mark) Mark { return Mark{m.Number, Box(m.Box)} })
}

// Render prints the page as a model gets it. Within a budget of tokens, unless that is 0, it prefers what bears on the topic.
func (s *Snapshot) Render(budget int, topic string) string { return s.seen.Render(budget, topic) }

// MarshalJSON writes what "errand snapshot --json" prints, which has more fields than a Snapshot.
func (s *Snapshot) MarshalJSON() ([]byte, error) { return json.Marshal(s.seen) }

// String is the role and the name, as in `button "Save"`.
func (e *Element) String() string { return e.description }

func snapshotOf(seen *page.Snapshot) *Snapshot {
	return &Snapshot{URL: seen.URL, Title: seen.Title, seen: seen, Elements: each(seen.Elements, func(e *page.Element) *Element {
		return &Element{
			Number: e.Number, Parent: e.Parent, Role: e.Role, Name: e.Name, Text: e.Text, Value: e.Value, Href: e.Href,
			States: e.State.Names(), Box: Box(e.Box), description: e.String(),
		}
	})}
}
