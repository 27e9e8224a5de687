package planner

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/run"
	"github.com/errand/errand/internal/platform/lazy"
)

// Deed is an action with what came of it.
type Deed struct {
	run.Action
	run.Outcome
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
func (d Deed) Field() *page.Element {
	field := d.On
	if field == nil && d.Before != nil {
		field = d.Before.Focused()
	}
	sets := d.Verb.Types() || slices.Contains([]run.Verb{run.Choose, run.Unchoose, run.Check, run.Uncheck, run.Upload}, d.Verb)
	if !sets || field == nil || field.IsSearch() {
		return nil
	}
	return field
}

var saving = lazy.Regexp(`^(save|submit|create|add|send|post|publish|confirm|apply|update|done|ok|yes|invite|book|order|place|register|sign up|comment|reply|rename|move)\b`)

// Saves reports whether an element is a button that hands in a form or a dialog, by its type or its name.
func Saves(e *page.Element) bool {
	button := e.Has("button", "generic") && e.Is(page.Control) && !e.Is(page.Opener|page.Concealed)
	return button && (e.Is(page.Submits) || saving.MatchString(english.Fold(e.Caption())))
}

// Holder returns the form or dialog that keeps a field's value back until a button is pressed, or nil.
func Holder(field *page.Element) *page.Element {
	return field.Closest(func(around *page.Element) bool {
		return around.Has("form", "dialog", "alertdialog") && slices.ContainsFunc(around.Within(), Saves)
	})
}

// HandsIn reports whether an action is one that would hand in what has been entered.
func HandsIn(action run.Action, target *page.Element, s *page.Snapshot) bool {
	if action.Verb == run.Press && strings.HasSuffix(action.Value, "Enter") {
		if target == nil {
			target = s.Focused()
		}
		modified := strings.HasPrefix(action.Value, "Control") || strings.HasPrefix(action.Value, "Meta")
		return target != nil && (modified || Saves(target) || target.Is(page.Editable) && !target.Is(page.Multiline|page.Expanded) && !target.IsSearch())
	}
	return (action.Verb == run.Click || action.Verb == run.DoubleClick) && target != nil && Saves(target)
}

// HandedIn reports whether the deed sent, or was meant to send, what had been entered.
func (d Deed) HandedIn() bool {
	return d.Wrote && !d.Verb.Types() || HandsIn(d.Action, d.On, d.Before)
}

// Unsent returns a field whose value the deeds have left waiting in its form, or nil.
func Unsent(deeds []Deed) (unsent *page.Element) {
	for _, d := range deeds {
		switch field := d.Field(); {
		case !d.Passed:
		case d.HandedIn():
			unsent = nil
		case field != nil && Holder(field) != nil:
			unsent = field
		}
	}
	return unsent
}
