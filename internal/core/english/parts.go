package english

import (
	"slices"
	"strings"
	"unicode"
)

// Holder returns the words of a text that have a phrase in them, whole or not: "TypeError" for Error. It returns "" if there are none.
// A number is not part of a longer one, and nor is a name of a word that has it in small letters, as "Inactive" has Active.
func Holder(text, phrase string) string {
	wanted := []rune(withoutFullStop(casedSpelling(phrase)))
	small := []rune(strings.Map(unicode.ToLower, string(wanted)))
	text = casedSpelling(text)
	if len(wanted) == 0 || !strings.Contains(strings.Map(unicode.ToLower, text), string(small)) {
		return ""
	}
	all := []rune(text)
	for from := 0; from+len(wanted) <= len(all); from++ {
		to := from + len(wanted)
		switch {
		case !slices.EqualFunc(all[from:to], small, func(a, b rune) bool { return unicode.ToLower(a) == b }):
		case goesOnAsNumber(all, from, -1), goesOnAsNumber(all, to-1, 1):
		case from > 0 && inWord(all[from-1]) && unicode.IsUpper(wanted[0]) && unicode.IsLower(all[from]):
		default:
			before, after := string(all[:from]), string(all[to:])
			after, _, _ = strings.Cut(after, " ")
			return before[strings.LastIndexByte(before, ' ')+1:] + string(all[from:to]) + strings.TrimRight(after, ".,:;!?")
		}
	}
	return ""
}

// goesOnAsNumber reports whether a character is a digit with more of its number to one side.
func goesOnAsNumber(text []rune, at, side int) bool {
	is := func(steps int, test func(rune) bool) bool {
		i := at + steps*side
		return i >= 0 && i < len(text) && test(text[i])
	}
	return is(0, unicode.IsDigit) && (is(1, unicode.IsDigit) || is(1, func(r rune) bool { return r == '.' || r == ',' }) && is(2, unicode.IsDigit))
}
