package widget

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"time"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/planner"
)

// A click on a calendar's caption shows its months or its years, which is the short way to a distant date.

var captionText = regexp.MustCompile(`^(\pL+\.?,? )?\d{4}\W*$`)

// captionIn returns what says the year of a view, given its first cell.
func captionIn(view []*page.Element, first *page.Element) *page.Element {
	for _, e := range slices.Backward(view) {
		if e.Precedes(first) && captionText.MatchString(e.Shown()) && e.Box.Gap(first.Box) < 300 {
			return e
		}
	}
	return nil
}

// yearsIn returns the years that a view offers, if it is one of years.
func yearsIn(view []*page.Element) []*page.Element {
	years := page.Filter(view, func(e *page.Element) bool { return len(e.Shown()) == 4 && yearName.MatchString(e.Shown()) })
	if len(years) < 7 {
		return nil
	}
	// A caption may say one of them too.
	if slices.ContainsFunc(years[1:], func(e *page.Element) bool { return e.Shown() == years[0].Shown() }) {
		return years[1:]
	}
	return years
}

// monthsIn returns the twelve months of a view, if it is one of months.
func monthsIn(view []*page.Element) []*page.Element {
	months := page.Filter(view, func(e *page.Element) bool { return e.Shown() != "" && monthName.FindString(e.Shown()) == e.Shown() })
	if len(months) < 12 {
		return nil
	}
	return months[len(months)-12:]
}

// leap goes through the views of years and months towards a date, as far as the calendar has them.
func (c *calendar) leap(ctx context.Context, executor planner.Executor, to time.Time) error {
	const mostClicks = 60
	reason := "Turn the calendar to " + to.Format("January 2006")
	err := tryClick(ctx, executor, captionIn(c.around, c.days[0]), reason)
	for clicks, yearPicked, zoomed := 0, false, false; err == nil && clicks < mostClicks; clicks++ {
		view := c.view(executor.Page())
		years, months := yearsIn(view), monthsIn(view)
		var next *page.Element
		switch {
		case years != nil && !yearPicked:
			first, _ := strconv.Atoi(years[0].Shown())
			if at := slices.IndexFunc(years, func(e *page.Element) bool { return e.Shown() == to.Format("2006") }); at >= 0 {
				yearPicked, zoomed, err = true, true, tryClick(ctx, executor, years[at], reason)
				continue
			}
			next = anyArrow(view, years[0], to.Year() > first)
		case months != nil:
			caption := captionIn(view, months[0])
			if caption == nil || yearName.FindString(caption.Shown()) == to.Format("2006") {
				return tryClick(ctx, executor, months[to.Month()-1], reason)
			}
			if !zoomed {
				zoomed, err = true, tryClick(ctx, executor, caption, reason)
				continue
			}
			next = anyArrow(view, months[0], to.Format("2006") > yearName.FindString(caption.Shown()))
		default:
			return nil
		}
		if next == nil || next.Is(page.Disabled) {
			break
		}
		err = click(ctx, executor, next, reason)
	}
	if err != nil {
		return err
	}
	return fmt.Errorf("the calendar does not offer the year %d; check the date", to.Year())
}

// view returns what the calendar's place shows now, with any list that it has opened.
func (c *calendar) view(s *page.Snapshot) []*page.Element {
	day := c.days[0]
	place := day.Closest(func(e *page.Element) bool { return e.Is(page.Floating) || e.Role == "dialog" })
	if place == nil {
		place = c.holder
	}
	var now *page.Element
	for ; place != nil && now == nil; place = place.Up() {
		now = s.Element(place.Number)
	}
	return s.All(func(e *page.Element) bool {
		return !e.Is(page.VisuallyHidden|page.Inert) && (now == nil || now.Contains(e) || e.Born() > day.Born())
	})
}
