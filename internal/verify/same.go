package verify

import (
	"strings"
	"unicode"

	"github.com/errand/errand/internal/english"
	"github.com/errand/errand/internal/lazy"
)

// Same reports whether a field shows the value that was typed, allowing for the form that it gives it:
// "12.50" for "12.5", "(202) 555-0143" for "2025550143". Nothing typed may be missing, but for a number's own punctuation.
func Same(typed, shown string) bool {
	_, typedNumber := english.Number(typed)
	_, shownNumber := english.Number(shown)
	switch {
	case squeezed(typed) == squeezed(shown):
		return true
	case typedNumber && shownNumber:
		return sameNumber(typed, shown)
	case wordsOf(typed) != "" && !strings.ContainsFunc(typed, unicode.IsLetter):
		return sameDigits(typed, shown)
	}
	return wordsOf(typed) == wordsOf(shown) && keepsEveryMark(typed, shown)
}

// wordsOf is the letters and digits alone, in lower case.
func wordsOf(text string) string {
	return strings.ToLower(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !english.IsWordy(r) }), ""))
}

// sameNumber compares digits, since floats lose those of a card number. Zeros may be added and not lost in front.
func sameNumber(typed, shown string) bool {
	typedWhole, typedFraction, _ := strings.Cut(typed, ".")
	shownWhole, shownFraction, _ := strings.Cut(shown, ".")
	digits := func(text string) string { return strings.TrimSuffix(wordsOf(text), "percent") }
	zeros, ends := strings.CutSuffix(digits(shownWhole), digits(typedWhole))
	return ends && strings.Trim(zeros, "0") == "" && strings.Contains(typed, "-") == strings.Contains(shown, "-") &&
		strings.TrimRight(digits(typedFraction), "0") == strings.TrimRight(digits(shownFraction), "0")
}

var decimal = lazy.Regexp(`^\D*\d+[.,]\d{1,2}\D*$`)

// sameDigits allows for a mask, which may also put a country code in front.
func sameDigits(typed, shown string) bool {
	if decimal.MatchString(typed) && !decimal.MatchString(shown) {
		return false
	}
	code, ends := strings.CutSuffix(wordsOf(shown), wordsOf(typed))
	return ends && (code == "" || len(code) <= 3 && strings.HasPrefix(shown, "+"+code))
}

var straightQuotes = strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'")

func keepsEveryMark(typed, shown string) bool {
	rest := strings.ToLower(straightQuotes.Replace(shown))
	for _, r := range strings.ToLower(straightQuotes.Replace(squeezed(typed))) {
		var found bool
		if _, rest, found = strings.Cut(rest, string(r)); !found {
			return false
		}
	}
	return true
}
