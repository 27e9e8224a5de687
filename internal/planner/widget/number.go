package widget

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
)

var (
	spacedDigits = regexp.MustCompile(`^\d[\d\pZ]*$`)
	dottedDigits = regexp.MustCompile(`^\d+\.\d+$`)
)

// Spell returns what to type for a value. A number or money field gets a number in its own notation, and any other field the text as it is.
func Spell(ctx context.Context, field *page.Element, value string) (string, error) {
	if value == "" && !field.IsStepped() || !field.IsForNumbers() {
		return value, nil
	}
	f, isNumber := english.ReadFigure(value, "")
	if settled, ok := english.ReadFigure(meaningOf(ctx, value), english.Point); ok {
		f, isNumber = settled, true
		f.Ambiguous = false
	}
	switch only := field.TakesOnlyNumbers(); {
	case !isNumber && only && spacedDigits.MatchString(value):
		return strings.Join(strings.Fields(value), ""), nil // a card's or a phone's number
	case !isNumber && only:
		return "", fmt.Errorf("%s takes a number, and %q is none; write it in digits, like 1234.5", field, value)
	case !isNumber, !only && field.IsForDigits() && dottedDigits.MatchString(value): // as 12.2031 is a month
		return value, nil
	case f.Ambiguous && !readsAsInEnglish(field, f):
		whole, _ := english.ReadFigure(value, markOf(f).Other())
		part, _ := english.ReadFigure(value, markOf(f))
		return "", fmt.Errorf("%q could be %s or %s, and %s does not settle which; write %[2]s or %[5]s",
			value, whole.Format(english.Point, 0), strings.TrimRight(strings.TrimRight(part.Format(english.Point, 0), "0"), "."), field, plainest(part))
	case field.ValueMark() == english.Point:
		return f.Format(english.Point, 0), nil
	case strings.Trim(f.Whole, "0") == "":
		return f.Format(field.ValueMark(), 0), nil
	}
	return f.Unmistakable(field.ValueMark()), nil
}

// markOf is the separator of an ambiguous number that was read as in English.
func markOf(f english.Figure) english.DecimalMark {
	if f.Fraction == "" {
		return english.Comma
	}
	return english.Point
}

// readsAsInEnglish reports whether 1,250 or 1.250 can only mean in a field what it does in the English of the step.
// A comma is settled by the field's having no use for thousandths, since a table from abroad may well have 1,250 kg.
func readsAsInEnglish(field *page.Element, f english.Figure) bool {
	mark := field.DecimalMark()
	return mark != english.Comma && (markOf(f) == english.Point || field.RulesOutThousandths() || mark == english.Point && field.IsForMoney())
}

// plainest writes a number so that any field takes it.
func plainest(f english.Figure) string {
	f.Fraction = strings.TrimRight(f.Fraction, "0")
	return f.Unmistakable(english.Point)
}
