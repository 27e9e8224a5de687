package demonstration

import (
	"slices"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// patience is how long a button has to show an effect. Someone who goes on sooner may have left it no time to.
const patience = 1500 * time.Millisecond

// dropStrays takes out the clicks and keys that did nothing, or only moved the focus.
func dropStrays(actions []Action) (kept []Action) {
	for i, a := range actions {
		var next Action
		if i+1 < len(actions) {
			next = actions[i+1]
		}
		switch {
		case a.Verb == step.Drag && a.isStray():
			continue
		case a.Verb == step.Press && a.isStrayKey(next):
			continue
		case !a.Verb.Is(step.Clicking):
		case a.onlyFocuses(next):
			continue
		case a.leavesField() && !a.savesField():
			continue
		case a.leavesField() && a.isOnBlank():
			a.Verb, a.Value, a.Target = step.Press, "Tab", a.Before.Focused()
		case a.isStray():
			continue
		case a.isOnBlank() && a.closesPopup():
			a.Verb, a.Value, a.Target = step.Press, "Escape", nil
		}
		kept = append(kept, a)
	}
	return kept
}

func (a Action) isStray() bool {
	// While the page is still busy with the input before, a request may be that one's.
	handled := a.Had(OnPress|OnRelease) || a.Had(Requested) && (len(a.earlier) != 1 || a.Target != nil && a.Target.Is(page.Control))
	switch t := a.Target; {
	case t != nil && t.Is(page.Disabled):
		return true
	case a.Had(Wrote | Invalid):
		return false
	case a.Verb == step.Drag && t != nil && t.Is(page.Editable):
		return true // it selects text
	case a.Verb == step.Drag, a.isOnBlank():
		return !handled || !a.changed()
	case a.Verb == step.RightClick:
		return !handled
	case t.Has("checkbox", "switch", "radio"):
		return t.Role == "radio" && t.Is(page.Checked)
	case !t.Is(page.Control):
		// A text that a script highlights looks the same in a snapshot.
		return !handled || !a.changed() && !a.Had(OnRelease)
	}
	return !handled && !a.changed() && (a.idle > patience || a.Target.Has("generic", "tab"))
}

// isOnBlank reports whether a click was on nothing that has a name: a margin, a backdrop.
func (a Action) isOnBlank() bool {
	t := a.Target
	return t == nil || !t.Is(page.Control) && t.Shown() == "" && !t.Has("image", "canvas", "cell", "gridcell", "row", "paragraph")
}

// onlyFocuses reports whether a click on a field did no more than the step which fills it will. One that brings up the next target did.
func (a Action) onlyFocuses(next Action) bool {
	t := a.Target
	if t == nil || a.Verb == step.RightClick || !t.Is(page.Editable) && t.Type != "select" && t.Type != "range" {
		return false
	}
	return !isNewSince(a.Before, next.Target) || !a.Had(OnPress|OnRelease|Requested)
}

// leavesField reports whether a click beside everything was to get out of a field.
func (a Action) leavesField() bool {
	field := a.Before.Focused()
	return a.Verb == step.Click && field != nil && field.Is(page.Editable) && (a.Target == nil || !a.Target.Is(page.Control)) && !a.Had(OnRelease) && (a.savesField() || !a.closesPopup())
}

// savesField reports whether leaving a field is what handed over its value.
func (a Action) savesField() bool {
	field := a.Before.Focused()
	return field != nil && field.Is(page.Editable) && (a.Had(Wrote) || a.Had(OnPress) && a.After != nil && a.now(field) == nil && field.Closest(isPopup) == nil)
}

func (a Action) closesPopup() bool {
	return a.After != nil && a.After.Document == a.Before.Document && slices.ContainsFunc(page.Diff(a.Before, a.After).Vanished, func(e *page.Element) bool {
		return e.Is(page.Control) && e.Closest(isPopup) != nil
	})
}

func (a Action) isStrayKey(next Action) bool {
	t, now := a.Target, a.now(a.Target)
	inField := t != nil && t.Is(page.Editable)
	switch {
	case a.Caret != nil && !strings.HasPrefix(a.Value, "Arrow") && a.Value != "Escape":
		return a.isKey("Tab", "Shift+Tab") && (now == nil || !now.Is(page.Focused))
	case a.isKey("Tab", "Shift+Tab"):
		return !a.savesField()
	case inField && t.Is(page.Multiline) && a.isKey("Enter", "Shift+Enter"):
		// It is part of the text, unless it sends that.
		goesOn := next.Verb == step.Fill && isSame(t, next.Target) && next.Was != nil && *next.Was == t.Value
		return goesOn && !a.Had(OnPress|Requested) || now != nil && len(now.Value) > len(t.Value)
	case inField && a.isKey("Enter"):
		return !a.Had(OnPress|Requested|Invalid) && !a.changed() && (a.idle > patience || t.Form() == nil && isSame(t, next.Target))
	case inField && a.isKey("ArrowUp", "ArrowDown"):
		// It works a list, unless it moves the caret or steps a number.
		return !a.Had(OnPress) || t.Role == "spinbutton" || a.After != nil && a.After.Caret != a.Before.Caret && t.Is(page.Multiline)
	case t != nil && t.Role == "radio" && strings.HasPrefix(a.Value, "Arrow"):
		return false
	}
	return !a.Had(OnPress|Requested) && (!a.isKey("Escape") || !a.closesPopup())
}

// nameToggles says of a click on a checkbox or a radio button what it was for.
func nameToggles(actions []Action) []Action {
	for i := range actions {
		a := &actions[i]
		switch t := a.Target; {
		case t == nil || !t.Has("checkbox", "switch", "radio"):
		case a.Verb == step.Press && t.Role == "radio" && a.After != nil && a.After.Focused() != nil && a.After.Focused().Role == "radio":
			a.Verb, a.Value, a.Target = step.Check, "", a.After.Focused()
		case a.Verb != step.Click || a.Value != "":
		case t.Is(page.Checked) && t.Role != "radio":
			a.Verb = step.Uncheck
		default:
			a.Verb = step.Check
		}
	}
	return actions
}

// foldUploads joins a click that asked for a file with the file, and drops one that got none.
func foldUploads(actions []Action) (kept []Action) {
	for i := 0; i < len(actions); i++ {
		a := actions[i]
		switch {
		case a.Verb != step.Click || !a.Had(Chooser) && (a.Target == nil || a.Target.Type != "file"):
		case i+1 < len(actions) && actions[i+1].Verb == step.Upload:
			i++
			a.Verb, a.Value = step.Upload, actions[i].Value
			a.absorb(actions[i])
		default:
			continue
		}
		kept = append(kept, a)
	}
	return kept
}
