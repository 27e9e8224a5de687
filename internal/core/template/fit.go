package template

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/errand/errand/internal/core/english"
)

// Fit reads a step as the template with other values. The samples are those that it was learned with, and empty for a secret.
// It declines a step that could be split in two ways, or whose unquoted value may hide a further wish.
func Fit(template string, samples Values, step string) (Values, bool) {
	f := fitting{samples: samples, literals: marker.Split(template, -1), slots: Used(template), tries: mostTries}
	if slices.ContainsFunc(f.slots, func(i int) bool { return i < 0 || i >= len(samples) }) {
		return nil, false
	}
	f.known = english.Keywords(Around(template))
	f.follow(0, tidy(step), map[int]string{})
	if len(f.found) != 1 || f.tries <= 0 {
		return nil, false
	}
	return f.found[0], true
}

// Resembles reports whether a step has the template's own words, whatever stands between them.
func Resembles(template, step string) bool {
	rest := strings.ToLower(tidy(step))
	for i, literal := range marker.Split(strings.ToLower(template), -1) {
		before, after, found := strings.Cut(rest, literal)
		if rest = after; !found || i == 0 && before != "" {
			return false
		}
	}
	return rest == "" || strings.HasSuffix(template, "}}")
}

// Sieve returns a quick test of templates, which passes every one that the step may [Fit] or that it [Resembles].
func Sieve(step string) func(template string) bool {
	folded := foldCase(tidy(step))
	return func(template string) bool {
		for more := true; more; {
			var literal string
			// Whatever is in braces is passed over, which is more than the slots.
			if literal, template, more = strings.Cut(template, "{{"); !strings.Contains(folded, foldCase(literal)) {
				return false
			}
			_, template, _ = strings.Cut(template, "}}")
		}
		return true
	}
}

func foldCase(text string) string {
	return strings.Map(func(r rune) rune { return unicode.ToLower(unicode.ToUpper(r)) }, text)
}

const mostTries = 5000

type fitting struct {
	samples Values
	// literals stand around the slots, so there is one more of them. Known are their words.
	literals, known []string
	slots           []int
	tries           int
	found           []Values
}

func (f *fitting) follow(n int, rest string, taken map[int]string) {
	literal := f.literals[n]
	if len(rest) < len(literal) || !strings.EqualFold(rest[:len(literal)], literal) {
		return
	}
	if rest = rest[len(literal):]; n == len(f.slots) {
		if values := make(Values, len(f.samples)); rest == "" {
			for i, value := range taken {
				values[i] = value
			}
			f.found = append(f.found, values)
		}
		return
	}
	slot, next := f.slots[n], f.literals[n+1]
	earlier, repeated := taken[slot]
	for end := 1; end+len(next) <= len(rest) && f.tries > 0; end++ {
		if last := n+1 == len(f.slots); last && end+len(next) < len(rest) || !strings.EqualFold(rest[end:end+len(next)], next) || !isEdge(rest, end) {
			continue
		}
		f.tries--
		if value, ok := f.value(rest[:end], f.samples[slot]); ok && (!repeated || strings.EqualFold(value, earlier)) {
			taken[slot] = value
			f.follow(n+1, rest[end:], taken)
		}
	}
	if !repeated {
		delete(taken, slot)
	}
}

var (
	// These start another part of the sentence, or leave the value to judgement. In a name they would have a capital, or be quoted.
	linking = english.List("and|then|but|or|also|plus|with|without|except|not|no|never|if|unless|when|after|before|so|that|which|who|whose|where|" +
		"in|into|on|onto|at|to|for|from|of|by|as|under|inside|about|via|using|like|is|are|it|its|them|,|;|:|.|-|–|—|&|+|/|" +
		"assigned|labelled|labeled|tagged|due|named|called|titled|marked|set|twice|again|now|today|tomorrow|yesterday|later|please|only|instead|too|here|there")
	vague = english.List("a|an|the|this|these|those|my|our|your|their|some|any|all|every|each|both|other|another|same|whatever|whichever|something|anything|" +
		"everything|nothing|someone|anyone|everyone|nobody|me|myself|none|random|first|last|latest|newest|oldest|most|least|cheapest|next|previous|current")
)

// value reads some of a step as the value of a slot.
func (f *fitting) value(text, sample string) (string, bool) {
	words := english.Read(text)
	if words.IsQuotation() && words[0].Raw == text {
		return words[0].Text, true
	}
	_, isDate := english.Date(text, time.Now())
	_, wasDate := english.Date(sample, time.Now())
	_, isNumber := english.Number(text)
	_, wasNumber := english.Number(sample)
	switch {
	case strings.EqualFold(text, sample) && sample != "":
		return text, true
	case text != strings.TrimSpace(text), words.Quotation() >= 0, strings.ContainsAny(text, `"“”()?!`), strings.Contains(text, "{{"):
		return "", false
	case len(words) > 1 && words.EndsWith(english.Asides):
		return "", false
	case wasNumber:
		return text, isNumber
	case wasDate:
		return text, isDate
	case sample == "":
		return text, len(words) == 1
	case strings.Contains(sample, "@") != strings.Contains(text, "@"):
		return "", false
	case startsWith(sample, unicode.IsUpper) && startsWith(text, unicode.IsLower):
		return "", false // a description stands where there was a name
	case startsWith(text, unicode.IsLower) && len(words) > 1 && len(english.Read(sample)) == 1:
		return "", false
	}
	for i, word := range words {
		plain := i > 0 && !word.Capitalised() || startsWith(word.Text, unicode.IsLower)
		if one := words[i : i+1]; plain && (one.Is(linking) || one.Is(vague) || i > 0 && (slices.Contains(f.known, english.Singular(word.Word)) || isAdverb(word.Word))) {
			return "", false
		}
	}
	return text, true
}

func isAdverb(word string) bool { return len(word) > 6 && strings.HasSuffix(word, "ly") }

func startsWith(text string, test func(rune) bool) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return test(first)
}
