package model

import (
	"context"
	"slices"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// verb is one thing that the model can ask for. The prompt, the schema and the checks of a reply all come from this table.
type verb struct {
	name  string
	needs need
	usage string
	// do gets the order's target, if it has one. It is nil for the claim, which the loop takes itself.
	do func(h *toolExecutor, ctx context.Context, o toolCall, target *page.Element) error
}

type need int

const (
	anElement need = 1 << iota
	orPoint
	aValue
	aText
)

const completionClaim = "task_complete"

var verbs = []verb{
	{"click", anElement | orPoint, "element; text narrows it to some of its words", plain(step.Click)},
	{"double_click", anElement | orPoint, "element", plain(step.DoubleClick)},
	{"right_click", anElement | orPoint, "element", plain(step.RightClick)},
	{"hover", anElement | orPoint, "element", plain(step.Hover)},
	{"drag", anElement | orPoint, `element onto the element to, with value "before" or "after" if it matters; or x, y to to_x, to_y`, (*toolExecutor).drag},
	{"set", anElement, "give any field a value in one go: text (replaces it), a dropdown or autocomplete (opens, searches, picks), " +
		`a date, a slider, a checkbox or switch ("on", "off"), or one line of an editor`, (*toolExecutor).set},
	{"unset", anElement | aValue, "take value out of a field that holds several", (*toolExecutor).unset},
	{"append", anElement | aValue, "add value at the end of a field or of an editor's line", plain(step.Append)},
	{"replace", anElement | aText, "in a field or line, put value in place of the first text", plain(step.Fill)},
	{"type", aValue, `type value at the caret, or into element without picking a suggestion; "\n" is Enter`, (*toolExecutor).typeText},
	{"press", aValue, `a key, such as "Enter", "Escape" or "Control+Enter"`, (*toolExecutor).press},
	{"place_caret", anElement, `in element, at value "start" or "end" of it or of text`, (*toolExecutor).placeCaret},
	{"select_text", anElement, "text in element, or all of it", plain(step.SelectText)},
	{"upload", anElement | aValue, "value is a file that the task names", (*toolExecutor).upload},
	{"scroll", 0, `value "up", "down", "left", "right", "top" or "bottom", the page or element; without value, to element. Other actions scroll by themselves`, (*toolExecutor).scroll},
	{"navigate", aValue, "to the address in value, which may be relative", (*toolExecutor).navigate},
	{"back", 0, "", plain(step.Back)},
	{"switch_tab", aValue, "value is its number", plain(step.SwitchTab)},
	{"close_tab", 0, "", plain(step.CloseTab)},
	{"accept_dialog", 0, "the browser's own confirm, or its prompt with value", plain(step.Accept)},
	{"dismiss_dialog", 0, "", plain(step.Dismiss)},
	{"wait", 0, "for text to appear, or value seconds. Each action already waits for its own effects", (*toolExecutor).wait},
	{"search_page", aText, "list where the whole page has text", (*toolExecutor).search},
	{"read_page", 0, "the whole page uncut, or element (a heading stands for its section); value is the part, from 1", (*toolExecutor).read},
	{"confirm", aText, "text is words on the page that show the sub-goal done, when its own were mistaken", (*toolExecutor).confirm},
	{"ask_user", aValue, "value is a question that only the user can answer", (*toolExecutor).askUser},
	{"give_up", aValue, "value says why the task cannot be done", (*toolExecutor).giveUp},
	{completionClaim, aText, "text is a few words, exactly as the page shows them, that prove it or that the answer rests on; " +
		"value is the answer, if one was asked for; data is JSON, if a schema was given", nil},
}

func verbNamed(name string) (verb, bool) {
	at := slices.IndexFunc(verbs, func(v verb) bool { return v.name == name })
	if at < 0 {
		return verb{}, false
	}
	return verbs[at], true
}

func verbNames() (names []string) {
	for _, v := range verbs {
		names = append(names, v.name)
	}
	return names
}
