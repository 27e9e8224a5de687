package english

import (
	"strconv"
	"strings"
	"time"

	"github.com/errand/errand/internal/lazy"
)

// Moment is a day, a month or a time of day, or a day with a time.
type Moment struct {
	time.Time
	HasDay, HasMonth, HasClock bool
	// Relative says that it was given from today, as "next Friday" is.
	Relative bool
}

var (
	clock     = lazy.Regexp(`(?:^|,? at |,? |t)(\d{1,2}:\d{2}(?: ?[ap]m)?|\d{1,2} ?[ap]m|noon|midnight)$`)
	suffixes  = lazy.Regexp(`(\d)(?:st|nd|rd|th)\b`)
	fillers   = strings.NewReplacer(",", " ", " of ", " ", "the ", "", "sept ", "sep ", ". ", " ")
	offset    = lazy.Regexp(`^(?:in )?(\w+) (day|week|month|year)s?( ago| from (?:now|today))?$`)
	numerical = lazy.Regexp(`^(\d{1,2})[/.-](\d{1,2})[/.-](\d{4})$`)
)

// Date reads "15 October 2031", "2031-10-15", "next Friday", "tomorrow at 3pm" and the like.
// It refuses "03/04/2031", which is March to some and April to others.
func Date(text string, now time.Time) (Moment, bool) {
	text = strings.Join(strings.Fields(strings.ToLower(text)), " ")
	var sinceMidnight time.Duration
	found := clock.FindStringSubmatch(text)
	if found != nil {
		spoken := strings.NewReplacer(" ", "", "noon", "12:00", "midnight", "0:00").Replace(found[1])
		at, ok := parse(spoken, "15:04", "3:04pm", "3pm")
		if !ok {
			return Moment{}, false
		}
		text, sinceMidnight = strings.TrimSuffix(text, found[0]), time.Duration(at.Hour())*time.Hour+time.Duration(at.Minute())*time.Minute
	}
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC)
	moment, ok := Moment{Time: today}, found != nil
	if text != "" {
		moment, ok = day(strings.Join(strings.Fields(fillers.Replace(suffixes.ReplaceAllString(text, "$1"))), " "), today)
	}
	moment.Time, moment.HasClock = moment.Add(sinceMidnight), found != nil
	return moment, ok
}

func parse(text string, layouts ...string) (time.Time, bool) {
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

func day(text string, today time.Time) (Moment, bool) {
	if t, ok := relative(text, today); ok {
		return Moment{Time: t, HasDay: true, HasMonth: true, Relative: true}, true
	}
	if first, rest, _ := strings.Cut(text, " "); weekday(first) >= 0 {
		// A weekday that is not the date's own shows a slip, and either could be it.
		moment, ok := day(rest, today)
		return moment, ok && moment.Weekday() == weekday(first)
	}
	if found := numerical.FindStringSubmatch(text); found != nil {
		a, _ := strconv.Atoi(found[1])
		b, _ := strconv.Atoi(found[2])
		if a <= 12 && b <= 12 && a != b {
			return Moment{}, false
		}
		text = found[3] + "-" + strconv.Itoa(min(a, b)) + "-" + strconv.Itoa(max(a, b))
	}
	t, ok := parse(text, "2006-1-2", "2006/1/2", "2 January 2006", "2 Jan 2006", "January 2 2006", "Jan 2 2006", "2-Jan-2006")
	if ok {
		return Moment{Time: t, HasDay: true, HasMonth: true}, true
	}
	if t, ok = parse(text, "2 January", "2 Jan", "January 2", "Jan 2"); ok {
		// The next such day, which for 29 February may be years off.
		for year := today.Year(); ; year++ {
			if next := time.Date(year, t.Month(), t.Day(), 0, 0, 0, 0, time.UTC); next.Day() == t.Day() && !next.Before(today) {
				return Moment{Time: next, HasDay: true, HasMonth: true}, true
			}
		}
	}
	t, ok = parse(text, "January 2006", "Jan 2006", "2006-01")
	return Moment{Time: t, HasMonth: true}, ok
}

func weekday(word string) time.Weekday {
	for d := time.Sunday; d <= time.Saturday; d++ {
		if name := strings.ToLower(d.String()); word == name || word == name[:3] {
			return d
		}
	}
	return -1
}

func relative(text string, today time.Time) (time.Time, bool) {
	days := map[string]int{"today": 0, "tomorrow": 1, "yesterday": -1, "day after tomorrow": 2, "next week": 7}
	if n, ok := days[text]; ok {
		return today.AddDate(0, 0, n), true
	}
	if found := offset.FindStringSubmatch(text); found != nil && (found[3] != "" || strings.HasPrefix(text, "in ")) {
		n, ok := Count(found[1])
		if found[1] == "a" {
			n, ok = 1, true
		}
		if found[3] == " ago" {
			n = -n
		}
		unit := map[string][3]int{"day": {0, 0, 1}, "week": {0, 0, 7}, "month": {0, 1, 0}, "year": {1, 0, 0}}[found[2]]
		then := today.AddDate(unit[0]*n, unit[1]*n, unit[2]*n)
		if unit[2] == 0 && then.Day() != today.Day() {
			then = then.AddDate(0, 0, -then.Day()) // the last day of a shorter month
		}
		return then, ok
	}
	which, name, two := strings.Cut(text, " ")
	if !two {
		which, name = "this", text
	}
	ahead := int(weekday(name)-today.Weekday()+7) % 7
	switch {
	case weekday(name) < 0:
		return today, false
	case which == "next" && ahead == 0:
		ahead = 7
	case which == "last":
		ahead -= 7
	}
	return today.AddDate(0, 0, ahead), which == "this" || which == "next" || which == "last" || which == "coming"
}
