package memory

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/plan"
)

// A model's reasons for picking an item are not known, and a task's words may not show that they go out of date.
// So its pick stands only while all that it could have gone by does: the list, and the day if the list has dates.

var (
	// ages change by the minute, and tell no more than the dates behind them.
	ages  = regexp.MustCompile(`(?i)\b(\d+|an?) ?[a-z]+\.? ago\b|\b(just )?now\b`)
	dates = regexp.MustCompile(`(?i)\d+[-/.]\d+[-/.]\d+|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d|\d (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|\b(mon|tues|wednes|thurs|fri|satur|sun)day\b`)
)

// digestOfList is a digest of the list that an item is in, in whatever order.
func digestOfList(item *page.Element, today time.Time) string {
	rows, dated := rowsAround(item), false
	for i, row := range rows {
		dated = dated || ages.MatchString(row) || dates.MatchString(row)
		rows[i] = ages.ReplaceAllString(row, "")
	}
	if slices.Sort(rows); dated {
		rows = append(rows, today.Format(time.DateOnly))
	}
	return digestOf(strings.Join(rows, "\n"))
}

// rowsAround returns the words of an item's row, and of each like it.
func rowsAround(item *page.Element) (rows []string) {
	row := item.Closest(func(e *page.Element) bool { return e.Has("row", "listitem", "article") })
	if row == nil {
		row = item.Closest(func(e *page.Element) bool {
			return e.Up() == nil || slices.ContainsFunc(e.Up().Within(), func(other *page.Element) bool { return other.Role == item.Role && !e.Contains(other) })
		})
	}
	for _, other := range item.Snapshot().Elements {
		if other.Up() == row.Up() && other.Role == row.Role {
			rows = append(rows, other.Content())
		}
	}
	return rows
}

// reconsider has the model pick again if the list that it picked from has changed.
func (r *replay) reconsider(ctx context.Context, picked *page.Element) (*page.Element, error) {
	if picked == nil || r.healed || r.planned.Among == "" || r.planned.Among == digestOfList(picked, time.Now()) {
		return picked, nil
	}
	if r.memory.healer == nil {
		return nil, fmt.Errorf("a model picked the remembered %s from a list that has changed since, or that has dates; name the item in the task, or run it with a model", r.planned.Target)
	}
	r.memory.current.adapted = true
	return r.ask(ctx, errors.New("it was picked from a list that has changed"))
}

// isOfTheDay reports whether an action has a date that a model will have worked out from today's.
func isOfTheDay(planned plan.Action, today time.Time) bool {
	return slices.ContainsFunc([]int{-1, 0, 1}, func(days int) bool {
		day := today.AddDate(0, 0, days)
		return slices.ContainsFunc([]string{time.DateOnly, "2 January 2006", "January 2 2006", "2 Jan 2006", "Jan 2 2006", "02/01/2006", "01/02/2006", "1/2/2006"}, func(layout string) bool {
			return english.Mentions(planned.Value, day.Format(layout))
		})
	})
}
