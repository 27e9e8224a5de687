// Package demonstration is what a person does while errand watches, and the pure function from that to what they meant.
package demonstration

import (
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// Kind says what an event records, and so which of its fields are set.
type Kind string

// The events of a demonstration. Dragged and Doubled tell more of the latest action.
const (
	Acted   Kind = "acted"   // Input, Of
	Typed   Kind = "typed"   // Of, Text: what the field now holds, or all that has been typed at an editor's caret
	Dragged Kind = "dragged" // Destination, Text: "before" or "after" it, if that matters
	Doubled Kind = "doubled" // the latest two clicks were a double click
	Caused  Kind = "caused"  // Effects, Of, and for a download its Note
	Seen    Kind = "seen"    // Picture: the page at rest
	Alerted Kind = "alerted" // Text
	Undone  Kind = "undone"  // the person takes back the last step
	Ended   Kind = "ended"
)

// Event is one thing that the browser saw.
type Event struct {
	Kind        Kind
	Time        time.Time
	Input       Input
	Text        string
	Destination *page.Element
	Picture     *Picture
	// Of is the number that an input goes by. An event may tell of it when others have followed it.
	Of      int
	Effects Effects
	Note    *journal.Event
}

// Picture is a page with its screenshot, if one could be taken before the person went on.
type Picture struct {
	*page.Snapshot
	Screenshot []byte
}

// Input is a press, a key or the start of some typing, as it reached the page. Pointing with the bar is a step.Assert or a step.Read.
type Input struct {
	Verb  step.Verb
	Value string
	// Before is the page just before the input, and has all the elements that are named here.
	Before *page.Snapshot
	// Target is the control that it went to, and without one whatever was there. Part is the smallest thing under the pointer.
	Target, Part *page.Element
	// Passed are the elements that the pointer crossed on its way, the latest last.
	Passed []*page.Element
	// Selector is CSS for the target, and Host that of its frame.
	Selector, Host string
	// Question is that of the browser's dialog, for a verb that answers it.
	Question string
	// Was is what a field held before it was edited, if that is known.
	Was *string
	// Caret is set while an editor has the keyboard.
	Caret *Caret
	// Table says that a step.Read is of the table around the target.
	Table bool
}

// Caret is where typing would go in an editor.
type Caret struct {
	// Before and After are the text of its line on either side.
	Before string `json:"before"`
	After  string `json:"after"`
	// Moved says that the person has put it there since the last action.
	Moved bool `json:"moved"`
}

// Effects is a set of things that an action set off.
type Effects uint8

// The effects.
const (
	OnPress   Effects = 1 << iota // the page's handlers changed it as the key or button went down
	OnRelease                     // they changed it as the button came up
	Requested                     // it sent a request, or opened a tab, a dialog or a download
	Wrote                         // a request may have changed something
	Accepted                      // the server took such a request
	Refused                       // the server turned one down
	Invalid                       // the browser would not submit a form
	Chooser                       // the page asked for a file
)

// Action is an input, or several that have one purpose, with what came of it.
type Action struct {
	Input
	Time        time.Time
	Phrase      string
	Destination *page.Element
	// Parts are the inputs that a step.Set stands for, and Choice is the one of them that clicked an option, if one did.
	Parts  []Action
	Choice *Action

	Effects Effects
	Notes   []journal.Event
	// After is the page as it was last seen before the next input, or nil.
	After *page.Snapshot
	// Picture and Outcome are the latest screenshots from before and after it. Either may be nil.
	Picture, Outcome *Picture

	// idle is how long the person then waited, and earlier has the page from the input before it on.
	idle    time.Duration
	earlier []*page.Snapshot
	// sources are the numbers of its inputs.
	sources []int
}

// Had reports whether the action had any of the effects.
func (a Action) Had(effects Effects) bool { return a.Effects&effects != 0 }

// WasRefused reports whether the server turned down all that the action asked of it.
func (a Action) WasRefused() bool { return a.Had(Refused) && !a.Had(Accepted) && !a.Verb.Types() }
