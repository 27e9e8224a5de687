package widget

import (
	"context"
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

// Some fields list their options in a dialog or a side panel, with a search of its own and a row for each.

// opensDialog reports whether a field is one whose value is looked up.
func opensDialog(field *page.Element) bool {
	return field.IsPicker() || field.Is(page.ReadOnly) && !field.Is(page.HasPopup) && field.Opener() != nil
}

// hasEntry reports whether a picker or a tag box shows the value as one that it holds.
func hasEntry(field *page.Element, value string) bool {
	return slices.ContainsFunc(field.Entries(), func(entry string) bool { return english.Fold(entry) == english.Fold(value) })
}

// dialogSearch returns the search box of a dialog that the field has opened, or nil.
func (d *dropdown) dialogSearch() *page.Element {
	boxes := d.executor.Page().All(func(e *page.Element) bool {
		if !isTypable(e) || e.Born() <= d.field.Born() || e.Is(page.VisuallyHidden|page.Inert) {
			return false
		}
		popup := locator.PopupOf(e)
		large := popup != nil && popup.Born() > d.field.Born() && (opensDialog(d.field) || popup.Is(page.Modal) || popup.Role == "dialog")
		return large && (e.IsSearch() || lexicon.IsSearchField(e.Words()+" "+e.Label))
	})
	if len(boxes) != 1 {
		return nil
	}
	return boxes[0]
}

// search narrows a dialog's list, and starts the search if typing has not.
func (d *dropdown) search(ctx context.Context, box *page.Element, value string) error {
	if err := fill(ctx, d.executor, box, value); err != nil {
		return err
	}
	last := d.executor.Last()
	if d.offersExactly(value) || last.Requested || slices.ContainsFunc(page.Diff(last.Before, last.After).Vanished, func(e *page.Element) bool { return e.Box.Y > box.Box.Bottom() }) {
		return nil
	}
	reason := fmt.Sprintf("Search for %q", value)
	if now := d.executor.Page().Refind(box); now != nil && now.Opener() != nil && now.Opener().Is(page.Control) {
		return tryClick(ctx, d.executor, now.Opener(), reason)
	}
	return planner.Do(ctx, d.executor, journal.Action{Verb: step.Press, Value: "Enter", AllowNoOp: true, Reason: reason}, box)
}

func (d *dropdown) offersExactly(value string) bool {
	option, err := d.find(d.executor.Page(), value)
	return err == nil && (english.Fold(option.Caption()) == english.Fold(value) || english.Ordinal(value) != 0)
}

// selectorOf returns the checkbox, radio button or Select button of an option's row, or else the option.
func selectorOf(option *page.Element) *page.Element {
	row := option.Closest(func(e *page.Element) bool { return e.Has("row", "listitem") })
	if row == nil || option.Is(page.Checkable) || option.Has("option", "menuitem", "button") || locator.PopupOf(row) == nil {
		return option
	}
	selectors := page.Filter(row.Within(), func(e *page.Element) bool {
		return e.Has("checkbox", "radio") || e.Has("button", "link") && lexicon.ConfirmsChoice(e.Shown())
	})
	if len(selectors) != 1 {
		return option
	}
	return selectors[0]
}
