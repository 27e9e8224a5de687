package rules

import (
	"regexp"
	"strings"

	"github.com/errand/errand/internal/core/english"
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
