package columns

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
)

// column is a field with what its cells, taken together, show of how they are written.
type column struct {
	field
	heading string
	// mark is empty unless some cell shows it, and none shows the other. Unit is that of the first cell that has one.
	mark english.DecimalMark
	unit string
}

func newColumn(f field, heading string, rows []map[string]string) column {
	c, marks := column{field: f, heading: heading}, map[english.DecimalMark]bool{}
	for i := 0; i < len(rows) && (c.takes("number") || c.takes("integer")); i++ {
		if figure, ok := english.ReadFigure(rows[i][heading], ""); ok {
			c.unit, marks[figure.Mark] = cmp.Or(c.unit, figure.Unit), true
			c.mark = cmp.Or(c.mark, figure.Mark)
		}
	}
	if marks[english.Point] && marks[english.Comma] {
		c.mark = ""
	}
	return c
}

func (f field) takes(kind string) bool { return slices.Contains(f.types, kind) }

var truths = map[string]string{
	"true": "true", "yes": "true", "y": "true", "on": "true", "1": "true", "checked": "true", "✓": "true", "✔": "true", "✅": "true",
	"false": "false", "no": "false", "n": "false", "off": "false", "0": "false", "unchecked": "false", "✗": "false", "✘": "false", "❌": "false",
}

const asString = `give the field the type "string"`

// convert returns a cell as JSON, or "" if the field is to be left out.
func (c column) convert(cell string) (value string, err error) {
	isText := len(c.types) == 0 || c.takes("string")
	if blank := cell == "" || !isText && strings.Trim(cell, "-–—") == ""; blank {
		switch {
		case c.takes("null"):
			return "null", nil
		case isText && (c.required || c.enum == nil):
			return `""`, nil
		case !c.required:
			return "", nil
		}
		return "", errors.New(`the cell is empty; make the field optional, or allow "null" as its type`)
	}
	if c.takes("number") || c.takes("integer") {
		if value, err = c.number(cell); err == nil {
			return value, nil
		}
	}
	if truth := truths[strings.ToLower(strings.TrimSuffix(cell, "\ufe0f"))]; truth != "" && c.takes("boolean") {
		return truth, nil
	}
	if !isText {
		return "", cmp.Or(err, fmt.Errorf("%q is neither yes nor no; %s", cell, asString))
	}
	if at := slices.IndexFunc(c.enum, func(choice string) bool { return strings.EqualFold(choice, cell) }); at >= 0 && !slices.Contains(c.enum, cell) {
		cell = c.enum[at]
	}
	return encode(cell), nil
}

// number keeps the digits, which a float would round.
func (c column) number(cell string) (string, error) {
	figure, ok := english.ReadFigure(cell, c.mark)
	switch {
	case !ok:
		return "", fmt.Errorf("%q is not a number; %s", cell, asString)
	case figure.Ambiguous && c.mark == "":
		one, _ := english.ReadFigure(cell, english.Point)
		other, _ := english.ReadFigure(cell, english.Comma)
		return "", fmt.Errorf("%q could be %s or %s, and no other cell of the column shows which; %s", cell, one.Format(english.Point, 0), other.Format(english.Point, 0), asString)
	case figure.Unit != "" && figure.Unit != c.unit:
		return "", fmt.Errorf("%q is in %s and an earlier cell in %s, which numbers would not show; %s", cell, figure.Unit, c.unit, asString)
	case !c.takes("number") && strings.Trim(figure.Fraction, "0") != "":
		return "", fmt.Errorf(`%q is not a whole number; give the field the type "number"`, cell)
	case !c.takes("number"):
		figure.Fraction = ""
	}
	figure.Whole = strings.TrimLeft(figure.Whole, "0")
	return figure.Format(english.Point, 0), nil
}
