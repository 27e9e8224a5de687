package agent

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/core/verify"
	"github.com/errand/errand/internal/planner"
)

// pendingInputs holds the values that have been entered and not yet handed in.
// A page may put one back long after it read back right: when the field is left, or a save fails.
type pendingInputs struct {
	entries []entry
	// step is that of the latest action, and unsaved says that something was changed and nothing sent since.
	step    int
	unsaved bool
	// typed says that some of it is text, which following a link would lose.
	typed bool
	// fields are those that have been given values in this document, as they were until then.
	fields []*page.Element
	// failedDraft is a draft that the server did not accept, and saved says that what was typed has reached it since.
	failedDraft *draftFailure
	saved       bool
}

type entry struct {
	step          int
	before, after *page.Element
}

func (l *pendingInputs) enter(stepNumber int, result planner.ActionResult) error {
	l.step = stepNumber
	l.noteField(result)
	l.unsaved = (l.unsaved || edits(result)) && !result.Wrote && result.Before.Document == result.After.Document
	l.typed = l.unsaved && (l.typed || result.Verb.Types())
	if err := l.recheck(result.Before); err != nil {
		return err
	}
	if err := l.recheckEntered(result); err != nil {
		return err
	}
	sets := result.Verb.Is(step.Typing|step.Toggling) || result.Verb == step.Choose && result.On != nil && result.On.Type == "select"
	leaves := result.Verb == step.Press && result.Value == "Tab"
	// Anything else may have sent or reset the form, and one choice may well undo another.
	l.entries = slices.DeleteFunc(l.entries, func(e entry) bool {
		return !result.Verb.Types() && !leaves || result.On == nil && !leaves || result.On != nil && result.On.Number == e.before.Number
	})
	if err := l.recheck(result.After); err != nil {
		return err
	}
	// What is typed to narrow a list is meant to go.
	narrows := result.Verb.Types() && result.On != nil && result.On.Role == "combobox" && !verify.IsDate(cmp.Or(result.After.Refind(result.On), result.On))
	if now := result.After.Refind(result.On); sets && !narrows && now != nil && !alike(now, result.On) {
		l.entries = append(l.entries, entry{stepNumber, result.On, now})
	}
	return nil
}

// edits reports whether an action may have changed something that the page has to save.
func edits(result planner.ActionResult) bool {
	return mayEdit(result.Action, result.On) && result.Before.URL == result.After.URL && (result.Verb.Types() || !result.Requested)
}

// mayEdit is edits for an action that is still to be taken.
func mayEdit(action journal.Action, target *page.Element) bool {
	if target != nil && (target.IsSearch() || target.Has("link", "tab") || target.Is(page.HasPopup) && action.Verb == step.Click) {
		return false
	}
	return action.Verb.MayCommit() && action.Verb != step.Reload
}

func (l *pendingInputs) noteField(result planner.ActionResult) {
	field := result.On
	if field == nil {
		field = result.Before.Focused()
	}
	sets := result.Field() != nil || result.Verb.Types() || field != nil && field.Is(page.Checkable)
	switch {
	case result.Before.Document != result.After.Document, result.Confirmed && result.Wrote && planner.Submits(result.Action, result.On, result.Before):
		l.fields = nil
	case sets && field != nil && !slices.ContainsFunc(l.fields, func(e *page.Element) bool { return e.Number == field.Number }):
		l.fields = append(l.fields, field)
	}
}

// autosaves reports whether a longer text has been typed where no button could save it.
func (l *pendingInputs) autosaves() bool {
	return slices.ContainsFunc(l.fields, func(e *page.Element) bool {
		return e.Is(page.Multiline) && !e.IsSearch() && planner.OwningForm(e) == nil
	})
}

func alike(a, b *page.Element) bool {
	return a.Value == b.Value && a.Is(page.Checked) == b.Is(page.Checked)
}

// recheck fails if a value has gone back to what it was, been cut, or become another number or date.
func (l *pendingInputs) recheck(s *page.Snapshot) error {
	for _, e := range l.entries {
		now := s.Refind(e.after)
		if now == nil || alike(now, e.after) || now.Value == "" && becameChip(s, e.after) {
			continue
		}
		if alike(now, e.before) {
			return lateFailure{e.step, fmt.Errorf("%s took the value and then went back to what it was, so the change was not kept", now)}
		}
		if !verify.Kept(e.after, now) {
			return lateFailure{e.step, fmt.Errorf("%s took %q and then changed it to %q", now, e.after.Value, now.Value)}
		}
	}
	return nil
}

// recheckEntered fails if Enter has made a picker read a date as another. A form that was sent may be emptied or reset.
func (l *pendingInputs) recheckEntered(result planner.ActionResult) error {
	if result.Verb != step.Press || result.Value != "Enter" || result.Before.Document != result.After.Document {
		return nil
	}
	reread := pendingInputs{entries: slices.DeleteFunc(slices.Clone(l.entries), func(e entry) bool {
		now := result.After.Refind(e.after)
		return now == nil || !e.after.Is(page.Focused) || !verify.IsDate(e.after) || !verify.IsDate(now) || result.Wrote && alike(now, e.before)
	})}
	return reread.recheck(result.After)
}

// becameChip reports whether what a field held now stands beside it, as a tag does.
func becameChip(s *page.Snapshot, field *page.Element) bool {
	return slices.ContainsFunc(s.Elements, func(e *page.Element) bool {
		return e.Box.Gap(field.Box) < 40 && !e.Is(page.LiveRegion|page.ErrorStyled) && english.Mentions(e.Shown(), field.Value)
	})
}
