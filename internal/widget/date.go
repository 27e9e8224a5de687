package widget

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/errand/errand/internal/english"
	"github.com/errand/errand/internal/lazy"
	"github.com/errand/errand/internal/page"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/run"
)

var (
	dateWords   = lazy.Regexp(`\b(date\w*|\w*picker|day|due|deadline|when|birth\w*|born|dob|calendar|from|until|start\w*|ends?|expir\w+|arriv\w+|depart\w*|return|check (in|out))\b`)
	datePattern = lazy.Regexp(`(?i)\b(d{1,2}|m{1,4}|y{2,4})[ ./-](d{1,2}|m{1,4}|y{2,4}),?[ ./-](d{1,2}|m{1,4}|y{2,4})\b`)
	patternPart = lazy.Regexp(`(?i)d+|m+|y+`)
	partLayouts = map[string]string{"d": "2", "dd": "02", "m": "1", "mm": "01", "mmm": "Jan", "mmmm": "January", "yy": "06", "yyyy": "2006"}
)

// dateFor reads the value as a date, if the field is one for dates. In a title, "next Friday" is just words.
func dateFor(field *page.Element, value string) (english.Moment, bool) {
	date, isDate := english.Date(value, time.Now())
	if !isDate || field.IsNativeDate() {
		return date, isDate
	}
	_, holdsDate := english.Date(field.Value+field.Text, time.Now())
	named := dateWords.MatchString(english.Fold(strings.Join(append([]string{field.Name, field.Label, field.Text, field.Hints}, field.Aliases...), " ")))
	// A list of weekdays takes "Friday" as it is.
	listed := field.Type == "select" || field.Has("listbox", "radiogroup") || field.Role == "combobox" && date.Relative && !strings.Contains(value, " ")
	return date, date.HasDay && !listed && !field.Is(page.Multiline) && !field.IsSearch() && (named || holdsDate || layoutOf(field) != "" || field.Is(page.ReadOnly) || len(partsOf(field)) > 0)
}

// layoutOf is the form of date that the field asks for, if it says.
func layoutOf(field *page.Element) string {
	pattern := datePattern.FindString(strings.Join(append([]string{field.Name, field.Label, field.Value}, field.Aliases...), " "))
	return patternPart.ReplaceAllStringFunc(pattern, func(part string) string { return partLayouts[strings.ToLower(part)] })
}

// partsOf returns the day, month and year of a field that has one control for each, with the layout of each.
func partsOf(field *page.Element) map[*page.Element]string {
	parts := map[*page.Element]string{}
	for _, e := range field.Within() {
		for word, layout := range map[string]string{"day": "02", "month": "01", "year": "2006"} {
			if (e.Is(page.Editable) || e.Type == "select") && english.Mentions(e.Caption(), word) {
				parts[e] = layout
			}
		}
	}
	if len(parts) != 3 {
		return nil
	}
	return parts
}

func setDate(ctx context.Context, stage planner.Stage, field *page.Element, written string, date english.Moment) error {
	if field.IsNativeDate() {
		layout := map[string]string{"date": time.DateOnly, "month": "2006-01", "time": "15:04", "datetime-local": "2006-01-02T15:04"}[field.Type]
		if field.Type == "time" && !date.HasClock || field.Type != "time" && !date.HasMonth || strings.HasPrefix(field.Type, "date") && !date.HasDay {
			return fmt.Errorf(`%s takes a %s, and %q is none; write it in full, like "15 October 2031" or "14:30"`, field, field.Type, written)
		}
		return fill(ctx, stage, field, date.Format(layout))
	}
	if parts := partsOf(field); parts != nil {
		return setParts(ctx, stage, field, parts, date.Time)
	}
	typable := field.Is(page.Editable) && !field.Is(page.ReadOnly)
	if layout := layoutOf(field); typable && layout != "" {
		return fill(ctx, stage, field, date.Format(layout))
	}
	if _, notISO := time.Parse(time.DateOnly, field.Value); typable && notISO == nil {
		return fill(ctx, stage, field, date.Format(time.DateOnly))
	}
	if calendarOn(stage.Page()) == nil || !field.Is(page.Focused|page.Expanded) {
		if err := planner.Do(ctx, stage, run.Action{Verb: run.Click, Reason: fmt.Sprintf("Open the calendar of %s", field)}, field); err != nil {
			return err
		}
	}
	if typable && stage.Await(ctx, brief, func(s *page.Snapshot) error {
		if calendarOn(s) == nil {
			return planner.Unmet("no calendar has opened")
		}
		return nil
	}) != nil {
		if date.Relative {
			written = date.Format(time.DateOnly)
		}
		return fill(ctx, stage, field, written)
	}
	if err := PickDay(ctx, stage, date.Time); err != nil {
		return err
	}
	return stage.Await(ctx, 3*brief, func(s *page.Snapshot) error {
		now := s.Successor(field)
		// A calendar that stays open waits for its own OK, or for the end of a range.
		if now == nil || calendarOn(s) != nil || showsDay(now.Value+" "+now.Content()+" "+now.Name, date.Time) {
			return nil
		}
		return planner.Unmet(fmt.Sprintf("%s shows %q after %s was picked, so the date was not kept", now, now.Value+now.Text, date.Format("2 January 2006")))
	})
}

func setParts(ctx context.Context, stage planner.Stage, field *page.Element, parts map[*page.Element]string, date time.Time) error {
	for _, part := range field.Within() {
		layout := parts[part]
		if layout == "" {
			continue
		}
		value := date.Format(layout)
		for _, option := range part.Options {
			if option == strings.TrimLeft(value, "0") || layout == "01" && (option == date.Format("January") || option == date.Format("Jan")) {
				value = option
			}
		}
		if err := Type(ctx, stage, part, value); err != nil {
			return err
		}
	}
	return nil
}

// showsDay reports whether text has the day and the month of a date, in whatever form.
func showsDay(text string, date time.Time) bool {
	has := func(pattern string) bool { return regexp.MustCompile(`(?i)` + pattern).MatchString(text) }
	return has(fmt.Sprintf(`(^|\D)0?%d(\D|$)`, date.Day())) && has(fmt.Sprintf(`%s|(^|\D)0?%d(\D|$)`, date.Format("Jan"), date.Month())) || has(`today|tomorrow|yesterday`)
}
