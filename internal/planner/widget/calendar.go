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
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/planner"
)

// calendar is a month that is on show.
type calendar struct {
	// days are the month's own, from the 1st.
	days  []*page.Element
	month time.Time
	// around holds its caption and its buttons.
	around []*page.Element
}

var (
	monthName = regexp.MustCompile(`(?i)\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b`)
	yearName  = regexp.MustCompile(`\b(19|20|21)\d\d\b`)
)

// calendarOn finds a run of days from 1 to at least 28, with a month and year said of them.
func calendarOn(s *page.Snapshot) *calendar {
	var c calendar
	for _, e := range s.Elements {
		day, err := strconv.Atoi(e.Shown())
		switch {
		case err != nil || e.Is(page.VisuallyHidden|page.Inert|page.Clipped) || e.Role == "option" && e.Box.Width > 120:
		case day == len(c.days)+1:
			c.days = append(c.days, e)
		case len(c.days) >= 28:
		case day == 1:
			c.days = []*page.Element{e}
		}
	}
	if len(c.days) < 28 {
		return nil
	}
	middle := c.days[14]
	for holder := middle.Up(); holder != nil; holder = holder.Up() {
		if !holder.Contains(c.days[0]) {
			continue
		}
		c.around = holder.Within()
		said := middle.Name + " " + holder.Name
		for _, e := range c.around {
			if e.Precedes(c.days[0]) && !e.Is(page.VisuallyHidden) && (!e.Is(page.Editable) || len(e.Value) <= 9) {
				said += " " + e.Shown() + " " + e.Value
			}
		}
		month, err := time.Parse("Jan 2006", fmt.Sprintf("%.3s %s", monthName.FindString(said), yearName.FindString(said)))
		if c.month = month; err == nil && (c.button(true, false) != nil || holder.Up() == nil || holder.Is(page.Floating)) {
			return &c
		}
	}
	return nil
}

var (
	forwards  = regexp.MustCompile(`\bnext\b|\bforward\b|^[›»>→]+$`)
	backwards = regexp.MustCompile(`\bprev(ious)?\b|\bback\b|^[‹«<←]+$`)
)

// button returns the control that turns the calendar by a month or a year.
func (c *calendar) button(forward, byYear bool) *page.Element {
	direction := backwards
	if forward {
		direction = forwards
	}
	for _, e := range c.around {
		words := english.Fold(e.Caption())
		if !direction.MatchString(words) {
			words = e.Hints
		}
		_, isDay := strconv.Atoi(e.Shown())
		yearly := strings.Contains(words, "year") || strings.Contains(words, "super")
		if e.Is(page.Control) && isDay != nil && direction.MatchString(words) && yearly == byYear {
			return e
		}
	}
	return nil
}

// jump returns a list or field that takes the year or the month outright, with the value to give it.
func (c *calendar) jump(to time.Time) (*page.Element, string) {
	for _, e := range c.around {
		year := strconv.Itoa(to.Year())
		if e.Value == strconv.Itoa(c.month.Year()) && e.Value != year && (e.Is(page.Editable) || slices.Contains(e.Options, year)) {
			return e, year
		}
		for _, layout := range []string{"January", "Jan"} {
			if to.Year() == c.month.Year() && slices.Contains(e.Options, to.Format(layout)) {
				return e, to.Format(layout)
			}
		}
	}
	return nil, ""
}

// HasCalendar reports whether the page shows a calendar.
func HasCalendar(s *page.Snapshot) bool { return calendarOn(s) != nil }

// PickDay turns the calendar on show to a date, and clicks it.
func PickDay(ctx context.Context, executor planner.Executor, date time.Time) error {
	for previous := (time.Time{}); ; {
		var c *calendar
		err := executor.Await(ctx, planner.Timeout/2, func(s *page.Snapshot) error {
			if c = calendarOn(s); c == nil {
				return planner.RetryableError("no calendar opened, and the field cannot be typed in")
			} else if c.month.Equal(previous) {
				return planner.RetryableError("the calendar does not go beyond " + previous.Format("January 2006"))
			}
			return nil
		})
		if err != nil {
			return err
		}
		months := (date.Year()-c.month.Year())*12 + int(date.Month()-c.month.Month())
		if previous = c.month; months == 0 && date.Day() <= len(c.days) {
			return planner.Do(ctx, executor, journal.Action{Verb: step.Click, Reason: "Pick " + date.Format("2 January 2006")}, c.days[date.Day()-1])
		}
		turn := journal.Action{Verb: step.Click, Reason: "Turn the calendar towards " + date.Format("January 2006")}
		field, value := c.jump(date)
		switch yearly, monthly := c.button(months > 0, true), c.button(months > 0, false); {
		case field != nil:
			err = Type(ctx, executor, field, value)
		case yearly != nil && max(months, -months) >= 12:
			err = planner.Do(ctx, executor, turn, yearly)
		case monthly != nil && months != 0:
			err = planner.Do(ctx, executor, turn, monthly)
		default:
			err = fmt.Errorf("the calendar shows %s and has no button to turn it; write the clicks as steps", c.month.Format("January 2006"))
		}
		if err != nil {
			return err
		}
	}
}
