package english

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

var (
	cardinals = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve")
	ordinals  = strings.Fields("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth")
	figures   = regexp.MustCompile(`^(\d{1,6})(st|nd|rd|th)$`)
	length    = regexp.MustCompile(`^(?:about |another )?(half an?|an?|[a-z]+|[\d.]+) ?(ms|milliseconds?|s|secs?|seconds?|m|mins?|minutes?)$`)
)

// Ordinal reads "third" or "3rd" as 3, and "last" as -1. Anything else is 0.
func Ordinal(word string) int {
	switch word {
	case "last", "final":
		return -1
	case "topmost":
		return 1
	}
	if found := figures.FindStringSubmatch(word); found != nil {
		n, _ := strconv.Atoi(found[1])
		return n
	}
	return slices.Index(ordinals, word) + 1
}

// Nth writes a position from 1 up: "third", "21st".
func Nth(n int) string {
	if n <= 10 {
		return ordinals[n-1]
	}
	if n%100/10 != 1 && n%10 >= 1 && n%10 <= 3 {
		return strconv.Itoa(n) + []string{"st", "nd", "rd"}[n%10-1]
	}
	return strconv.Itoa(n) + "th"
}

// Count reads "three" or "3".
func Count(word string) (int, bool) {
	if n := slices.Index(cardinals, word); n >= 0 {
		return n, true
	}
	n, err := strconv.Atoi(word)
	return n, err == nil && n >= 0
}

// Number is ReadFigure for those who can do with a float.
func Number(text string) (float64, bool) {
	f, ok := ReadFigure(text, "")
	n, err := strconv.ParseFloat(f.Format(Point, 0), 64)
	return n, ok && err == nil
}

// Duration reads "2 seconds", "500ms" or "half a minute".
func Duration(text string) (time.Duration, bool) {
	found := length.FindStringSubmatch(strings.ToLower(text))
	if found == nil {
		return 0, false
	}
	n, ok := Number(found[1])
	if count, counted := Count(found[1]); counted {
		n, ok = float64(count), true
	} else if strings.HasPrefix(found[1], "half") {
		n, ok = 0.5, true
	} else if found[1] == "a" || found[1] == "an" {
		n, ok = 1, true
	}
	unit := time.Second
	if found[2] == "ms" || strings.HasPrefix(found[2], "milli") {
		unit = time.Millisecond
	} else if found[2][0] == 'm' {
		unit = time.Minute
	}
	return time.Duration(n * float64(unit)), ok && n*float64(unit) < float64(24*time.Hour)
}
