package table

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/currency"
)

var (
	// A sign, anything in brackets, a date's pattern, a measure, or the name of a type.
	unitName = regexp.MustCompile(`^(?:in )?(?:\pL{0,2}\p{Sc}|[%‰#°]|°[CF]|[-–—]|\(.*\)|\[.*\]|(?i:[dmyhs]{1,4}(?:[ ./:-]+[dmyhs]{1,4})+)|` +
		`[kcmµ]?(?:m[23²³]?|[gls])|[kM]?(?:Wh?|Hz|Pa)|[kKMGT]B|mL|lbs?|oz|ft|in|mi|h|min|` +
		`(?i:(?:hr|hour|minute|second|day|week|month|year|pc|piece|unit|dollar|euro|cent)s?|percent|each|text|string|number|integer|date))$`)
	figure = regexp.MustCompile(`^[\p{Sc}(+−-]*\s?[.,]?\d`)
)

func isUnit(cell string) bool {
	_, err := currency.ParseISO(strings.TrimPrefix(cell, "in "))
	if err == nil || unitName.MatchString(cell) {
		return true
	}
	per, other, isRate := strings.Cut(cell, "/")
	return isRate && isUnit(per) && isUnit(other)
}

// startsWithUnits reports whether the first record only says what the figures under it count. The error says that it may.
func startsWithUnits(records []record, columns int, unit string) (bool, error) {
	if len(records) < 2 || records[0].flaw != nil {
		return false, nil
	}
	first := records[0]
	var units, overFigures, unitsOverFigures int
	for i, cell := range first.cells {
		heads := cell != "" && !figure.MatchString(cell) && holdsFigures(records[1:], i)
		known := isUnit(cell)
		if known {
			units++
		}
		if heads && (known || !strings.ContainsFunc(cell, unicode.IsDigit)) {
			overFigures++
		}
		if heads && known {
			unitsOverFigures++
		}
	}
	switch {
	case units == first.filled() && unitsOverFigures > 0:
		return true, nil
	case overFigures == first.filled() && columns > 1:
		return false, fmt.Errorf("%s %d (%s) looks like a row of units; delete it, or if it is to be run, move it down", unit, first.line, list(first.cells, ", "))
	}
	return false, nil
}

// holdsFigures reports whether a column has numbers or dates, and nothing else.
func holdsFigures(records []record, column int) bool {
	isFigure := func(r record) bool { return figure.MatchString(r.cell(column)) }
	return slices.ContainsFunc(records, isFigure) && !slices.ContainsFunc(records, func(r record) bool { return r.cell(column) != "" && !isFigure(r) })
}
