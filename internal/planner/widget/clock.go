package widget

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/planner"
)

// timeIn reads a time of day that has no date with it.
func timeIn(text string) (time.Time, bool) {
	if len(text) > len("12:00:00 midnight") {
		return time.Time{}, false
	}
	m, ok := english.Date(text, time.Time{})
	return m.Time, ok && m.HasClock && !m.HasMonth
}

// isTime reports whether a text says this time of day, in whatever form.
func isTime(text string, at time.Time) bool {
	shown, ok := timeIn(text)
	return ok && shown.Format(time.TimeOnly) == at.Format(time.TimeOnly)
}

var timeWords = regexp.MustCompile(`\b(time\w*|\w*picker|clock|hh mm)\b`)

// takesTime reports whether the value is a time of day, and the field may have a picker for it.
func takesTime(field *page.Element, value string) bool {
	if _, ok := timeIn(value); !ok || field.IsNativeDate() || field.Type == "select" || field.Is(page.Multiline|page.Checkable) || field.IsStepped() {
		return false
	}
	_, holdsTime := timeIn(field.Value)
	return !isTypable(field) || clockPartsOf(membersOf(field)) != nil || field.Is(page.HasPopup) || holdsTime || timeWords.MatchString(english.Fold(field.Words()+" "+field.Label))
}

// setTime gives a field a time of day: in its parts, in the columns or the list that it opens, or else by typing.
func setTime(ctx context.Context, executor planner.Executor, field *page.Element, written string) error {
	at, _ := timeIn(written)
	if parts := clockPartsOf(membersOf(field)); parts != nil {
		return setParts(ctx, executor, field, parts, at)
	} else if inner := page.Filter(field.Within(), isEditable); len(inner) == 1 {
		return set(ctx, executor, inner[0], written)
	}
	d := dropdown{executor: executor, field: field}
	if err := d.open(ctx, written); err != nil {
		return err
	}
	d.awaitPopup(ctx)
	picked, err := pickClock(ctx, executor, at, func(s *page.Snapshot) []*page.Element {
		return s.All(func(e *page.Element) bool { return e.Born() > field.Born() && !e.Is(page.VisuallyHidden) })
	})
	switch {
	case err != nil:
		return err
	case !picked && isTypable(field) && !d.offers(written):
		return fill(ctx, executor, field, written)
	case !picked:
		return d.choose(ctx, written, false)
	}
	last := executor.Last().On
	if _, err := confirm(ctx, executor, field, last); err != nil {
		return err
	}
	return executor.Await(ctx, 3*brief, func(s *page.Snapshot) error {
		now := s.Refind(field)
		if now == nil || isTime(now.Value+now.Content(), at) {
			return nil
		}
		_, readable := timeIn(now.Value + now.Content())
		changed := wasRenamed(field, now)
		popup := popupAround(s.Refind(last), field)
		if changed && !readable || !changed && popup != nil && nextUses(ctx, popup) {
			return nil
		}
		return planner.RetryableError(fmt.Sprintf("%s shows %q after %s was picked, so the time was not kept", now, now.Value+now.Content(), written))
	})
}

// pickClock sets a time in the columns or the fields of an open picker, and reports whether it has either.
func pickClock(ctx context.Context, executor planner.Executor, at time.Time, view func(*page.Snapshot) []*page.Element) (bool, error) {
	shown := view(executor.Page())
	columns, half := columnsIn(shown), firstOf(shown, isHalfOfDay)
	if len(columns) < 2 {
		parts := clockPartsOf(shown)
		return parts != nil, typeClock(ctx, executor, shown, parts, at)
	}
	hour := at.Hour()
	// A column of twelve hours begins with 12, or with 0.
	if half != nil && entryOf(columns[0], 13) == nil {
		if hour %= 12; hour == 0 && entryOf(columns[0], 0) == nil {
			hour = 12
		}
	}
	for i, n := range []int{hour, at.Minute(), at.Second()}[:min(len(columns), 3)] {
		unit := []string{"hour", "minute", "second"}[i]
		if columns = columnsIn(view(executor.Page())); i >= len(columns) {
			break
		}
		entry := entryOf(columns[i], n)
		if entry == nil {
			return true, fmt.Errorf("the picker has no %s %d; it offers %s", unit, n, page.Shorten(textsOf(columns[i]), 120))
		}
		if err := tryClick(ctx, executor, entry, fmt.Sprintf("Pick the %s %d", unit, n)); err != nil {
			return true, err
		}
	}
	return true, pickHalf(ctx, executor, view(executor.Page()), at)
}

// columnsIn finds the runs of small numbers that stand one under another. The days of a calendar run across.
func columnsIn(view []*page.Element) (columns [][]*page.Element) {
	for _, e := range view {
		if _, err := strconv.Atoi(e.Shown()); err != nil || len(e.Shown()) > 2 {
			continue
		}
		if n := len(columns) - 1; n >= 0 {
			above := columns[n][len(columns[n])-1].Box
			if above.X < e.Box.Right() && e.Box.X < above.Right() && e.Box.Y > above.Y {
				columns[n] = append(columns[n], e)
				continue
			}
		}
		columns = append(columns, []*page.Element{e})
	}
	// Minutes may go by the half hour, and hours never by so little.
	first := slices.IndexFunc(columns, func(column []*page.Element) bool { return len(column) >= 5 })
	if first < 0 {
		return nil
	}
	return slices.DeleteFunc(columns[first:], func(column []*page.Element) bool { return len(column) < 2 })
}

func entryOf(column []*page.Element, n int) *page.Element {
	return firstOf(column, func(e *page.Element) bool { shown, _ := strconv.Atoi(e.Shown()); return shown == n })
}

func textsOf(elements []*page.Element) string {
	var texts []string
	for _, e := range elements {
		texts = append(texts, e.Shown())
	}
	return strings.Join(texts, ", ")
}

func isHalfOfDay(e *page.Element) bool {
	return strings.EqualFold(e.Shown(), "am") || strings.EqualFold(e.Shown(), "pm")
}

// pickHalf clicks AM or PM. Where only one is shown, a click switches it.
func pickHalf(ctx context.Context, executor planner.Executor, view []*page.Element, at time.Time) error {
	halves := page.Filter(view, isHalfOfDay)
	wanted := firstOf(halves, func(e *page.Element) bool { return strings.EqualFold(e.Shown(), at.Format("PM")) })
	switch reason := "Switch to " + at.Format("PM"); {
	case len(halves) == 1 && wanted == nil:
		return click(ctx, executor, halves[0], reason)
	case len(halves) > 1 && wanted != nil:
		return tryClick(ctx, executor, wanted, reason)
	}
	return nil
}

// typeClock fills in a picker's own fields for the hour and the minute, if it has them.
func typeClock(ctx context.Context, executor planner.Executor, view []*page.Element, parts map[*page.Element]string, at time.Time) error {
	if parts == nil {
		return nil
	}
	minute := firstOf(view, func(e *page.Element) bool { return parts[e] == "04" })
	// The hour comes last and is left by a click, as such fields count only once they are left.
	for _, part := range slices.Backward(view) {
		if layout := parts[part]; layout != "" && (layout != "05" || at.Second() != 0) {
			if err := setPart(ctx, executor, part, layout, at); err != nil {
				return err
			}
		}
	}
	if minute.Is(page.Editable) {
		if err := tryClick(ctx, executor, minute, "Leave the hour"); err != nil {
			return err
		}
	}
	var halves []*page.Element
	for _, half := range page.Filter(view, isHalfOfDay) {
		if now := executor.Page().Refind(half); now != nil && parts[half] == "" {
			halves = append(halves, now)
		}
	}
	return pickHalf(ctx, executor, halves, at)
}

func firstOf(elements []*page.Element, test func(*page.Element) bool) *page.Element {
	if at := slices.IndexFunc(elements, test); at >= 0 {
		return elements[at]
	}
	return nil
}
