package widget

import (
	"context"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/planner"
)

// period is the first and the last day of a range.
type period [2]english.Moment

var (
	periodText = regexp.MustCompile(`(?i)^(?:from |between )?(.+?)(?:\s*[–—→~]\s*|\s(?:-|to|until|till|through|and)\s)(.+)$`)
	bareDay    = regexp.MustCompile(`^\d{1,2}(st|nd|rd|th)?$`)
)

// periodIn reads "8 June 2031 – 19 July 2031", "8 June to 19 July 2031" or "8–19 June 2031".
func periodIn(text string, now time.Time) (period, bool) {
	found := periodText.FindStringSubmatch(strings.TrimSpace(text))
	// "Monday and Thursday" is a list.
	if found == nil || strings.Contains(text, " and ") && !english.Read(text).StartsWith("between") {
		return period{}, false
	}
	last, ends := english.Date(found[2], now)
	if bareDay.MatchString(found[1]) {
		found[1] += last.Format(" January 2006")
	}
	first, starts := english.Date(found[1], now)
	if first.Yearless && !last.Yearless {
		first, starts = english.Date(found[1], last.AddDate(-1, 0, 1))
	} else if last.Yearless {
		last, ends = english.Date(found[2], first.Time)
	}
	return period{first, last}, starts && ends && first.HasDay && last.HasDay
}

// takesPeriod reports whether the value is a range of days, and the field may be one for dates.
func takesPeriod(field *page.Element, value string) bool {
	_, ok := periodIn(value, field.Snapshot().Now())
	listed := field.Type == "select" || field.Has("listbox", "radiogroup")
	return ok && !listed && len(field.Options) == 0 && !field.IsNativeDate() && !field.Is(page.Multiline|page.Checkable) && !field.IsSearch() && (isForDates(field) || !field.Is(page.Editable))
}

// setPeriod fills a group of two fields, or picks both days in one calendar.
func setPeriod(ctx context.Context, executor planner.Executor, field *page.Element, written string) error {
	p, _ := periodIn(written, field.Snapshot().Now())
	if p[1].Before(p[0].Time) {
		return fmt.Errorf("%q ends before it begins; write the earlier date first", written)
	}
	if ends := page.Filter(field.Within(), isEditable); len(ends) == 2 && ends[0].IsNativeDate() {
		if err := setNative(ctx, executor, ends[0], written, p[0]); err != nil {
			return err
		}
		return setNative(ctx, executor, ends[1], written, p[1])
	} else if len(ends) == 2 {
		field = ends[0]
	}
	d := dropdown{executor: executor, field: field, since: executor.Page()}
	if _, err := openPicker(ctx, executor, field); err != nil {
		return err
	}
	switch d.awaitPopup(ctx); {
	case HasCalendar(executor.Page()):
	case isTypable(field):
		return fill(ctx, executor, field, written)
	default:
		return d.choose(ctx, written, false) // a list may have ranges as its options
	}
	if err := PickDay(ctx, executor, p[0].Time); err != nil {
		return err
	}
	if !HasCalendar(executor.Page()) {
		return fmt.Errorf("the calendar of %s closed after %s, so it takes one date; set each end in its own field", field, spelled(p[0]))
	}
	if err := PickDay(ctx, executor, p[1].Time); err != nil {
		return err
	}
	if _, err := confirm(ctx, executor, field, executor.Last().On); err != nil {
		return err
	}
	return executor.Await(ctx, 3*brief, func(s *page.Snapshot) error {
		now := s.Refind(field)
		if now == nil || HasCalendar(s) && now.Value+now.Content() == field.Value+field.Content() {
			return nil // it waits for the next step to confirm it
		}
		shown := now.Value + " " + now.Content() + " " + now.Name
		for _, e := range s.Elements[now.Index()+1:] {
			if e.Is(page.Editable) && e.Box.Level(now.Box) && e.Box.Gap(now.Box) < 80 {
				shown += " – " + e.Value
			}
		}
		if !showsDay(shown, p[0].Time) || !showsDay(shown, p[1].Time) {
			return planner.RetryableError(fmt.Sprintf("%s shows %q after %s and %s were picked, so the dates were not kept", now, now.Value+now.Text, spelled(p[0]), spelled(p[1])))
		}
		return nil
	})
}
