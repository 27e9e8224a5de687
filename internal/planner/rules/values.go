package rules

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/core/verify"
	"github.com/errand/errand/internal/lang/grammar"
)

// Whether a text is, or has, the value that a check gives.

// isValue is equals for a claim, which may ask for the very characters.
func isValue(e *page.Element, text string, claim grammar.Claim) bool {
	if claim.Exact {
		return english.SameExactly(text, claim.Value)
	}
	// "Failed!" is not the value Failed, and yet does not bear out "is not Failed".
	bare := func(text string) string { return strings.Trim(english.WithoutIcons(text), " !?.…:;,*()[]") }
	return equals(e, text, claim.Value) || claim.Not && bare(text) != "" && countDigits(text) == 0 && english.SameText(bare(text), bare(claim.Value))
}

// equals reports whether what an element shows is the value that a check gives. Only a number or a date may have another form.
func equals(e *page.Element, text, want string) bool {
	switch {
	case english.SameText(text, want), english.SameText(english.WithoutIcons(text), want):
		return true
	case want != "" && english.SameText(text, `"`+want+`"`): // a step cannot tell its own quotes from the value's
		return true
	case countDigits(want) > 0 && (text == "#"+want || bracketed.FindString(text) == text && text == "("+want+")"):
		return true
	}
	// A field that was typed in may add marks and drop units, which is more than a check allows.
	return verify.Same(want, text, e) && (english.Dates(want, time.Now()) != nil || sameFigures(text, want) || isMasked(text, want))
}

// sameFigures reports whether two texts differ only in how their numbers are written.
func sameFigures(text, want string) bool {
	if got, meant, both := readBoth(text, want); both {
		return (meant.Unit == "" || isSameUnit(got.Unit, meant.Unit)) && (!padded.MatchString(text) || text == want)
	}
	return slices.EqualFunc(strings.Fields(text), strings.Fields(want), func(a, b string) bool {
		got, meant, both := readBoth(a, b)
		return english.SameText(a, b) || both && got.Compare(meant) == 0 && sameFigures(a, b)
	})
}

// currencies has the codes that a sign may stand for.
var currencies = map[string]string{"$": "USD CAD AUD NZD HKD SGD MXN US$", "€": "EUR", "£": "GBP", "¥": "JPY CNY", "₹": "INR"}

func isSameUnit(a, b string) bool {
	return a == b || slices.Contains(strings.Fields(currencies[a]), b) || slices.Contains(strings.Fields(currencies[b]), a)
}

func readBoth(text, want string) (got, meant english.Figure, both bool) {
	got, isFigure := english.ReadFigure(text, "")
	meant, wantsFigure := english.ReadFigure(want, "")
	return got, meant, isFigure && wantsFigure
}

var (
	// padded is an id such as 007, which is not the number 7.
	padded = regexp.MustCompile(`^0\d+$`)
	masked = regexp.MustCompile(`^\+?[\d\s\p{Zs}\p{Pd}()]*\d$`)
)

// isMasked reports whether two texts are a long row of digits, such as a phone's or a card's, which a page groups as it likes.
func isMasked(text, want string) bool {
	const shortest = 7
	return countDigits(want) >= shortest && masked.MatchString(want) && masked.MatchString(text)
}

// says reports whether a text has some words with their signs and punctuation. A number must be whole: "$5" is not in "$5.50".
func says(text, words string) bool {
	want, numeric := english.ReadFigure(words, "")
	if !numeric {
		return english.Spells(text, words)
	}
	same := func(got english.Figure) bool { return got.Compare(want) == 0 && strings.Contains(got.Unit, want.Unit) }
	return english.Mentions(text, words) && (slices.ContainsFunc(english.FiguresIn(text, ""), same) ||
		slices.ContainsFunc(strings.Fields(text), func(word string) bool {
			got, ok := english.ReadFigure(strings.Trim(word, ".,:;()#"), "")
			return ok && same(got) || !ok && english.Spells(word, words)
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
		return isValue(&page.Element{}, text, claim)
	}
	return (says(text, claim.Value) || claim.Not && !claim.WholeWords && nearly(text, claim.Value) != "") && claim.Edge.Holds(english.Fold(text), english.Fold(claim.Value))
}

// testString tests a string of JSON, which is no number, and whose case no style sheet has changed.
func testString(text string, claim grammar.Claim) (bool, error) {
	loosely, err := testValue(text, claim)
	switch {
	case claim.Bound != "" || err != nil:
		return loosely, err
	case claim.Test == step.Equals:
		return text == claim.Value, nil
	case loosely && claim.Not && !claim.Edge.Holds(text, claim.Value):
		return false, fmt.Errorf(`it is %s, which has that in another spelling; check the whole value with "is"`, quoted(text))
	}
	return loosely && claim.Edge.Holds(text, claim.Value), nil
}

// sameJSON lets two objects or lists differ only in their layout.
func sameJSON(a, b string) bool {
	var first, second bytes.Buffer
	return json.Compact(&first, []byte(a)) == nil && json.Compact(&second, []byte(b)) == nil && first.String() == second.String()
}
