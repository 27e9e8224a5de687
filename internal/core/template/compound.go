package template

import (
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/errand/errand/internal/core/english"
)

// A date, a time or a number in groups is one value, though it is written in parts. A slot for one part alone would
// leave the rest as fixed text, and would change the day of 04/12/2016 along with any other 12.

var (
	digitGroups = regexp.MustCompile(`\d+(?:[/:]\d+)+|\(\d+\) ?\d+(?:[ -]\d+)*|\+\d+(?: \d+)+|\b\d{3,4}(?: \d{2,4}){2,}\b`)
	wordBounds  = regexp.MustCompile(`[\pL\d]\S*[\pL\d]|[\pL\d]`)
)

// fragments returns those of the spans that are in a compound value of which other parts are in none.
func fragments(text string, spans []span) (found []span) {
	if !strings.ContainsFunc(text, unicode.IsDigit) {
		return nil
	}
	for _, at := range spans {
		if slices.ContainsFunc(compoundsAround(text, at), func(whole span) bool { return !covered(text, whole, spans) }) {
			found = append(found, at)
		}
	}
	return found
}

// compoundsAround returns the compound values that hold a span.
func compoundsAround(text string, at span) (found []span) {
	holds := func(start, end int) bool { return start <= at.start && at.end <= end }
	for _, group := range digitGroups.FindAllStringIndex(text, -1) {
		if holds(group[0], group[1]) {
			found = append(found, span{start: group[0], end: group[1]})
		}
	}
	const longest = 5 // Monday 12 of April 2016
	all := wordBounds.FindAllStringIndex(text, -1)
	for i, first := range all {
		for _, last := range all[i+1 : min(i+longest, len(all))] {
			if holds(first[0], last[1]) && isDateOrTime(text[first[0]:last[1]]) {
				found = append(found, span{start: first[0], end: last[1]})
			}
		}
	}
	return found
}

// isDateOrTime is false for a day with its time, as those are two values.
func isDateOrTime(text string) bool {
	moments := english.Dates(text, time.Now())
	return moments != nil && !moments[0].Relative && moments[0].HasMonth != moments[0].HasClock
}

// covered reports whether the spans leave nothing of a compound value but what joins its parts.
func covered(text string, whole span, spans []span) bool {
	rest := []byte(text[whole.start:whole.end])
	for _, at := range spans {
		for i := max(at.start, whole.start); i < min(at.end, whole.end); i++ {
			rest[i-whole.start] = ' '
		}
	}
	return !slices.ContainsFunc(english.Keywords(string(rest)), func(word string) bool { return strings.ContainsFunc(word, english.IsWordy) })
}
