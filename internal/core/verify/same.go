package verify

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
)

// Same reports whether an element shows the value that was given, allowing for the form that it gives it:
// "1.234,50 €" for "1234.5", "2031-10-15" for "15 October 2031", "(202) 555-0143" for "2025550143".
// Nothing may be missing, but for the punctuation of a number or a date.
func Same(given, shown string, in *page.Element) bool {
	if squeezed(given) == squeezed(shown) {
		return true
	}
	if same, known := sameDate(given, shown, in.DateLayout(), in.Snapshot().Now(), false); known {
		return same
	}
	meant, givenNumber := english.ReadFigure(given, "")
	held, shownNumber := english.ReadFigure(shown, "")
	if held.Ambiguous {
		held, _ = english.ReadFigure(shown, in.ValueMark())
	}
	switch {
	case givenNumber && shownNumber:
		return sameNumber(meant, held) || isPlain(meant) && isPlain(held) && hasCountryCode(given, shown)
	case shownNumber && (!isPlain(held) || strings.Contains(given, ",") || in.IsForNumbers() && !in.IsForDigits()), givenNumber && meant.Negative:
		return false
	case wordsOf(given) != "" && !strings.ContainsFunc(given, unicode.IsLetter):
		return sameDigits(given, shown) && (meant.Fraction == "" || slices.Equal(wordsIn(given), wordsIn(shown)))
	}
	return wordsOf(given) == wordsOf(shown) && keepsEveryMark(given, shown) && !changesNumber(given, shown)
}

// Kept reports whether a field that read back right still means the same, now that it has been left or some time has passed.
func Kept(then, now *page.Element) bool {
	if IsDate(then) {
		same, known := sameDate(then.Value, now.Value, cmp.Or(then.DateLayout(), now.DateLayout()), now.Snapshot().Now(), true)
		return same || !known && showsDayOf(then.Value, now.Value, now.Snapshot().Now())
	}
	if meant, numeric := english.ReadFigure(then.Value, ""); numeric {
		if meant.Ambiguous {
			meant, _ = english.ReadFigure(then.Value, then.ValueMark())
		}
		if held, ok := english.ReadFigure(now.Value, then.ValueMark()); ok && sameNumber(meant, held) {
			return true
		}
		_, stillNumeric := english.ReadFigure(now.Value, "")
		return (!stillNumeric || hasCountryCode(then.Value, now.Value)) && Same(then.Value, now.Value, now)
	}
	cut := now.Value != "" && strings.HasPrefix(then.Value, now.Value)
	_, becameNumber := english.ReadFigure(now.Value, "")
	return !cut && (!becameNumber || strings.ContainsFunc(then.Value, unicode.IsLetter)) || Same(then.Value, now.Value, now)
}

func wordsIn(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !english.IsWordy(r) })
}

// wordsOf is the letters and digits alone, in lower case.
func wordsOf(text string) string { return strings.ToLower(strings.Join(wordsIn(text), "")) }

// isPlain reports whether a number may as well be a row of digits.
func isPlain(f english.Figure) bool { return !f.Negative && f.Fraction == "" && f.Unit == "" }

// sameNumber lets zeros be added in front, and not lost: they are part of a postcode.
func sameNumber(meant, held english.Figure) bool {
	a, b := meant.Unit, held.Unit
	// "$" may well be "USD", but is not "€" or "%".
	alike := a != "" && b != "" && (a == "%" || b == "%" || (wordsOf(a) == "") == (wordsOf(b) == "") && len(wordsOf(a)) == len(wordsOf(b)))
	return meant.Compare(held) == 0 && (len(meant.Whole) < 2 || len(held.Whole) >= len(meant.Whole)) && (!alike || a == b)
}

// changesNumber reports whether the one number among some words has become another: "1250 kg" and "12.50 kg".
func changesNumber(given, shown string) bool {
	meant, held := english.FiguresIn(given, ""), english.FiguresIn(shown, "")
	return len(meant) == 1 && len(held) == 1 && meant[0].Compare(held[0]) != 0 && (!isPlain(meant[0]) || !isPlain(held[0]))
}

// sameDigits allows for a mask, which may also put a country code in front.
func sameDigits(given, shown string) bool {
	return wordsOf(given) == wordsOf(shown) || hasCountryCode(given, shown)
}

func hasCountryCode(given, shown string) bool {
	const shortestPhoneNumber = 7
	code, ends := strings.CutSuffix(wordsOf(shown), wordsOf(given))
	return ends && code != "" && len(code) <= 3 && strings.HasPrefix(shown, "+"+code) && len(wordsOf(given)) >= shortestPhoneNumber
}

var straightQuotes = strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'")

func keepsEveryMark(given, shown string) bool {
	rest := strings.ToLower(straightQuotes.Replace(shown))
	for _, r := range strings.ToLower(straightQuotes.Replace(squeezed(given))) {
		var found bool
		if _, rest, found = strings.Cut(rest, string(r)); !found {
			return false
		}
	}
	return true
}
