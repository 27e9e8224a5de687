package step

import "github.com/errand/errand/internal/core/locator"

// Spec is all that is known of a verb, apart from how it is carried out.
type Spec struct {
	Verb   Verb
	Needs  Need
	Traits Trait
	// Caption is how a guide words it, before any target, if that takes no more than fixed words.
	Caption string
	// Preposition joins its target to its value. Without one, the value comes first: type "Ada" in textbox "Name".
	Preposition string
	// Tool is how a model or an MCP client asks for it. They cannot ask for a verb without one.
	Tool Tool
}

// Tool is a verb as a model is told of it.
type Tool struct {
	Name, Usage string
	// Purpose is what a target that is named in words must be good for.
	Purpose locator.Purpose
}

// Need is something that must be given with a verb.
type Need uint8

// The needs. A plan is checked for Target, and a model's request for all of them.
const (
	Target      Need = 1 << iota
	NamedTarget      // a target, though a written step may do without
	OrPoint          // coordinates may stand for the target
	Value
	Phrase
)

// Wants reports whether the verb has any of the needs.
func (s Spec) Wants(needs Need) bool { return s.Needs&needs != 0 }

const (
	types = Typing | Editing | Entering
	looks = Harmless | Looking
)

// Table has a row for each verb. A model is told of the tools in this order.
var Table = []Spec{
	{Verb: Click, Needs: Target | OrPoint, Traits: Clicking | Activating, Caption: "Click",
		Tool: Tool{Name: "click", Usage: "element; text narrows it to some of its words"}},
	{Verb: DoubleClick, Needs: Target | OrPoint, Traits: Clicking | Activating, Caption: "Double-click",
		Tool: Tool{Name: "double_click", Usage: "element"}},
	{Verb: RightClick, Needs: Target | OrPoint, Traits: Clicking, Caption: "Right-click",
		Tool: Tool{Name: "right_click", Usage: "element"}},
	{Verb: Hover, Needs: Target | OrPoint, Traits: looks, Caption: "Point at",
		Tool: Tool{Name: "hover", Purpose: locator.Look, Usage: "element"}},
	{Verb: Drag, Needs: Target | OrPoint,
		Tool: Tool{Name: "drag", Purpose: locator.Look, Usage: `element onto the element to, with value "before" or "after" if it matters; or x, y to to_x, to_y`}},

	{Verb: Set, Needs: Target, Traits: Compound | Entering, Preposition: "to",
		Tool: Tool{Name: "set", Purpose: locator.Set, Usage: "give any field a value in one go: text (replaces it), a dropdown or autocomplete (opens, searches, picks), " +
			`a date, a slider, a checkbox or switch ("on", "off"), or one line of an editor`}},
	{Verb: Enter, Needs: Target, Traits: Compound | Entering},
	{Verb: Pick, Needs: Target | Value, Traits: Compound | Entering | Picking},
	{Verb: Unset, Needs: Target | Value, Traits: Compound | Entering | Picking,
		Tool: Tool{Name: "unset", Purpose: locator.Set, Usage: "take value out of a field that holds several"}},
	{Verb: Choose, Needs: Target | Value, Traits: Editing | Entering | Picking},
	{Verb: Unchoose, Needs: Target | Value, Traits: Editing | Entering | Picking, Caption: "Deselect"},
	{Verb: Check, Needs: Target, Traits: Editing | Toggling, Caption: "Check"},
	{Verb: Uncheck, Needs: Target, Traits: Editing | Toggling, Caption: "Uncheck"},

	{Verb: Append, Needs: Target | Value, Traits: types,
		Tool: Tool{Name: "append", Purpose: locator.Write, Usage: "add value at the end of a field or of an editor's line"}},
	{Verb: Fill, Needs: Target | Phrase, Traits: types, Preposition: "with",
		Tool: Tool{Name: "replace", Purpose: locator.Look, Usage: "in a field or line, put value in place of the first text"}},
	{Verb: Clear, Needs: Target, Traits: types, Caption: "Clear"},
	{Verb: Type, Needs: Value, Traits: types | Keyboard,
		Tool: Tool{Name: "type", Purpose: locator.Write, Usage: `type value at the caret, or into element without picking a suggestion; "\n" is Enter`}},
	{Verb: Press, Needs: Value, Traits: Keyboard | Unquoted,
		Tool: Tool{Name: "press", Usage: `a key, such as "Enter", "Escape" or "Control+Enter"`}},
	{Verb: PlaceCaret, Needs: NamedTarget, Traits: looks | Unquoted,
		Tool: Tool{Name: "place_caret", Purpose: locator.Look, Usage: `in element, at value "start" or "end" of it or of text`}},
	{Verb: SelectText, Needs: NamedTarget, Traits: looks, Caption: "Select the text",
		Tool: Tool{Name: "select_text", Purpose: locator.Look, Usage: "text in element, or all of it"}},
	{Verb: Upload, Needs: NamedTarget | Value, Traits: Editing | Entering,
		Tool: Tool{Name: "upload", Purpose: locator.Set, Usage: "value is a file that the task names"}},
	{Verb: Download, Traits: Harmless, Caption: "Save the file that is shown"},

	{Verb: Scroll, Traits: looks | Unquoted,
		Tool: Tool{Name: "scroll", Purpose: locator.Place, Usage: `value "up", "down", "left", "right", "top" or "bottom", the page or element; without value, to element. Other actions scroll by themselves`}},
	{Verb: Navigate, Needs: Value, Traits: Harmless | Leaving | Unquoted,
		Tool: Tool{Name: "navigate", Usage: "to the address in value, which may be relative"}},
	{Verb: Back, Traits: Harmless | Leaving | History, Caption: "Go back", Tool: Tool{Name: "back"}},
	{Verb: Forward, Traits: Harmless | Leaving | History, Caption: "Go forward"},
	{Verb: Reload, Traits: Leaving | History, Caption: "Reload the page"},
	{Verb: SwitchTab, Needs: Value, Traits: looks | Unquoted, Tool: Tool{Name: "switch_tab", Usage: "value is its number"}},
	{Verb: CloseTab, Traits: Leaving, Caption: "Close the tab", Tool: Tool{Name: "close_tab"}},
	{Verb: Accept, Traits: Answering | Entering, Tool: Tool{Name: "accept_dialog", Usage: "the browser's own confirm, or its prompt with value"}},
	{Verb: Dismiss, Traits: Answering, Caption: "Cancel the browser's dialog", Tool: Tool{Name: "dismiss_dialog"}},
	{Verb: Authenticate, Traits: Harmless | Leaving, Caption: "Sign in when the browser asks", Preposition: "with"},
	{Verb: Allow, Traits: NoInput | Permitting | looks | Unquoted},
	{Verb: Block, Traits: NoInput | Permitting | looks | Unquoted},
	{Verb: Wait, Traits: looks | Unquoted,
		Tool: Tool{Name: "wait", Usage: "for text to appear, or value seconds. Each action already waits for its own effects"}},

	{Verb: SendRequest, Traits: NoInput | Networking | Unquoted},
	{Verb: Mock, Traits: NoInput | Networking | looks | Unquoted},
	{Verb: Unmock, Traits: NoInput | Networking | looks | Unquoted},

	{Verb: Assert, Traits: NoInput | Checking | Looking},
	{Verb: Read, Traits: NoInput | Checking | Looking},
	{Verb: Close, Traits: NoInput | Leaving},
	{Verb: PointAt, Traits: JournalOnly | Looking},
}

// SpecOf returns a verb's row, or the zero Spec for a word that is no verb.
func SpecOf(verb Verb) Spec {
	for i := range Table {
		if Table[i].Verb == verb {
			return Table[i]
		}
	}
	return Spec{}
}

// Verbs lists the verbs that have none of these traits.
func Verbs(except Trait) (verbs []Verb) {
	for _, spec := range Table {
		if spec.Traits&except == 0 {
			verbs = append(verbs, spec.Verb)
		}
	}
	return verbs
}
