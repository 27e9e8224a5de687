package page

import (
	"encoding/json"
	"slices"
)

// State is a set of facts about an element. The bits are in the order of
// State in the page script, which sets them.
type State uint32

// The facts that a State can hold.
const (
	Control        State = 1 << iota // a person can operate it
	Editable                         // takes typed text
	Multiline                        // Enter makes a new line in it
	Disabled                         // refuses input
	ReadOnly                         // shows a value that cannot be typed over
	Required                         // a form needs it filled
	Invalid                          // the page marks its value as wrong
	Checkable                        // can be on or off
	Checked                          // is on
	Selected                         // is the chosen option or tab, or the current page's link
	Expanded                         // what it opens is open
	HasPopup                         // opens a menu, list or dialog
	Focused                          // has the keyboard
	Submits                          // submits its form
	Floating                         // is drawn above the page's flow
	Modal                            // shuts out the rest of the page
	Inert                            // is shut out by a modal
	Clipped                          // is scrolled out of its container's view
	VisuallyHidden                   // is transparent or hidden until the pointer comes near
	Scrollable                       // has more content than it shows
	LiveRegion                       // is in an alert, status line or toast
	ErrorStyled                      // is styled as an error
	Volatile                         // changes by itself, like a clock
	Draggable                        // can be picked up
	Masked                           // holds a secret, or a part of one, in plain letters
	Captcha                          // is a CAPTCHA's widget, or in one
	Passed                           // is a CAPTCHA that has been solved
	Warning                          // is styled as a warning, or in a box with the sign of one
)

var stateNames = []string{
	"control", "editable", "multiline", "disabled", "readonly", "required", "invalid", "checkable",
	"checked", "selected", "expanded", "opener", "focused", "submits", "floating", "modal", "behind",
	"clipped", "concealed", "scrollable", "notice", "alarming", "restless", "draggable", "veiled", "captcha", "passed", "warning",
}

// Names lists the facts in the set.
func (s State) Names() []string {
	var names []string
	for bit := 0; s>>bit != 0 && bit < len(stateNames); bit++ {
		if s&(1<<bit) != 0 {
			names = append(names, stateNames[bit])
		}
	}
	return names
}

// MarshalJSON writes the set as a list of names, so that stored snapshots do not depend on bit order.
func (s State) MarshalJSON() ([]byte, error) { return json.Marshal(s.Names()) }

// UnmarshalJSON reads a list of names, and passes over those it does not know.
func (s *State) UnmarshalJSON(data []byte) error {
	var names []string
	if err := json.Unmarshal(data, &names); err != nil {
		return err
	}
	*s = 0
	for _, name := range names {
		if bit := slices.Index(stateNames, name); bit >= 0 {
			*s |= 1 << bit
		}
	}
	return nil
}
