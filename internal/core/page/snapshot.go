// Package page holds the page as errand sees it, and the pure functions on it:
// comparing two snapshots, searching and printing one, and drawing its marks.
package page

import (
	"math"
	"slices"
	"time"

	"github.com/errand/errand/internal/core/english"
)

// Snapshot is one reading of a tab, over all its frames and shadow roots.
type Snapshot struct {
	URL   string `json:"url"`
	Title string `json:"title"`
	// Mark is the decimal mark of the language that the page states, if it states one.
	Mark english.DecimalMark `json:"-"`
	// Status is the HTTP status that the document came with, if it is known.
	Status int `json:"status,omitempty"`
	// Document changes when the tab loads another document; numbers are stable within one.
	Document string `json:"document"`
	// Viewport's X and Y are how far the page is scrolled.
	Viewport Box `json:"viewport"`
	// Elements are in document order, each after its parent.
	Elements []*Element `json:"elements"`
	// Selection is the selected text, and Caret an opaque mark of where typing would go.
	Selection string `json:"selection,omitempty"`
	Caret     string `json:"caret,omitempty"`
	// Prompt is the browser's own dialog. While one is open the page cannot be read.
	Prompt *Prompt `json:"prompt,omitempty"`
	Tabs   []Tab   `json:"tabs,omitempty"`
	// Auth is set while the site waits for a name and password from the browser.
	Auth *Auth `json:"-"`
	// Unanswered are the permissions that the document has asked for, when no step had allowed or blocked them.
	Unanswered []Permission `json:"-"`
	// Copied is the text that a page of the window last copied. Each copy has a pointer of its own.
	Copied *string `json:"-"`
	// FileFrom is set for a tab that was opened for a PDF or a download: it is the position, from 1, of the tab that opened it.
	FileFrom int `json:"-"`
	// Downloading says that a file is on its way.
	Downloading bool `json:"-"`
	// Fetching says that the page's scripts are waiting for an answer.
	Fetching bool `json:"-"`
	// Zone is the browser's time zone. Nil stands for this machine's.
	Zone *time.Location `json:"-"`
	// Matches has what the current step's selectors match.
	Matches map[Selector]Matches `json:"-"`

	// dense has the elements by number from the lowest, and sparse those whose numbers are too high for that.
	lowest int
	dense  []*Element
	sparse map[int]*Element
	turn   int
}

// Now is the time as the page has it, which says what day "today" is.
func (s *Snapshot) Now() time.Time {
	if s == nil || s.Zone == nil {
		return time.Now()
	}
	return time.Now().In(s.Zone)
}

// Leaving is the Kind of the browser's question before a page with unsaved changes is left.
const Leaving = "beforeunload"

// Prompt is a dialog that the browser draws: a confirm, a prompt, or the question before leaving.
type Prompt struct {
	Kind    string `json:"kind"`
	Message string `json:"message"`
	Default string `json:"default,omitempty"`
}

// Tab is one of the tabs and pop-ups that belong to a run.
type Tab struct {
	Title   string `json:"title"`
	URL     string `json:"url"`
	Current bool   `json:"current,omitempty"`
}

// Mark is a control's number and box, as drawn on a screenshot.
type Mark struct {
	Number int `json:"number"`
	Box    Box `json:"box"`
}

// Link connects the elements into a tree. Call it once they are all in place.
func (s *Snapshot) Link() {
	lowest, highest := math.MaxInt, 0
	for _, e := range s.Elements {
		lowest, highest = min(lowest, e.Number), max(highest, e.Number)
	}
	s.lowest, s.dense, s.sparse = lowest, make([]*Element, min(max(highest-lowest, 0), 4*len(s.Elements))+1), map[int]*Element{}
	for i, e := range s.Elements {
		e.snapshot, e.index, e.end, e.parent, e.born = s, i, i+1, s.Element(e.Parent), 0
		e.inTooltip = e.Role == "tooltip" || e.parent != nil && e.parent.inTooltip
		if at := uint(e.Number - lowest); at < uint(len(s.dense)) {
			s.dense[at] = e
		} else {
			s.sparse[e.Number] = e
		}
	}
	for i := len(s.Elements) - 1; i >= 0; i-- {
		if e := s.Elements[i]; e.parent != nil {
			e.parent.end = max(e.parent.end, e.end)
		}
		// With a button in it, it is a question.
		if e := s.Elements[i]; e.Role == "tooltip" && slices.ContainsFunc(e.Within(), func(part *Element) bool { return part.Role == "button" }) {
			for _, part := range s.Elements[i:e.end] {
				part.inTooltip = false
			}
		}
	}
}

// Element returns the element with this number, or nil.
func (s *Snapshot) Element(number int) *Element {
	if at := uint(number - s.lowest); at < uint(len(s.dense)) {
		return s.dense[at]
	}
	return s.sparse[number]
}

// All returns the elements that pass the test, in document order.
func (s *Snapshot) All(test func(*Element) bool) []*Element { return Filter(s.Elements, test) }

// Focused returns the innermost element that has the keyboard focus, or nil.
func (s *Snapshot) Focused() *Element {
	for _, e := range slices.Backward(s.Elements) {
		if e.Is(Focused) {
			return e
		}
	}
	return nil
}

// At returns the smallest element in view whose box holds a point, or nil.
func (s *Snapshot) At(x, y float64) (found *Element) {
	for _, e := range s.Elements {
		holds := !e.Is(Inert|Clipped|VisuallyHidden) && e.Box.Gap(Box{X: x, Y: y}) == 0
		if holds && (found == nil || e.Box.Width*e.Box.Height <= found.Box.Width*found.Box.Height) {
			found = e
		}
	}
	return found
}

// Marks lists the controls that a screenshot shows: those in the viewport, or
// with wholePage all of them, placed from the top of the page.
func (s *Snapshot) Marks(wholePage bool) []Mark {
	view := Box{Width: s.Viewport.Width, Height: s.Viewport.Height}
	var marks []Mark
	for _, e := range s.Elements {
		if !e.Is(Control) || e.Is(Inert|Clipped|VisuallyHidden) {
			continue
		}
		box := e.Box
		if wholePage {
			box.X, box.Y = box.X+s.Viewport.X, box.Y+s.Viewport.Y
		} else if !box.Overlaps(view) {
			continue
		}
		marks = append(marks, Mark{e.Number, box})
	}
	return marks
}

// Filter returns the elements that pass the test, in a new slice.
func Filter(elements []*Element, test func(*Element) bool) []*Element {
	var kept []*Element
	for _, e := range elements {
		if test(e) {
			kept = append(kept, e)
		}
	}
	return kept
}

// IsInView reports whether a screenshot, of the viewport or the whole page, has the element's middle.
func (e *Element) IsInView(wholePage bool) bool {
	x, y := e.Box.Center()
	view := Box{Width: e.snapshot.Viewport.Width, Height: e.snapshot.Viewport.Height}
	tall := e.Box.Height > view.Height/2 && e.Box.Overlaps(view)
	return !e.Is(Clipped) && (wholePage || tall || view.Gap(Box{X: x, Y: y}) == 0)
}
