package widget

import (
	"context"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/planner"
)

// A popup is the list, calendar, dialog or side panel that a field opens.

func click(ctx context.Context, executor planner.Executor, e *page.Element, reason string) error {
	return planner.Do(ctx, executor, journal.Action{Verb: step.Click, Reason: reason}, e)
}

// tryClick is a click that may find things as they should be, or find that it was not the way.
func tryClick(ctx context.Context, executor planner.Executor, e *page.Element, reason string) error {
	return planner.Do(ctx, executor, journal.Action{Verb: step.Click, AllowNoOp: true, Reason: reason}, e)
}

// clickOpener tries the button beside a field that cannot be typed in, after a click on the field itself has shown nothing.
func clickOpener(ctx context.Context, executor planner.Executor, field *page.Element) error {
	last, now := executor.Last(), executor.Page().Refind(field)
	if now == nil || !now.Is(page.ReadOnly) || now.Opener() == nil || len(page.Diff(last.Before, executor.Page()).Appeared) > 0 {
		return nil
	}
	return click(ctx, executor, now.Opener(), fmt.Sprintf("Open %s", field))
}

// popupAround returns all that a field has opened, given a part of it, or nil.
func popupAround(part, field *page.Element) (popup *page.Element) {
	if part == nil || locator.PopupOf(part) == nil {
		return nil
	}
	own := part.Snapshot().Refind(field)
	for around := part.Up(); around != nil && (own == nil || !around.Contains(own)); around = around.Up() {
		if around.Born() > field.Born() {
			popup = around
		}
	}
	return popup
}

// confirm presses the button with which a popup hands over what was picked in it, unless the next step goes on in the popup.
// A button that came only with the pick is that of a form which a command has opened.
func confirm(ctx context.Context, executor planner.Executor, field, picked *page.Element) (pressed bool, err error) {
	popup := popupAround(picked, field)
	if popup == nil {
		return false, nil
	}
	buttons := page.Filter(popup.Within(), func(e *page.Element) bool {
		return e.Has("button", "generic") && e.Is(page.Control) && !e.Is(page.VisuallyHidden) && e.Born() > field.Born() && e != picked &&
			lexicon.ConfirmsChoice(e.Shown()) && e.Closest(func(row *page.Element) bool { return row.Role == "row" }) == nil
	})
	if len(buttons) != 1 {
		return false, nil
	}
	s := executor.Page()
	button := s.Refind(buttons[0])
	if button == nil || button.Is(page.VisuallyHidden|page.Disabled) {
		return false, nil
	}
	// With a Save in the popup and one in the form, the step that follows means the form's.
	twin := slices.ContainsFunc(s.Elements, func(e *page.Element) bool {
		return e.Role == "button" && e.Born() <= field.Born() && e.Shown() == button.Shown()
	})
	if open := popupAround(button, field); open != nil && !twin && nextUses(ctx, open) {
		return false, nil
	}
	return true, click(ctx, executor, button, fmt.Sprintf("Confirm the value of %s", field))
}
