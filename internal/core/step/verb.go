// Package step is the vocabulary that the grammar, the model, memory, MCP and the exports share:
// the verbs, what is known of each, and what can be asserted of a page.
package step

// Verb says what an action does. It is stored in journals and plans, and is part of the dataset's file names.
//
// To add one, give it a constant here and a row in [Table]. Tests then fail until the browser,
// the grammar, the rules and the Playwright export each have a handler for it.
type Verb string

// The actions that errand can take.
const (
	Navigate     Verb = "navigate" // Value is the address
	Back         Verb = "back"
	Forward      Verb = "forward"
	Reload       Verb = "reload"
	Click        Verb = "click" // Value is a Modifier, if it has one
	DoubleClick  Verb = "double_click"
	RightClick   Verb = "right_click"
	Hover        Verb = "hover"
	Drag         Verb = "drag"   // onto Destination
	Fill         Verb = "fill"   // replace the content with Value; also sets dates and sliders
	Append       Verb = "append" // add Value after the content
	Clear        Verb = "clear"
	Type         Verb = "type"        // Value goes in at the caret
	PlaceCaret   Verb = "place_caret" // Value is "start" or "end", of Phrase or of the target
	SelectText   Verb = "select_text" // Phrase, or all of the target
	Press        Verb = "press"       // Value is a key, such as "Control+Enter"
	Choose       Verb = "choose"      // Value is an option of the target
	Unchoose     Verb = "unchoose"
	Check        Verb = "check"
	Uncheck      Verb = "uncheck"
	Upload       Verb = "upload"   // Value holds one path a line
	Download     Verb = "download" // the file that the target or the tab shows; Value is its name, if that is known
	Scroll       Verb = "scroll"   // Value is "up", "down", "left", "right", "top" or "bottom"; without one, to the target
	Wait         Verb = "wait"     // Value is a duration
	Assert       Verb = "assert"   // Value is what the planner saw to hold
	Read         Verb = "read"     // Value is what was read
	Accept       Verb = "accept"   // the browser's own dialog; Value answers a prompt
	Dismiss      Verb = "dismiss"
	SwitchTab    Verb = "switch_tab" // Value is the tab's position, from 1
	CloseTab     Verb = "close_tab"
	Close        Verb = "close_browser"
	Authenticate Verb = "authenticate" // by HTTP, to the origin Target, as Phrase with the password Value
	Allow        Verb = "allow"        // Value is a page.Permission, and Phrase any position for the location
	Block        Verb = "block"
	PointAt      Verb = "point" // a rehearsal stops here; Value tells people what would have been done
)

// What only a written step can do with the network. Each has an HTTP, and its method and address as Value.
const (
	SendRequest Verb = "send_request"
	Mock        Verb = "mock" // answer the page's requests in the server's place
	Unmock      Verb = "unmock"
)

// What a plan may ask of a field, in however many actions the field needs today.
const (
	Set   Verb = "set"
	Enter Verb = "enter" // as Set, but without picking a suggestion
	Pick  Verb = "pick"  // from its options
	Unset Verb = "unset"
)

// Trait is something that several verbs have in common.
type Trait uint32

// The traits. A verb with none gives the page input, which may change something on a server.
const (
	Harmless    Trait = 1 << iota // it saves, sends and deletes nothing
	Looking                       // it is safe to do again after a crash, even where a GET has effects
	Checking                      // it reports what the page shows
	NoInput                       // the agent records it, and sends the browser nothing
	Compound                      // it is kept in plans, and package widget turns it into other verbs
	JournalOnly                   // no planner may ask for it

	Clicking   // it presses a mouse button
	Activating // it does what its target is for, such as submitting a form
	Keyboard   // without a target, it goes to the element that has the focus
	Typing     // it changes text by typing
	Toggling   // it checks or unchecks
	Picking    // its value is one of a list's options
	Editing    // it changes a field
	Entering   // its value is data that goes into the page

	History    // it goes to a page that the tab has been on
	Leaving    // it takes the page away, with whatever is unsaved
	Answering  // it answers the browser's own dialog
	Permitting // it allows or blocks a permission
	Networking // it sends a request of errand's own, or starts or ends a mock

	Unquoted // its value is printed without quotation marks
)

// Is reports whether the verb has any of the traits.
func (v Verb) Is(traits Trait) bool { return SpecOf(v).Traits&traits != 0 }

// Types reports whether the verb changes text by typing.
func (v Verb) Types() bool { return v.Is(Typing) }

// MayCommit reports whether the verb is of a kind that can change something.
func (v Verb) MayCommit() bool { return !v.Is(Harmless) }
