package verify

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
)

// IsDate reports whether a field of one line holds a date or a time, and not just a word such as "Friday".
func IsDate(field *page.Element) bool {
	return !field.Is(page.Multiline) && field.Is(page.Editable) && strings.ContainsAny(field.Value, "0123456789") && len(datesIn(field.Value, field.DateLayout(), field.Snapshot().Now())) > 0
}

// datesIn lists what a text may mean: one date, or two where nothing tells the day from the month.
func datesIn(text, layout string, now time.Time) []english.Moment {
	if t, err := time.Parse(layout, text); layout != "" && err == nil {
		return []english.Moment{{Time: t, HasDay: true, HasMonth: true, HasClock: english.HasClock(layout)}}
	}
	// Without a day or a time it may be anything: "2031-10" is as likely an invoice's number.
	return slices.DeleteFunc(english.Dates(text, now), func(m english.Moment) bool { return !m.HasDay && !m.HasClock })
}

// sameDate compares two texts, if both are dates. A field that was given a date has the benefit of the doubt
// where it leaves out the year or does not say which number is the day. Any other text does not.
func sameDate(given, shown, layout string, now time.Time, entered bool) (same, known bool) {
	meant, held := datesIn(given, layout, now), datesIn(shown, layout, now)
	switch {
	case len(meant) == 0:
		return false, false
	case len(held) == 0:
		// A mask of another order has cut the digits elsewhere: 20/31/1015.
		return false, wordsOf(given) == wordsOf(shown) && len(wordsIn(shown)) > 1 && !slices.Equal(wordsIn(strings.ToLower(given)), wordsIn(strings.ToLower(shown)))
	case len(meant) > 1 && len(held) > 1:
		return meant[0].Fits(held[0]), true
	case !entered && (len(meant)+len(held) > 2 || held[0].Yearless && !meant[0].Yearless):
		return false, true
	}
	return slices.ContainsFunc(meant, func(m english.Moment) bool { return slices.ContainsFunc(held, m.Fits) }), true
}

// showsDayOf reports whether a text that cannot be read, as one in another language, has a date's day and year, and no number that it lacks.
func showsDayOf(date, text string, now time.Time) bool {
	var numbers []int
	for _, digits := range strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }) {
		n, _ := strconv.Atoi(digits)
		numbers = append(numbers, n)
	}
	return slices.ContainsFunc(english.Dates(date, now), func(m english.Moment) bool {
		if !m.HasDay {
			return numbers != nil && !strings.HasPrefix(date, text) // "1:30" may be a length of time, and become "1.5"
		}
		named := strings.ContainsFunc(text, func(r rune) bool { return r > '9' && english.IsWordy(r) })
		return slices.Contains(numbers, m.Day()) && (named || slices.Contains(numbers, int(m.Month()))) &&
			(slices.Contains(numbers, m.Year()) || !slices.ContainsFunc(numbers, func(n int) bool { return n > 60 && n != m.Year()%100 }))
	})
}

// HoldsDate reports whether a field holds a date that it was given, if what it holds can be read.
func HoldsDate(field *page.Element, date english.Moment) (holds, known bool) {
	held := datesIn(cmp.Or(field.Value, field.Text), field.DateLayout(), field.Snapshot().Now())
	return slices.ContainsFunc(held, func(m english.Moment) bool {
		// A field for days takes the day of a moment.
		day := date
		day.HasClock = date.HasClock && m.HasClock
		return day.Fits(m)
	}), len(held) > 0 && held[0].HasDay
}
