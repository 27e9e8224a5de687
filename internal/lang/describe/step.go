package describe

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/lang/task"
)

// Action is one thing done on a page. Its Value and Phrase mean what package step says of its Verb.
type Action struct {
	Verb step.Verb
	// Target is in a snapshot from just before the action, and so is Destination, where a drag ends.
	Target, Destination *page.Element
	// Value is written as in a task, where {{name}} is a variable. Pass what a person typed through [Literal].
	Value  string
	Phrase string
}

// Literal returns a text as a task must write it for none of it to be a variable.
func Literal(text string) string { return task.Escape(text) }

// Step says an action as one written step, or returns "" if it cannot.
// The step is proved: it is read again, and must come to the same verb and value on the same elements.
func Step(a Action) string { return StepBy(a, Element) }

// StepBy is Step with another way to find words for an element.
func StepBy(a Action, words func(*page.Element, locator.Purpose) string) string {
	f := a.form()
	var target, destination string
	if a.Target != nil {
		target = words(a.Target, f.purpose)
	}
	if a.Destination != nil {
		destination = words(a.Destination, locator.Place)
	}
	if a.Target != nil && target == "" || a.Destination != nil && destination == "" {
		return ""
	}
	return f.write(a, target, destination)
}

// Unseen is Step for a page that is not at hand. The words for the target are taken on trust, and the action's
// Target, if it has one, only says what sort of element that is.
func Unseen(a Action, target string) string {
	f := a.form()
	a.Target, a.Destination = nil, nil
	return f.write(a, target, "")
}

// form is how a verb is written, and what it must be read as.
type form struct {
	// with is the wording for an action with a target, and without for one that has none.
	with, without string
	intent        grammar.Intent
	purpose       locator.Purpose
	// value is what a reading's Value must be.
	value string
}

// The blanks of a form.
const (
	theTarget      = "<target>"
	theDestination = "<destination>"
	theValue       = "<value>"
	thePhrase      = "<phrase>"
)

var plainForms = map[step.Verb]form{
	step.DoubleClick: {with: "Double-click <target>", intent: grammar.DoubleClick},
	step.RightClick:  {with: "Right-click <target>", intent: grammar.RightClick},
	step.Hover:       {with: "Hover over <target>", intent: grammar.Hover, purpose: locator.Look},
	step.Clear:       {with: "Clear <target>", intent: grammar.Clear, purpose: locator.Write},
	step.Uncheck:     {with: "Untick <target>", intent: grammar.Uncheck, purpose: locator.Toggle},
	step.Read:        {with: "Read <target>", intent: grammar.Read, purpose: locator.Look},
	step.Back:        {without: "Go back", intent: grammar.Back},
	step.Forward:     {without: "Go forward", intent: grammar.Forward},
	step.Reload:      {without: "Reload the page", intent: grammar.Reload},
	step.CloseTab:    {without: "Close the tab", intent: grammar.CloseTab},
	step.Close:       {without: "Close the browser", intent: grammar.CloseBrowser},
	step.Dismiss:     {without: "Dismiss the confirmation", intent: grammar.Dismiss},
}

var clicks = map[step.Modifier]form{
	"":               {with: "Click <target>", intent: grammar.Click},
	step.WithShift:   {with: "Shift-click <target>", intent: grammar.Click},
	step.WithControl: {with: "Ctrl-click <target>", intent: grammar.Click},
	step.WithAlt:     {with: "Alt-click <target>", intent: grammar.Click},
	step.InNewTab:    {with: "Open <target> in a new tab", intent: grammar.Open},
}

var drags = map[string]string{"": "to", "before": "before", "after": "after"}

// form returns the zero form for an action that no step says.
func (a Action) form() form {
	if a.Phrase != "" {
		return a.formInText()
	}
	switch a.Verb {
	case step.Click:
		return clicks[step.Modifier(a.Value)]
	case step.Drag:
		if preposition, known := drags[a.Value]; known {
			return form{with: "Drag <target> " + preposition + " <destination>", intent: grammar.Drag, purpose: locator.Look}
		}
	case step.Set, step.Fill, step.Enter, step.Pick, step.Choose, step.Check:
		return a.formOfField()
	case step.Unset, step.Unchoose:
		return form{with: "Deselect <value> from <target>", intent: grammar.Unchoose, purpose: locator.Set, value: a.Value}
	case step.Append:
		return form{with: "Append <value> to <target>", intent: grammar.Append, purpose: locator.Write, value: a.Value}
	case step.Type:
		// With a target, a step would replace what is there.
		return form{without: "Type <value>", intent: grammar.Type, value: a.Value}
	case step.Press:
		return formOfKey(a.Value)
	case step.Upload:
		return form{with: "Upload <value> to <target>", without: "Upload <value>", intent: grammar.Upload}
	case step.Navigate:
		return form{without: "Go to " + bareOrQuoted(a.Value), intent: grammar.Visit, value: a.Value}
	case step.Scroll:
		return formOfScroll(a.Value)
	case step.SwitchTab:
		if n, err := strconv.Atoi(a.Value); err == nil && n > 0 && n <= mostCounted {
			return form{without: "Switch to the " + english.Nth(n) + " browser tab", intent: grammar.SwitchTab}
		}
	case step.Wait:
		return form{without: "Wait " + a.Value, intent: grammar.Pause, value: a.Value}
	case step.Assert:
		return form{with: "Verify that <target> contains <value>", without: "Verify that the page shows <value>", intent: grammar.Expect, purpose: locator.Look, value: a.Value}
	case step.Accept:
		if a.Value != "" {
			return form{without: "Answer the prompt with <value>", intent: grammar.Accept, value: a.Value}
		}
		return form{without: "Accept the confirmation", intent: grammar.Accept}
	}
	return plainForms[a.Verb]
}

func (a Action) formInText() form {
	switch side := map[string]string{"start": "before", "end": "after"}[a.Value]; {
	case a.Verb == step.Fill:
		return form{with: "Replace <phrase> with <value> in <target>", without: "Replace <phrase> with <value>", intent: grammar.Replace, purpose: locator.Look, value: a.Value}
	case a.Verb == step.SelectText:
		return form{with: "Select the text <phrase> in <target>", without: "Select the text <phrase>", intent: grammar.SelectText, purpose: locator.Look}
	case a.Verb == step.PlaceCaret && side != "":
		return form{with: "Place the caret " + side + " <phrase> in <target>", without: "Place the caret " + side + " <phrase>", intent: grammar.PlaceCaret, purpose: locator.Look}
	}
	return form{}
}

// formOfField words the giving of a value as a person would for that sort of field.
func (a Action) formOfField() form {
	field := a.Target
	if field == nil {
		field = &page.Element{Role: "textbox"}
	}
	switch {
	case field.Role == "radio" && a.Verb == step.Check, field.Role == "option" && a.Verb.Is(step.Picking):
		return form{with: "Choose <target>", intent: grammar.Pick, purpose: locator.Pick}
	case a.Verb == step.Check, field.Is(page.Checkable) && a.Value == "on":
		return form{with: "Tick <target>", intent: grammar.Check, purpose: locator.Toggle}
	case field.Is(page.Checkable) && a.Value == "off":
		return plainForms[step.Uncheck]
	case a.Value == "":
		return plainForms[step.Clear]
	case a.Verb.Is(step.Picking), field.Type == "select":
		return form{with: "Choose <value> from <target>", intent: grammar.Choose, purpose: locator.Set, value: a.Value}
	case takesTyping(field, a.Verb):
		return form{with: "Type <value> into <target>", intent: grammar.Type, purpose: locator.Write, value: a.Value}
	}
	return form{with: "Set <target> to <value>", intent: grammar.Set, purpose: locator.Set, value: a.Value}
}

// takesTyping reports whether "Type" does to a field what the verb did. It adds to a document, and picks no suggestion.
func takesTyping(field *page.Element, verb step.Verb) bool {
	switch {
	case field.Type == "rich", field.IsNativeDate(), !field.Has("textbox", "searchbox", "combobox"), field.Role == "combobox" && !field.Is(page.Editable):
		return false
	case verb == step.Set:
		return field.Is(page.Multiline) || field.Type == "password"
	}
	return true
}

func formOfKey(key string) form {
	chord, known := english.Key(key)
	if !known {
		return form{}
	}
	words := strings.NewReplacer("Control+", "Ctrl+", "Meta+", "Cmd+").Replace(chord)
	switch {
	case len(chord) == 1:
		words = "the " + Quote(chord) + " key"
	case !strings.Contains(chord, "+") && chord != "Enter" && chord != "Tab" && chord != "Escape":
		words = "the " + chord + " key" // a page may have a button called Delete or Home
	}
	return form{with: "Press " + words + " in <target>", without: "Press " + words, intent: grammar.Press, value: chord}
}

func formOfScroll(side string) form {
	switch side {
	case "":
		return form{with: "Scroll to <target>", intent: grammar.ScrollTo, purpose: locator.Place}
	case "top", "bottom":
		return form{with: "Scroll to the " + side + " of <target>", without: "Scroll to the " + side, intent: grammar.Scroll, purpose: locator.Place}
	case "up", "down", "left", "right":
		return form{with: "Scroll " + side + " in <target>", without: "Scroll " + side, intent: grammar.Scroll, purpose: locator.Place}
	}
	return form{}
}

// write fills in a form's blanks, and returns the step if it reads back.
func (f form) write(a Action, target, destination string) string {
	text := f.with
	if target == "" {
		text = f.without
	}
	value := Value(a.Value)
	if a.Verb == step.Upload {
		files := strings.Split(a.Value, "\n")
		for i, file := range files {
			files[i] = Value(file)
		}
		value = strings.Join(files, " and ")
	}
	text = strings.NewReplacer(theTarget, target, theDestination, destination, theValue, value, thePhrase, Value(a.Phrase)).Replace(text)
	if text == "" || !f.readsBack(text, a) {
		return ""
	}
	return text
}

// readsBack reports whether a text is one step, and every reading of it that the page bears out is the action.
func (f form) readsBack(text string, a Action) (right bool) {
	if steps, err := task.Written(text); err != nil || len(steps) != 1 || task.CheckBraces(text) != nil || grammar.IsGoal(text) {
		return false
	}
	readings, _ := grammar.Parse(text)
	for _, r := range readings {
		if at := slices.IndexFunc(r.Claims, func(claim grammar.Claim) bool { return claim.Value == a.Value && !claim.Not }); at >= 0 {
			r.Target, r.Value = r.Claims[at].Target, a.Value
		}
		target, targetFound := isFound(r.Target, f.purpose, a.Target)
		destination, destinationFound := isFound(r.Destination, locator.Place, a.Destination)
		switch {
		case target && destination && len(r.Then) == 0 && f.says(r.Command, a):
			right = true
		case r.Intent == grammar.Open && f.intent == grammar.SwitchTab:
			// No page calls one of its own tabs a browser tab.
		case !right && !r.Exact && targetFound && destinationFound:
			return false // of two readings that fit, the earlier is done
		}
	}
	return right
}

// isFound reports whether some words locate an element, and whether they locate any. Without an element, there is nothing to refute them.
func isFound(words locator.Query, purpose locator.Purpose, e *page.Element) (same, some bool) {
	if e == nil {
		return true, true
	}
	found, err := (&locator.Finder{Snapshot: e.Snapshot()}).Find(words, purpose)
	return err == nil && locator.IsSame(found.Element, e), err == nil
}

func (f form) says(c grammar.Command, a Action) bool {
	switch {
	case c.Intent != f.intent || c.Phrase != a.Phrase || c.Each != nil:
		return false
	case a.Verb == step.Upload:
		return strings.Join(c.Values, "\n") == a.Value
	case a.Verb == step.Click:
		return c.Modifier == step.Modifier(a.Value)
	case a.Verb == step.Drag, a.Verb == step.Scroll:
		return c.Side == a.Value
	}
	return c.Value == f.value || c.Intent == grammar.Pick
}

// Value is Quote for a text that may have variables. One that is all a variable needs no marks.
func Value(text string) string {
	if names := task.Names(text); len(names) == 1 && text == fmt.Sprintf("{{%s}}", names[0]) {
		return text
	}
	return task.Quote(text)
}

func bareOrQuoted(address string) string {
	if len(english.Read(address)) == 1 {
		return address
	}
	return task.Quote(address)
}
