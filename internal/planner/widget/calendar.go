package widget

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/planner"
)

// calendar is a month that is on show.
type calendar struct {
	// days are the month's own, from the 1st.
	days  []*page.Element
	month time.Time
	// holder has its caption and its buttons, and around is all that is in that.
	holder *page.Element
	around []*page.Element
}

var (
	monthName = regexp.MustCompile(`(?i)\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b`)
	yearName  = regexp.MustCompile(`\b(19|20|21)\d\d\b`)
)

// daysIn finds the first run of days from 1 to at least 28.
func daysIn(elements []*page.Element) (days []*page.Element) {
	for _, e := range elements {
		day, err := strconv.Atoi(e.Shown())
		switch {
		case err != nil || e.Is(page.VisuallyHidden|page.Inert|page.Clipped) || e.Role == "option" && e.Box.Width > 120:
		case day == len(days)+1:
			days = append(days, e)
		case len(days) >= 28:
		case day == 1:
			days = []*page.Element{e}
		}
	}
	if len(days) < 28 {
		return nil
	}
	return days
}

// calendarOn finds a run of days with a month and year said of them.
func calendarOn(s *page.Snapshot) *calendar {
	c := calendar{days: daysIn(s.Elements)}
	if c.days == nil {
		return nil
	}
	middle := c.days[14]
	for holder := middle.Up(); holder != nil; holder = holder.Up() {
		if !holder.Contains(c.days[0]) {
			continue
		}
		c.holder, c.around = holder, holder.Within()
		said := middle.Name + " " + holder.Name
		for _, e := range c.around {
			if e.Precedes(c.days[0]) && !e.Is(page.VisuallyHidden) && (!e.Is(page.Editable) || len(e.Value) <= 9) {
				said += " " + e.Shown() + " " + e.Value
			}
		}
		month, err := time.Parse("Jan 2006", fmt.Sprintf("%.3s %s", monthName.FindString(said), yearName.FindString(said)))
		if c.month = month; err == nil && (arrow(c.around, c.days[0], true, false) != nil || holder.Up() == nil || holder.Is(page.Floating)) {
			return &c
		}
	}
	return nil
}

// day returns a date's cell if it is on show, in this month or in the next one beside it.
func (c *calendar) day(date time.Time) *page.Element {
	days := c.days
	switch c.monthsTo(date) {
	case 0:
	case 1:
		last := days[min(len(days), c.month.AddDate(0, 1, -1).Day())-1]
		named := slices.ContainsFunc(c.around, func(e *page.Element) bool {
			return len(e.Shown()) > 2 && strings.HasPrefix(monthName.FindString(e.Shown()+" "+e.Value), date.Format("Jan"))
		})
		if days = daysIn(page.Filter(c.around, last.Precedes)); !named {
			return nil
		}
	default:
		return nil
	}
	if date.Day() > len(days) {
		return nil
	}
	return days[date.Day()-1]
}

func (c *calendar) monthsTo(date time.Time) int {
	return (date.Year()-c.month.Year())*12 + int(date.Month()-c.month.Month())
}

// jump returns a list or field that takes the year or the month outright, with the value to give it.
func (c *calendar) jump(to time.Time) (*page.Element, string) {
	for _, e := range c.around {
		year := strconv.Itoa(to.Year())
		// A list has only the years around its own, and more once its last has been chosen.
		if len(e.Options) > 1 && e.Value == strconv.Itoa(c.month.Year()) {
			year = min(max(year, slices.Min(e.Options)), slices.Max(e.Options))
		}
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

func (c *calendar) stuck() string {
	return fmt.Sprintf("the calendar shows %s and has no button to turn it; write the clicks as steps", c.month.Format("January 2006"))
}

// HasCalendar reports whether the page shows a calendar.
func HasCalendar(s *page.Snapshot) bool { return calendarOn(s) != nil }

// PickDay turns the calendar on show to a date, and clicks it.
func PickDay(ctx context.Context, executor planner.Executor, date time.Time) error {
	seen, leapt := map[time.Time]bool{}, false
	for {
		var c *calendar
		err := executor.Await(ctx, planner.Timeout/2, func(s *page.Snapshot) error {
			if c = calendarOn(s); c == nil {
				return planner.RetryableError("no calendar opened, and the field cannot be typed in")
			} else if seen[c.month] {
				return planner.RetryableError("the calendar does not go beyond " + c.month.Format("January 2006"))
			}
			// An arrow that has only a listener shows at a closer look.
			if field, _ := c.jump(date); field == nil && c.day(date) == nil && anyArrow(c.around, c.days[0], c.monthsTo(date) > 0) == nil {
				return planner.RetryableError(c.stuck())
			}
			return nil
		})
		if err != nil {
			return err
		}
		if day := c.day(date); day != nil {
			return click(ctx, executor, day, "Pick "+date.Format("2 January 2006"))
		}
		seen[c.month] = true
		months, reason := c.monthsTo(date), "Turn the calendar towards "+date.Format("January 2006")
		yearly, monthly := arrow(c.around, c.days[0], months > 0, true), arrow(c.around, c.days[0], months > 0, false)
		distance := max(months, -months)
		switch field, value := c.jump(date); {
		case field != nil:
			err = Type(ctx, executor, field, value)
		case !leapt && (distance > 48 || distance > 12 && yearly == nil) && captionIn(c.around, c.days[0]) != nil:
			seen, leapt = map[time.Time]bool{}, true
			err = c.leap(ctx, executor, date)
		case yearly != nil && distance >= 12:
			err = click(ctx, executor, yearly, reason)
		case monthly != nil && months != 0:
			err = click(ctx, executor, monthly, reason)
		default:
			err = errors.New(c.stuck())
		}
		if err != nil {
			return err
		}
	}
}
