// Package step is the vocabulary that the grammar, the model, memory, MCP and the exports share.
package step

// Verb says what an action does. It is part of the dataset's file names.
type Verb string

// The actions that errand can take.
const (
	Navigate    Verb = "navigate" // Value is the address
	Back        Verb = "back"
	Forward     Verb = "forward"
	Reload      Verb = "reload"
	Click       Verb = "click"
	DoubleClick Verb = "double_click"
	RightClick  Verb = "right_click"
	Hover       Verb = "hover"
	Drag        Verb = "drag"   // onto Destination
	Fill        Verb = "fill"   // replace the content with Value; also sets dates and sliders
	Append      Verb = "append" // add Value after the content
	Clear       Verb = "clear"
	Type        Verb = "type"        // Value goes in at the caret
	PlaceCaret  Verb = "place_caret" // Value is "start" or "end", of Phrase or of the target
	SelectText  Verb = "select_text" // Phrase, or all of the target
	Press       Verb = "press"       // Value is a key, such as "Control+Enter"
	Choose      Verb = "choose"      // Value is an option of the target
	Unchoose    Verb = "unchoose"
	Check       Verb = "check"
	Uncheck     Verb = "uncheck"
	Upload      Verb = "upload" // Value holds one path a line
	Scroll      Verb = "scroll" // Value is "up", "down", "left", "right", "top" or "bottom"; without one, to the target
	Wait        Verb = "wait"   // Value is a duration
	Assert      Verb = "assert" // Value is what the planner saw to hold
	Read        Verb = "read"   // Value is what was read
	Accept      Verb = "accept" // the browser's own dialog; Value answers a prompt
	Dismiss     Verb = "dismiss"
	SwitchTab   Verb = "switch_tab" // Value is the tab's position, from 1
	CloseTab    Verb = "close_tab"
	Close       Verb = "close_browser"
	PointAt     Verb = "point" // a rehearsal stops here; Value is what would have been done
)

// What a plan may ask of a field, in however many actions the field needs today.
const (
	Set   Verb = "set"
	Enter Verb = "enter" // as Set, but without picking a suggestion
	Pick  Verb = "pick"  // from its options
	Unset Verb = "unset"
)

// Types reports whether the verb changes text by typing.
func (v Verb) Types() bool { return v == Fill || v == Append || v == Clear || v == Type }

// MayCommit reports whether the verb is of a kind that can change something.
func (v Verb) MayCommit() bool {
	switch v {
	case Navigate, Back, Forward, Hover, Scroll, Wait, PlaceCaret, SelectText, SwitchTab:
		return false
	}
	return true
}
