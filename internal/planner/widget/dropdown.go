package widget

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/planner"
)

// dropdown is a field whose options the page draws.
type dropdown struct {
	executor planner.Executor
	field    *page.Element
	// since is the page before the list opened, or nil if it was open already.
	since *page.Snapshot
}

func (d *dropdown) now() *page.Element { return d.executor.Page().Refind(d.field) }

// holds reports whether an element may be one of the dropdown's options.
func (d *dropdown) holds(e *page.Element) bool {
	now := d.now()
	switch {
	case e == now || e.Is(page.Editable) || locator.EditorOf(e) != nil:
		return false
	case now != nil && now.Contains(e):
		// A dropdown shows its value within itself, which is no option.
		return now.Has("group", "radiogroup", "listbox") || e.Has("option", "menuitem") || e.Born() > now.Born()
	case d.since != nil:
		old := d.since.Element(e.Number)
		return old == nil || old.Is(page.VisuallyHidden) && !e.Is(page.VisuallyHidden)
	}
	return now != nil && (now.Is(page.Expanded) || now.Is(page.Focused)) && e.Has("option", "menuitem", "menuitemradio", "menuitemcheckbox") && (e.Born() > 0 || now.Is(page.Expanded))
}

func (d *dropdown) find(s *page.Snapshot, value string) (*page.Element, error) {
	// "2:30 PM" is the option "14:30", and never "2:30 AM" or "2:30".
	if at, ok := timeIn(value); ok {
		if option := firstOf(s.Elements, func(e *page.Element) bool { return isTime(e.Shown(), at) && d.holds(e) }); option != nil {
			return option, nil
		}
	}
	finder := locator.Finder{Snapshot: s, Only: d.holds}
	wanted := locator.Query{Words: value, Alternatives: []locator.Alternative{{Name: value}}}
	if n := english.Ordinal(value); n != 0 {
		wanted.Alternatives = append(wanted.Alternatives, locator.Alternative{Kind: locator.Option, Ordinal: n, Doubt: 0.1})
	}
	found, err := finder.Find(wanted, locator.Pick)
	if missing, ok := errors.AsType[*locator.Missing](err); ok {
		missing.What = "option of " + d.field.String()
		if coded := suggestionFor(value, s.All(func(e *page.Element) bool {
			return e.Shown() != "" && !e.Is(page.VisuallyHidden|page.LiveRegion) && d.holds(e)
		})); coded != nil {
			return coded, nil
		}
	}
	return found.Element, err
}

func (d *dropdown) offers(value string) bool {
	_, err := d.find(d.executor.Page(), value)
	return err == nil
}

func (d *dropdown) isOpen() bool {
	return slices.ContainsFunc(d.executor.Page().Elements, func(e *page.Element) bool {
		return d.holds(e) && !e.Is(page.VisuallyHidden) && (e.Has("option", "menuitem", "menuitemradio", "menuitemcheckbox", "radio", "checkbox") || e.Is(page.Control) && locator.PopupOf(e) != nil && locator.PopupOf(e).Born() > d.field.Born())
	})
}

func (d *dropdown) open(ctx context.Context, value string) error {
	if now := d.now(); d.isOpen() || now != nil && (now.Has("group", "radiogroup") || now.Is(page.Expanded) && d.offers(value)) {
		return nil
	}
	// An earlier step may have opened it.
	if last := d.executor.Last(); last.Verb == step.Click && last.On != nil && last.On.Number == d.field.Number && d.since == nil {
		if d.since = last.Before; d.isOpen() {
			return nil
		}
	}
	d.since = d.executor.Page()
	action := journal.Action{Verb: step.Click, AllowNoOp: d.field.Is(page.Editable), Reason: fmt.Sprintf("Open %s", d.field)}
	if err := planner.Do(ctx, d.executor, action, d.field); err != nil {
		return err
	}
	return clickOpener(ctx, d.executor, d.field)
}

// awaitPopup gives a field that may have no popup a moment to fade one in.
func (d *dropdown) awaitPopup(ctx context.Context) {
	// What it finds is looked at by the caller.
	_ = d.executor.Await(ctx, brief, func(s *page.Snapshot) error {
		if !slices.ContainsFunc(s.Elements, func(e *page.Element) bool { return e.Shown() != "" && !e.Is(page.VisuallyHidden) && d.holds(e) }) {
			return planner.RetryableError("nothing has opened")
		}
		return nil
	})
}

// seek finds the option, typing to narrow the list if it has a place for that. With freeText it returns nil if there is no list.
func (d *dropdown) seek(ctx context.Context, value string, freeText bool) (option *page.Element, err error) {
	look := func(s *page.Snapshot) (err error) {
		option, err = d.find(s, value)
		return err
	}
	if box := d.dialogSearch(); box != nil && !d.offersExactly(value) {
		if err = d.search(ctx, box, value); err == nil {
			err = d.executor.Await(ctx, planner.Timeout, look)
		}
		return option, err
	}
	if d.offers(value) {
		return option, look(d.executor.Page())
	}
	search := d.executor.Page().Focused()
	if now := d.now(); search != nil && search.Is(page.Editable) && !search.Is(page.ReadOnly) && (search.Fresh() || now == nil || now.Contains(search) || now.Box.Gap(search.Box) < 4) {
		if d.since == nil {
			d.since = d.executor.Page()
		}
		if err := fill(ctx, d.executor, search, value); err != nil {
			return nil, err
		}
		if freeText && d.executor.Await(ctx, brief, look) != nil && !d.isOpen() && len(page.Diff(d.since, d.executor.Page()).Appeared) == 0 {
			return nil, nil
		}
	}
	err = d.executor.Await(ctx, planner.Timeout, look)
	return option, err
}

// finish confirms or closes a list that stays open for more, since some pages save only then, and reads the choice back.
func (d *dropdown) finish(ctx context.Context, picked *page.Element, values []string) error {
	last := d.executor.Last()
	// A popup with more to fill in is a form, for the next steps to go on with.
	if popup := popupAround(picked, d.field); popup != nil && !opensDialog(d.field) && slices.ContainsFunc(popup.Within(), asksForMore) &&
		slices.ContainsFunc(popup.Within(), func(e *page.Element) bool { return e.Role == "button" && lexicon.ConfirmsChoice(e.Shown()) }) {
		return nil
	}
	confirmed, err := confirm(ctx, d.executor, d.field, picked)
	if err != nil || confirmed && !opensDialog(d.field) {
		return err
	}
	if !confirmed && d.since != nil && d.isOpen() && last.Before.Document == last.After.Document {
		option := d.executor.Page().Refind(last.On)
		waits := slices.ContainsFunc(d.executor.Page().Elements, func(e *page.Element) bool {
			return d.holds(e) && e.Role == "button" && (lexicon.AppliesChoice(e.Caption()) || opensDialog(d.field) && nextUses(ctx, e))
		})
		if now := d.now(); waits || option == nil && now != nil && !now.Is(page.Expanded) {
			return nil // a submenu or a form, for the next step to go on with
		}
		if err := d.close(ctx); err != nil {
			return err
		}
	}
	// A menu runs a command; only a field keeps a value.
	if last.On == nil || last.On.Role != "option" && !opensDialog(d.field) || last.Before.URL != d.executor.Page().URL || d.field.Role == "listbox" {
		return nil
	}
	return d.executor.Await(ctx, 3*brief, func(s *page.Snapshot) error {
		now := s.Refind(d.field)
		for _, value := range values {
			if now != nil && !shows(s, now, value) && !shows(s, now, picked.Caption()) && !wasRenamed(d.field, now) && (!opensDialog(now) || slices.Equal(now.Entries(), d.field.Entries())) {
				return planner.RetryableError(fmt.Sprintf("%s does not show %q after it was chosen, so the choice was not kept", now, value))
			}
		}
		return nil
	})
}

func asksForMore(e *page.Element) bool {
	return isTypable(e) && !e.Is(page.VisuallyHidden) && !lexicon.IsSearchField(e.Words()) && e.Role != "searchbox" || e.Type == "file"
}

// close tries Escape, and then the field itself for a list that takes no notice of the key.
// In a dialog the field comes first if it can be reached, as Escape may close the dialog too.
func (d *dropdown) close(ctx context.Context) error {
	const reason = "Close the list"
	isOpen := func() bool { return d.now() != nil && d.now().Is(page.Expanded) && d.isOpen() }
	dialog := locator.PopupOf(d.now())
	clicked := isOpen() && dialog != nil && !d.now().Is(page.Editable|page.Inert) && slices.ContainsFunc(dialog.Within(), func(e *page.Element) bool { return e.Is(page.Control) && d.holds(e) })
	if clicked {
		if err := tryClick(ctx, d.executor, d.now(), reason); err != nil || !isOpen() {
			return err
		}
	}
	err := planner.Do(ctx, d.executor, journal.Action{Verb: step.Press, Value: "Escape", Reason: reason}, nil)
	if err == nil && !clicked && isOpen() {
		return tryClick(ctx, d.executor, d.now(), reason)
	}
	return err
}
