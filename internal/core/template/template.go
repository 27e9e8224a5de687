// Package template takes the values out of a step, so that what was learned with some serves for others.
package template

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/errand/errand/internal/core/english"
)

// Values are what a step has in its slots, {{1}} first.
type Values []string

var marker = regexp.MustCompile(`\{\{(\d{1,3})\}\}`)

func mark(index int) string { return "{{" + strconv.Itoa(index+1) + "}}" }

// Used lists the slots in a text, counted from 0.
func Used(text string) (indexes []int) {
	for _, found := range marker.FindAllStringSubmatch(text, -1) {
		n, _ := strconv.Atoi(found[1])
		indexes = append(indexes, n-1)
	}
	return indexes
}

// Around returns the text without its slots.
func Around(text string) string { return marker.ReplaceAllString(text, " ") }

// Fill puts the values in for their slots. A value is never read for slots itself.
func (v Values) Fill(text string) string {
	return marker.ReplaceAllStringFunc(text, func(slot string) string {
		if i := Used(slot)[0]; i >= 0 && i < len(v) {
			return v[i]
		}
		return slot
	})
}

// Abstract puts slots in for the values, wherever the text has one as whole words, and not as part of a date or the like.
func (v Values) Abstract(text string) string {
	spans := claim(v, func(value string) []span { return occurrences(text, value) })
	partial := fragments(text, spans)
	return replace(text, slices.DeleteFunc(spans, func(at span) bool { return slices.Contains(partial, at) }))
}

// Cut makes a template of a step: those of the candidates that it spells out become slots, numbered as they stand.
func Cut(step string, candidates []string) (template string, values Values) {
	step = tidy(step)
	quotations := quotationsIn(step)
	spans := claim(candidates, func(value string) (found []span) {
		for _, at := range occurrences(step, value) {
			q := slices.IndexFunc(quotations, at.overlaps)
			switch {
			case q >= 0 && strings.EqualFold(english.Read(step[quotations[q].start:quotations[q].end]).Literal(), value):
				found = append(found, quotations[q])
			case q < 0 && at.start > 0: // a step starts with its verb
				found = append(found, at)
			}
		}
		// "Create a test plan named Test" has the value once.
		if exact := slices.DeleteFunc(slices.Clone(found), func(at span) bool { return !strings.Contains(step[at.start:at.end], value) }); len(exact) > 0 {
			return exact
		}
		return found
	})
	// Nobody can tell which of its places such a value was taken from, so it is a slot in none.
	for partial := fragments(step, spans); partial != nil; partial = fragments(step, spans) {
		spans = slices.DeleteFunc(spans, func(at span) bool { return at.value == partial[0].value })
	}
	numbers := map[int]int{}
	for i, at := range spans {
		if _, known := numbers[at.value]; !known {
			numbers[at.value] = len(values)
			values = append(values, english.Read(step[at.start:at.end]).Literal())
		}
		spans[i].value = numbers[at.value]
	}
	return replace(step, spans), values
}

// tidy leaves out what makes no difference to a step: the width of the spaces between its words, and a full stop.
func tidy(step string) string {
	tokens := english.Read(step).Drop(".")
	for i := range tokens {
		if tokens[i].Space != "" {
			tokens[i].Space = " "
		}
	}
	return tokens.String()
}

// span is where a text has one of the values.
type span struct{ start, end, value int }

func (s span) overlaps(other span) bool { return s.start < other.end && other.start < s.end }

func quotationsIn(text string) (found []span) {
	at := 0
	for _, token := range english.Read(text) {
		if at += len(token.Space); token.Quoted {
			found = append(found, span{start: at, end: at + len(token.Raw)})
		}
		at += len(token.Raw)
	}
	return found
}

// claim gives each place to the longest value that is there, and returns them in order.
func claim(values []string, locate func(string) []span) (spans []span) {
	order := make([]int, len(values))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return len(values[b]) - len(values[a]) })
	for _, i := range order {
		for _, at := range locate(values[i]) {
			if at.value = i; !slices.ContainsFunc(spans, at.overlaps) {
				spans = append(spans, at)
			}
		}
	}
	slices.SortFunc(spans, func(a, b span) int { return a.start - b.start })
	return spans
}

func replace(text string, spans []span) string {
	for _, at := range slices.Backward(spans) {
		text = text[:at.start] + mark(at.value) + text[at.end:]
	}
	return text
}

func occurrences(text, value string) (found []span) {
	for start := 0; strings.TrimSpace(value) != "" && start+len(value) <= len(text); start++ {
		end := start + len(value)
		if utf8.RuneStart(text[start]) && strings.EqualFold(text[start:end], value) && isEdge(text, start) && isEdge(text, end) {
			found, start = append(found, span{start: start, end: end}), end-1
		}
	}
	return found
}

// isEdge reports whether a position is not within a word, a number such as 12.50, or a name such as needs-review.
func isEdge(text string, at int) bool {
	wordy := func(r rune, _ int) bool { return english.IsWordy(r) }
	joins := func(r rune, _ int) bool { return strings.ContainsRune(".,-_@", r) }
	before, after := text[:at], text[at:]
	switch left, right := wordy(utf8.DecodeLastRuneInString(before)), wordy(utf8.DecodeRuneInString(after)); {
	case left && joins(utf8.DecodeRuneInString(after)):
		return !wordy(utf8.DecodeRuneInString(after[1:]))
	case right && joins(utf8.DecodeLastRuneInString(before)):
		return !wordy(utf8.DecodeLastRuneInString(before[:at-1]))
	default:
		return !left || !right
	}
}
