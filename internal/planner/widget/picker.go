package widget

import (
	"context"
	"fmt"
	"regexp"
	"time"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/core/verify"
	"github.com/errand/errand/internal/planner"
)

// A field with a calendar reads typed text in a form of its own, and makes some date of anything. So its dates are picked.

// showsPicker clicks a field that does not say what it is for, and reports whether that brought up a calendar.
func showsPicker(ctx context.Context, executor planner.Executor, field *page.Element) (bool, error) {
	before := calendarOn(executor.Page())
	if before != nil && field.Is(page.Focused) {
		return before.days[0].Closest(func(e *page.Element) bool { return e.Is(page.Floating) && !e.Contains(field) }) != nil, nil
	}
	if err := tryClick(ctx, executor, field, fmt.Sprintf("Click %s", field)); err != nil {
		return false, err
	}
	after := calendarOn(executor.Page())
	return after != nil && (before == nil || after.days[0].Number != before.days[0].Number), nil
}

// openPicker reports whether a field has a calendar, and leaves that open.
func openPicker(ctx context.Context, executor planner.Executor, field *page.Element) (bool, error) {
	if now := executor.Page().Refind(field); calendarOn(executor.Page()) == nil || now == nil || !now.Is(page.Focused|page.Expanded) {
		action := journal.Action{Verb: step.Click, AllowNoOp: field.Is(page.Editable), Reason: fmt.Sprintf("Open the calendar of %s", field)}
		if err := planner.Do(ctx, executor, action, field); err != nil {
			return false, err
		}
		if err := clickOpener(ctx, executor, field); err != nil {
			return false, err
		}
	}
	return !isTypable(field) || executor.Await(ctx, brief, func(s *page.Snapshot) error {
		if calendarOn(s) == nil {
			return planner.RetryableError("no calendar has opened")
		}
		return nil
	}) == nil, nil
}

// pickMoment picks a date in the field's open calendar, and sees that the field has taken it.
func pickMoment(ctx context.Context, executor planner.Executor, field *page.Element, date english.Moment) error {
	if err := PickDay(ctx, executor, date.Time); err != nil {
		return err
	}
	if date.HasClock {
		if err := setClock(ctx, executor, field, date.Time); err != nil {
			return err
		}
	}
	if _, err := confirm(ctx, executor, field, executor.Last().On); err != nil {
		return err
	}
	return executor.Await(ctx, 3*brief, func(s *page.Snapshot) error {
		now := s.Refind(field)
		if now == nil {
			return nil
		}
		holds, known := verify.HoldsDate(now, date)
		// A calendar that stays open waits for the next step to confirm it, or to end a range.
		waits := calendarOn(s) != nil && (!known || now.Value == field.Value)
		if holds || waits || !known && showsDay(now.Value+" "+now.Content()+" "+now.Name, date.Time) {
			return nil
		}
		return planner.RetryableError(fmt.Sprintf("%s shows %q after %s was picked, so the date was not kept", now, now.Value+now.Text, spelled(date)))
	})
}

// setClock gives the time to a field whose day has been picked: in the form that it now shows, or in the calendar's own fields.
func setClock(ctx context.Context, executor planner.Executor, field *page.Element, at time.Time) error {
	now, c := executor.Page().Refind(field), calendarOn(executor.Page())
	if now != nil && isTypable(now) {
		if layout := english.LayoutOf(now.Value); english.HasClock(layout) {
			return fill(ctx, executor, now, at.Format(layout))
		}
	}
	if c == nil {
		return nil
	}
	if listed := firstOf(c.view(executor.Page()), func(e *page.Element) bool { return !e.Is(page.Editable) && isTime(e.Shown(), at) }); listed != nil {
		return tryClick(ctx, executor, listed, "Pick "+at.Format("15:04"))
	}
	_, err := pickClock(ctx, executor, at, c.view)
	return err
}

// showsDay reports whether text has the day and the month of a date, in whatever form.
func showsDay(text string, date time.Time) bool {
	has := func(pattern string) bool { return regexp.MustCompile(`(?i)` + pattern).MatchString(text) }
	return has(fmt.Sprintf(`(^|\D)0?%d(\D|$)`, date.Day())) && has(fmt.Sprintf(`%s|(^|\D)0?%d(\D|$)`, date.Format("Jan"), date.Month())) || has(`today|tomorrow|yesterday`)
}
