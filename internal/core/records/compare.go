package records

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// Comparer tests values, as the people who read one page would.
type Comparer struct {
	Mark english.DecimalMark
	Now  time.Time
	// dayFirst and monthFirst say which orders the dates of a column have shown.
	dayFirst, monthFirst bool
}

// Holds reports whether a field is as an assertion says. It fails where neither answer would be true, as for "N/K" and "more than 5".
func (c Comparer) Holds(f Field, a step.Assertion) (bool, error) {
	switch text, want := strings.ToLower(f.Text), strings.ToLower(a.Value); {
	case a.Bound != "" && lexicon.IsNothing(f.Text):
		return false, nil
	case a.Bound != "":
		order, err := c.Order(f.Text, a.Value)
		return a.Bound.Holds(float64(order), 0), err
	case a.Test == step.Contains && want == "":
		return false, fmt.Errorf("the text to look for in %q is empty", page.Shorten(f.Text, 60))
	case a.Test == step.Contains && a.Edge == "" && isFigure(want):
		return english.Spells(text, want) != a.Not, nil
	case a.Test == step.Contains:
		return a.Edge.Holds(text, want) != a.Not, nil
	}
	same := c.same
	if a.Exact {
		same = english.SameExactly
	}
	return slices.ContainsFunc(f.values(), func(text string) bool { return same(text, a.Value) }) != a.Not, nil
}

// values returns a field's text and its parts. Under a heading in the plural, such as Tags, commas part it too.
func (f Field) values() []string {
	values := append([]string{f.Text}, f.Parts...)
	if heading := strings.ToLower(f.Column); strings.Contains(f.Text, ",") && english.Singular(heading) != heading && !isFigure(f.Text) {
		values = append(values, strings.FieldsFunc(f.Text, func(r rune) bool { return r == ',' })...)
	}
	return values
}

func isFigure(text string) bool {
	_, ok := english.ReadFigure(text, "")
	return ok
}

var switches = map[string]string{"true": "on", "yes": "on", "checked": "on", "ticked": "on", "on": "on", "✓": "on", "✔": "on",
	"false": "off", "no": "off", "unchecked": "off", "unticked": "off", "off": "off", "✗": "off"}

// padded is an id such as 007, which is not the number 7.
var padded = regexp.MustCompile(`^0\d+$`)

func (c Comparer) same(text, want string) bool {
	text, want = strings.ToLower(strings.Join(strings.Fields(text), " ")), strings.ToLower(strings.Join(strings.Fields(want), " "))
	switch {
	case text == want, want == "" && lexicon.IsNothing(text), switches[text] != "" && switches[text] == switches[want]:
		return true
	case text == "" || want == "":
		return false
	case !strings.ContainsAny(text, "0123456789"):
		return english.SameText(english.WithoutIcons(text), want) || english.SameText(text, want) || isSlugOf(text, want) || isSlugOf(want, text)
	case padded.MatchString(text), padded.MatchString(want):
		return false
	}
	got, _ := c.Figure(strings.ToUpper(text))
	if meant, _ := english.ReadFigure(strings.ToUpper(want), ""); meant.Unit == "%" && got.Unit == "" {
		return false
	}
	order, err := c.Order(strings.ToUpper(text), strings.ToUpper(want))
	return err == nil && order == 0 && (isFigure(strings.ToUpper(text)) || !isFigure(strings.ToUpper(want)))
}

var joint = regexp.MustCompile(`(\pL)[-_](\pL)`)

// isSlugOf reports whether a text is some words with their spaces filled in, as "on-hold" and "on_hold" are.
func isSlugOf(text, words string) bool {
	return !strings.ContainsAny(words, "-_") && strings.Contains(words, " ") && english.SameText(joint.ReplaceAllString(text, "$1 $2"), words)
}

// Figure reads the one number of a text: "$38.00" or "12 in stock", but not "3 of 6".
func (c Comparer) Figure(text string) (english.Figure, bool) {
	if f, ok := english.ReadFigure(text, c.Mark); ok {
		return f, true
	}
	// "2 GB" and "3 days" are not 2 and 3 to whoever compares them with "500 MB" and "1 week".
	if number, rest, _ := strings.Cut(text, " "); english.Read(english.Fold(rest)).Is("in stock|left|pcs|pieces|units|items") {
		return english.ReadFigure(number, c.Mark)
	}
	return english.Figure{}, false
}

// Order compares two numbers, or two dates. The second is the user's, and without a time it stands for its whole day.
func (c Comparer) Order(text, limit string) (int, error) {
	got, isNumber := c.Figure(text)
	want, wantsNumber := english.ReadFigure(limit, "")
	// "12 kg" is more than "5 kg", but "12 days ago" comes before "5 days ago".
	if !isNumber && !wantsNumber && !english.Read(limit).EndsWith("ago") {
		number, unit, _ := strings.Cut(text, " ")
		if other, same := strings.CutSuffix(strings.ToLower(limit), " "+strings.ToLower(unit)); same && isFigure(number) && isFigure(other) {
			return c.Order(number, other)
		}
	}
	if isNumber && wantsNumber {
		if got.Unit != "" && want.Unit != "" && got.Unit != want.Unit {
			return 0, fmt.Errorf("%q and %q are in different units", text, limit)
		}
		return got.Compare(want), nil
	}
	day, isDay := english.Date(limit, c.Now)
	layout := time.DateOnly
	if day.HasClock {
		layout = time.DateTime
	}
	var orders []int
	for _, m := range c.dates(text) {
		if m.HasDay && !m.Yearless {
			orders = append(orders, cmp.Compare(m.Format(layout), day.Format(layout)))
		}
	}
	switch orders = slices.Compact(orders); {
	case wantsNumber:
		return 0, fmt.Errorf("%q is not one number", page.Shorten(text, 60))
	case !isDay || day.Yearless:
		return 0, fmt.Errorf("%q is neither a number nor a date such as 2031-10-15", limit)
	case len(orders) == 0:
		return 0, fmt.Errorf("%q is not a date with its year", page.Shorten(text, 60))
	case len(orders) > 1:
		return 0, fmt.Errorf("%q could have its day or its month first", text)
	}
	return orders[0], nil
}

// dates returns the readings of a cell that its column allows.
func (c Comparer) dates(text string) []english.Moment {
	switch both := english.Dates(strings.TrimSuffix(text, " UTC"), c.Now); {
	case len(both) < 2 || c.dayFirst == c.monthFirst:
		return both
	case c.dayFirst:
		return both[:1]
	default:
		return both[1:]
	}
}
