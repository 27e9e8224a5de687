package agent

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/run"
	"github.com/errand/errand/internal/core/verify"
	"github.com/errand/errand/internal/planner"
)

// ledger holds the values that have been entered and not yet handed in.
// A page may put one back long after it read back right: when the field is left, or a save fails.
type ledger struct {
	entries []entry
	// step is that of the latest action, and unsaved says that something was changed and nothing sent since.
	step    int
	unsaved bool
	// typed says that some of it is text, which following a link would lose.
	typed bool
	// fields are those that have been given values in this document, as they were until then.
	fields []*page.Element
	// owed is a draft that the server did not accept, and saved says that what was typed has reached it since.
	owed  *failedDraft
	saved bool
}

type entry struct {
	step          int
	before, after *page.Element
}

func (l *ledger) enter(step int, deed planner.Deed) error {
	l.step = step
	l.noteField(deed)
	l.unsaved = (l.unsaved || edits(deed)) && !deed.Wrote && deed.Before.Document == deed.After.Document
	l.typed = l.unsaved && (l.typed || deed.Verb.Types())
	if err := l.audit(deed.Before); err != nil {
		return err
	}
	if err := l.auditEntered(deed); err != nil {
		return err
	}
	sets := deed.Verb.Types() || deed.Verb == run.Check || deed.Verb == run.Uncheck || deed.Verb == run.Choose && deed.On != nil && deed.On.Type == "select"
	leaves := deed.Verb == run.Press && deed.Value == "Tab"
	// Anything else may have sent or reset the form, and one choice may well undo another.
	l.entries = slices.DeleteFunc(l.entries, func(e entry) bool {
		return !deed.Verb.Types() && !leaves || deed.On == nil && !leaves || deed.On != nil && deed.On.Number == e.before.Number
	})
	if err := l.audit(deed.After); err != nil {
		return err
	}
	// What is typed to narrow a list is meant to go.
	narrows := deed.Verb.Types() && deed.On != nil && deed.On.Role == "combobox" && !verify.IsDate(cmp.Or(deed.After.Successor(deed.On), deed.On))
	if now := deed.After.Successor(deed.On); sets && !narrows && now != nil && !alike(now, deed.On) {
		l.entries = append(l.entries, entry{step, deed.On, now})
	}
	return nil
}

// edits reports whether an action may have changed something that the page has to save.
func edits(deed planner.Deed) bool {
	return mayEdit(deed.Action, deed.On) && deed.Before.URL == deed.After.URL && (deed.Verb.Types() || !deed.Requested)
}

// mayEdit is edits for an action that is still to be taken.
func mayEdit(action run.Action, target *page.Element) bool {
	if target != nil && (target.IsSearch() || target.Has("link", "tab") || target.Is(page.Opener) && action.Verb == run.Click) {
		return false
	}
	return action.Verb.MayCommit() && action.Verb != run.Reload
}

func (l *ledger) noteField(deed planner.Deed) {
	field := deed.On
	if field == nil {
		field = deed.Before.Focused()
	}
	sets := deed.Field() != nil || deed.Verb.Types() || field != nil && field.Is(page.Checkable)
	switch {
	case deed.Before.Document != deed.After.Document, deed.Confirmed && deed.Wrote && planner.HandsIn(deed.Action, deed.On, deed.Before):
		l.fields = nil
	case sets && field != nil && !slices.ContainsFunc(l.fields, func(e *page.Element) bool { return e.Number == field.Number }):
		l.fields = append(l.fields, field)
	}
}

// autosaves reports whether a longer text has been typed where no button could save it.
func (l *ledger) autosaves() bool {
	return slices.ContainsFunc(l.fields, func(e *page.Element) bool { return e.Is(page.Multiline) && !e.IsSearch() && planner.Holder(e) == nil })
}

func alike(a, b *page.Element) bool {
	return a.Value == b.Value && a.Is(page.Checked) == b.Is(page.Checked)
}

// audit fails if a value has gone back to what it was, been cut, or become another number or date.
func (l *ledger) audit(s *page.Snapshot) error {
	for _, e := range l.entries {
		now := s.Successor(e.after)
		if now == nil || alike(now, e.after) || now.Value == "" && becameChip(s, e.after) {
			continue
		}
		if alike(now, e.before) {
			return overruled{e.step, fmt.Errorf("%s took the value and then went back to what it was, so the change was not kept", now)}
		}
		if !verify.Kept(e.after, now) {
			return overruled{e.step, fmt.Errorf("%s took %q and then changed it to %q", now, e.after.Value, now.Value)}
		}
	}
	return nil
}

// auditEntered fails if Enter has made a picker read a date as another. A form that was sent may be emptied or reset.
func (l *ledger) auditEntered(deed planner.Deed) error {
	if deed.Verb != run.Press || deed.Value != "Enter" || deed.Before.Document != deed.After.Document {
		return nil
	}
	reread := ledger{entries: slices.DeleteFunc(slices.Clone(l.entries), func(e entry) bool {
		now := deed.After.Successor(e.after)
		return now == nil || !e.after.Is(page.Focused) || !verify.IsDate(e.after) || !verify.IsDate(now) || deed.Wrote && alike(now, e.before)
	})}
	return reread.audit(deed.After)
}

// becameChip reports whether what a field held now stands beside it, as a tag does.
func becameChip(s *page.Snapshot, field *page.Element) bool {
	return slices.ContainsFunc(s.Elements, func(e *page.Element) bool {
		return e.Box.Gap(field.Box) < 40 && !e.Is(page.Notice|page.Alarming) && english.Mentions(e.Shown(), field.Value)
	})
}
