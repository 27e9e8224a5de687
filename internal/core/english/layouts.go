package english

import (
	"regexp"
	"strings"
	"time"
)

// The forms in which fields want dates, as layouts of package time.

var (
	// The letters are the initials of day, month and year in the languages of western Europe.
	datePattern  = regexp.MustCompile(`(?i)\b(?:d{1,2}|tt|jj|gg|m{1,4}|y{2,4}|aaaa)[ ./-](?:d{1,2}|m{1,4}),?[ ./-](?:d{1,2}|tt|jj|gg|y{2,4}|aa|aaaa|jjjj)\b`)
	clockPattern = regexp.MustCompile(`(?i)^(,? |T)h{1,2}:mm(:ss)?( ?(?:aa?\b|am\b|\(a\|p\)m))?`)
	patternPart  = regexp.MustCompile(`[a-z]+`)
	partLayouts  = map[string]string{
		"d": "2", "dd": "02", "tt": "02", "jj": "02", "gg": "02", "m": "1", "mm": "01", "mmm": "Jan", "mmmm": "January",
		"yy": "06", "aa": "06", "yyyy": "2006", "aaaa": "2006", "jjjj": "2006",
	}
)

// StatedLayout finds a pattern such as "DD/MM/YYYY" or "TT.MM.JJJJ hh:mm" in a text.
func StatedLayout(text string) string {
	at := datePattern.FindStringIndex(text)
	if at == nil {
		return ""
	}
	pattern := strings.ToLower(text[at[0]:at[1]])
	if strings.HasPrefix(pattern, "tt") && !strings.HasSuffix(pattern, "jjjj") {
		pattern = strings.Replace(pattern, "jj", "yy", 1) // Jahr, where the French have jour
	}
	layout := patternPart.ReplaceAllStringFunc(pattern, func(part string) string { return partLayouts[part] })
	clock := clockPattern.FindStringSubmatch(text[at[1]:])
	if clock == nil {
		return layout
	}
	seconds := strings.Replace(strings.ToLower(clock[2]), "ss", "05", 1)
	if clock[3] != "" {
		return layout + clock[1] + "03:04" + seconds + " PM"
	}
	return layout + clock[1] + "15:04" + seconds
}

var (
	dayLayouts = []string{
		"2006-01-02", "2006/01/02", "2006.01.02", "02/01/2006", "01/02/2006", "2/1/2006", "1/2/2006", "02.01.2006", "2.1.2006", "02-01-2006", "01-02-2006",
		"2 January 2006", "2 Jan 2006", "02 Jan 2006", "02-Jan-2006", "January 2, 2006", "Jan 2, 2006",
	}
	clockLayouts = []string{"", " 15:04", " 15:04:05", "T15:04", "T15:04:05", ", 15:04", " 3:04 PM", " 03:04 PM", ", 3:04 PM", " 3:04 pm"}
)

// LayoutOf returns the form that a date is written in. It is empty if the day could as well be the month.
func LayoutOf(example string) (layout string) {
	var meant time.Time
	for _, day := range dayLayouts {
		for _, clock := range clockLayouts {
			t, err := time.Parse(day+clock, example)
			switch {
			case err != nil || t.Format(day+clock) != example:
			case layout == "":
				layout, meant = day+clock, t
			case !t.Equal(meant) || monthFirst(day) != monthFirst(layout):
				return ""
			}
		}
	}
	return layout
}

func monthFirst(layout string) bool {
	return strings.HasPrefix(layout, "01") || strings.HasPrefix(layout, "1")
}

// HasClock reports whether a layout has a time of day.
func HasClock(layout string) bool { return strings.Contains(layout, ":04") }
