package english

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

// Moment is a day, a month or a time of day, or a day with a time.
type Moment struct {
	time.Time
	HasDay, HasMonth, HasClock bool
	// Relative says that it was given from today, as "next Friday" is.
	Relative bool
	// Yearless says that no year was written, and so the next such day was taken.
	Yearless bool
}

// Fits reports whether another moment has all the parts of this one, and has them alike. A day begins at midnight.
func (m Moment) Fits(other Moment) bool {
	day := other.HasDay && m.Day() == other.Day() && m.Month() == other.Month() && (m.Year() == other.Year() || other.Yearless)
	return (!m.HasDay || day) && (!m.HasClock || m.Format(time.TimeOnly) == other.Format(time.TimeOnly))
}

var (
	clock     = regexp.MustCompile(`(?:^|,? at |,? |t)(\d{1,2}:\d{2}(?::\d{2}(?:\.0+)?)?(?: ?[ap]m)?|\d{1,2} ?[ap]m|noon|midnight)$`)
	suffixes  = regexp.MustCompile(`(\d)(?:st|nd|rd|th)\b`)
	fillers   = strings.NewReplacer(",", " ", " of ", " ", "the ", "", "sept ", "sep ", ". ", " ")
	offset    = regexp.MustCompile(`^(?:in )?(\w+) (day|week|month|year)s?( ago| from (?:now|today))?$`)
	numerical = regexp.MustCompile(`^(\d{1,2})[/.-](\d{1,2})[/.-](\d{4})$`)
)

// Date reads "15 October 2031", "2031-10-15", "next Friday", "tomorrow at 3pm" and the like.
// It refuses "03/04/2031", which is March to some and April to others.
func Date(text string, now time.Time) (Moment, bool) {
	if moments := Dates(text, now); len(moments) == 1 {
		return moments[0], true
	}
	return Moment{}, false
}

// Dates lists what a text may mean. For "03/04/2031" that is two days, the one that is written day first before the other.
func Dates(text string, now time.Time) (moments []Moment) {
	for _, dayFirst := range []bool{true, false} {
		if m, ok := moment(text, now, dayFirst); ok && !slices.Contains(moments, m) {
			moments = append(moments, m)
		}
	}
	return moments
}

func moment(text string, now time.Time, dayFirst bool) (Moment, bool) {
	text = strings.Join(strings.Fields(strings.ToLower(text)), " ")
	var sinceMidnight time.Duration
	found := clock.FindStringSubmatch(text)
	if found != nil {
		spoken := strings.NewReplacer(" ", "", "noon", "12:00", "midnight", "0:00").Replace(found[1])
		at, ok := parse(spoken, "15:04", "15:04:05", "3:04pm", "3:04:05pm", "3pm")
		if !ok {
			return Moment{}, false
		}
		text, sinceMidnight = strings.TrimSuffix(text, found[0]), at.Sub(at.Truncate(24*time.Hour))
	}
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC)
	moment, ok := Moment{Time: today}, found != nil
	if text != "" {
		moment, ok = day(strings.Join(strings.Fields(fillers.Replace(suffixes.ReplaceAllString(text, "$1"))), " "), today, dayFirst)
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

func day(text string, today time.Time, dayFirst bool) (Moment, bool) {
	if t, ok := relative(text, today); ok {
		return Moment{Time: t, HasDay: true, HasMonth: true, Relative: true}, true
	}
	if first, rest, _ := strings.Cut(text, " "); weekday(first) >= 0 {
		// A weekday that is not the date's own shows a slip, and either could be it.
		moment, ok := day(rest, today, dayFirst)
		return moment, ok && moment.Weekday() == weekday(first)
	}
	if found := numerical.FindStringSubmatch(text); found != nil {
		day, month, year := found[1], found[2], found[3]
		if !dayFirst {
			day, month = month, day
		}
		t, ok := parse(year+"-"+month+"-"+day, "2006-1-2")
		return Moment{Time: t, HasDay: true, HasMonth: true}, ok
	}
	t, ok := parse(text, "2006-1-2", "2006/1/2", "2006.1.2", "2 January 2006", "2 Jan 2006", "January 2 2006", "Jan 2 2006", "2-Jan-2006")
	if ok {
		return Moment{Time: t, HasDay: true, HasMonth: true}, true
	}
	if t, ok = parse(text, "2 January", "2 Jan", "January 2", "Jan 2"); ok {
		// The next such day, which for 29 February may be years off.
		for year := today.Year(); ; year++ {
			if next := time.Date(year, t.Month(), t.Day(), 0, 0, 0, 0, time.UTC); next.Day() == t.Day() && !next.Before(today) {
				return Moment{Time: next, HasDay: true, HasMonth: true, Yearless: true}, true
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
