package widget

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/planner"
)

var dateWords = regexp.MustCompile(`\b(date\w*|\w*picker|day|due|deadline|when|birth\w*|born|dob|calendar|from|until|start\w*|ends?|expir\w+|arriv\w+|depart\w*|return|check (in|out)|period|range)\b`)

// datesFor lists the dates that a value may mean, unless the field could not be one for dates.
func datesFor(field *page.Element, value string) []english.Moment {
	dates := english.Dates(value, field.Snapshot().Now())
	if dates == nil || field.IsNativeDate() {
		return dates
	}
	// A list of weekdays takes "Friday" as it is.
	listed := field.Type == "select" || field.Has("listbox", "radiogroup") || field.Role == "combobox" && dates[0].Relative && !strings.Contains(value, " ")
	// A list may have "03/04/2031" as an option.
	listed = listed || len(dates) > 1 && !field.Is(page.Editable) && partsOf(field) == nil
	if !dates[0].HasDay || listed || field.Is(page.Multiline|page.Checkable) || field.IsSearch() || field.Type == "password" {
		return nil
	}
	return dates
}

// isForDates reports whether a field shows that it is. In a title, "next Friday" is just words.
func isForDates(field *page.Element) bool {
	holdsDate := english.Dates(field.Value+field.Text, field.Snapshot().Now()) != nil
	named := dateWords.MatchString(english.Fold(strings.Join(append([]string{field.Name, field.Label, field.Text, field.Hints}, field.Aliases...), " ")))
	return field.IsNativeDate() || named || holdsDate || field.DateLayout() != "" || field.Is(page.ReadOnly) || len(partsOf(field)) > 0
}

// TakesDate reports whether the value is a date, and the field shows that it is one for dates.
func TakesDate(field *page.Element, value string) bool {
	return datesFor(field, value) != nil && isForDates(field)
}

func isTypable(field *page.Element) bool { return field.Is(page.Editable) && !field.Is(page.ReadOnly) }

func setDate(ctx context.Context, executor planner.Executor, field *page.Element, written string) error {
	dates, stated, held := datesFor(field, meant(ctx, written)), field.DateLayout(), english.LayoutOf(field.Value)
	date, doubt := settle(field, written, dates, cmp.Or(stated, held))
	switch parts := partsOf(field); {
	case doubt != nil && (field.IsNativeDate() || parts != nil || !isTypable(field) || cmp.Or(stated, held) != ""):
		return doubt
	case field.IsNativeDate():
		return setNative(ctx, executor, field, written, date)
	case parts != nil:
		if date.HasClock {
			maps.Copy(parts, clockPartsOf(membersOf(field)))
		}
		return setParts(ctx, executor, field, parts, date.Time)
	case isTypable(field) && stated != "":
		return fill(ctx, executor, field, rewrite(field.Value, stated, date))
	case isTypable(field) && held == time.DateOnly:
		return fill(ctx, executor, field, date.Format(held))
	}
	switch picks, err := openPicker(ctx, executor, field); {
	case err != nil:
		return err
	case picks && doubt != nil:
		return doubt
	case picks:
		return pickMoment(ctx, executor, field, date)
	case held != "":
		written = rewrite(field.Value, held, date)
	case date.Relative && date.HasClock:
		written = date.Format("2006-01-02 15:04")
	case date.Relative:
		written = date.Format(time.DateOnly)
	}
	return fill(ctx, executor, field, written)
}

var unpadded = strings.NewReplacer("2006", "2006", "01", "1", "02", "2")

// settle picks between 3 April and 4 March for "03/04/2031". Only a field whose own form that is can say which it means.
func settle(field *page.Element, written string, dates []english.Moment, layout string) (english.Moment, error) {
	if len(dates) == 1 {
		return dates[0], nil
	}
	layout, _, _ = strings.Cut(unpadded.Replace(layout), " ")
	day, _, _ := strings.Cut(strings.TrimSpace(written), " ")
	for _, date := range dates {
		if t, err := time.Parse(layout, day); err == nil && t.YearDay() == date.YearDay() {
			return date, nil
		}
	}
	return dates[0], fmt.Errorf("%q could be %s or %s, and %s does not settle which; write one of those", written, spelled(dates[0]), spelled(dates[1]), field)
}

func spelled(date english.Moment) string {
	if date.HasClock {
		return date.Format("2 January 2006 15:04")
	}
	return date.Format("2 January 2006")
}

// rewrite writes a date in a field's form. One that has no time keeps the time that the field had.
func rewrite(old, layout string, date english.Moment) string {
	if was, err := time.Parse(layout, old); err == nil && !date.HasClock {
		return date.Add(was.Sub(was.Truncate(24 * time.Hour))).Format(layout)
	}
	return date.Format(layout)
}

func setNative(ctx context.Context, executor planner.Executor, field *page.Element, written string, date english.Moment) error {
	layout := map[string]string{"date": time.DateOnly, "month": "2006-01", "time": "15:04", "datetime-local": "2006-01-02T15:04"}[field.Type]
	if field.Type == "time" && !date.HasClock || field.Type != "time" && !date.HasMonth || strings.HasPrefix(field.Type, "date") && !date.HasDay {
		return fmt.Errorf(`%s takes a %s, and %q is none; write it in full, like "15 October 2031" or "14:30"`, field, field.Type, written)
	}
	if english.HasClock(layout) && date.Second() != 0 {
		layout += ":05"
	}
	return fill(ctx, executor, field, date.Format(layout))
}
