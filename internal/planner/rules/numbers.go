package rules

import (
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/core/verify"
	"github.com/errand/errand/internal/lang/grammar"
)

// The numbers on a page, as checks read them.

// bracketed is a count to most pages, and to an accountant a debt.
var bracketed = regexp.MustCompile(`\(\d+\)`)

// onlyNumber reads "$38.00", "1.234,50 €" and "12 in stock", and neither "3 of 6" nor "(3)".
func onlyNumber(text string, mark english.DecimalMark) (english.Figure, bool) {
	if bracketed.MatchString(text) {
		return english.Figure{}, false
	}
	if f, ok := english.ReadFigure(text, mark); ok {
		return f, true
	}
	figures := english.FiguresIn(text, mark)
	// Among words, a dash or brackets need not be a sign.
	if len(figures) != 1 || countDigits(text) != len(figures[0].Whole+figures[0].Fraction) || figures[0].Negative && (strings.Contains(text, "(") || looseDash.MatchString(text)) {
		return english.Figure{}, false
	}
	return figures[0], true
}

var looseDash = regexp.MustCompile(`[-–—]\s`)

func countDigits(text string) int {
	return len(strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, text))
}

// equals reports whether what an element shows is the value that a check gives.
func equals(e *page.Element, text, want string) bool {
	if bracketed.FindString(text) == text && "("+want+")" == text {
		return true
	}
	return verify.Same(want, text, e) || english.Fold(text) == english.Fold(want) && countDigits(text) == 0
}

// says is Mentions, but for numbers, which must be whole: "$5" is not in "$5.50".
func says(text, words string) bool {
	if !english.Mentions(text, words) {
		return false
	}
	want, numeric := english.ReadFigure(words, "")
	if !numeric {
		return true
	}
	same := func(got english.Figure) bool { return got.Compare(want) == 0 }
	return strings.Contains(strings.Replace(text, "percent", "%", 1), want.Unit) && (slices.ContainsFunc(english.FiguresIn(text, ""), same) ||
		slices.ContainsFunc(strings.Fields(text), func(word string) bool {
			got, ok := english.ReadFigure(strings.Trim(word, ".,:;()#"), "")
			return ok && same(got) || !ok && !want.Negative && english.Mentions(word, words)
		}))
}

// holdsOf tests an assertion on a value that is no longer tied to an element.
func holdsOf(text string, claim grammar.Claim) bool {
	if claim.Bound != "" {
		got, known := onlyNumber(text, "")
		want, _ := english.ReadFigure(claim.Value, "")
		return known && claim.Bound.Holds(float64(got.Compare(want)), 0)
	}
	if claim.Test == step.Equals {
		return equals(&page.Element{}, text, claim.Value)
	}
	return says(text, claim.Value) && claim.Edge.Holds(english.Fold(text), english.Fold(claim.Value))
}
