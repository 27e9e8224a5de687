package planner

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// ActionResult is an action with what came of it.
type ActionResult struct {
	journal.Action
	journal.Observation
	// On is the target as it was before the action, if there was one.
	On *page.Element
	// Passed says that the run could go on from it, and Confirmed that the checks proved it.
	Passed, Confirmed bool
	// Editing are the fields in which typed text is still unsaved after it.
	Editing []*page.Element
	// Step is the number of its step or sub-goal in the journal, and Number its own among the run's actions.
	Step, Number int
}

// Field is what an action gave a value to, or nil. A search is not kept anywhere, so its box does not count.
func (d ActionResult) Field() *page.Element {
	field := d.On
	if field == nil && d.Before != nil {
		field = d.Before.Focused()
	}
	if !d.Verb.Is(step.Editing) || field == nil || field.IsSearch() {
		return nil
	}
	return field
}

// IsSubmitButton reports whether an element is a button that submits a form or a dialog, by its type or its name.
func IsSubmitButton(e *page.Element) bool {
	button := e.Has("button", "generic") && e.Is(page.Control) && !e.Is(page.HasPopup|page.VisuallyHidden)
	return button && (e.Is(page.Submits) || lexicon.IsSubmit(e.Caption()))
}

// OwningForm returns the form or dialog that keeps a field's value back until a button is pressed, or nil.
func OwningForm(field *page.Element) *page.Element {
	return field.Closest(func(around *page.Element) bool {
		return around.Has("form", "dialog", "alertdialog") && slices.ContainsFunc(around.Within(), IsSubmitButton)
	})
}

// Submits reports whether an action is one that would submit what has been entered.
func Submits(action journal.Action, target *page.Element, s *page.Snapshot) bool {
	if action.Verb == step.Press && strings.HasSuffix(action.Value, "Enter") {
		if target == nil {
			target = s.Focused()
		}
		modified := strings.HasPrefix(action.Value, "Control") || strings.HasPrefix(action.Value, "Meta")
		return target != nil && (modified || IsSubmitButton(target) || target.Is(page.Editable) && !target.Is(page.Multiline|page.Expanded) && !target.IsSearch())
	}
	return action.Verb.Is(step.Activating) && target != nil && IsSubmitButton(target)
}

// Submitted reports whether the action sent, or was meant to send, what had been entered.
func (d ActionResult) Submitted() bool {
	return d.Wrote && !d.Verb.Types() || Submits(d.Action, d.On, d.Before)
}

// PendingField returns a field whose value the actions have left waiting in its form, or nil.
func PendingField(results []ActionResult) (pending *page.Element) {
	for _, d := range results {
		switch field := d.Field(); {
		case !d.Passed:
		case d.Submitted():
			pending = nil
		case field != nil && OwningForm(field) != nil:
			pending = field
		}
	}
	return pending
}
