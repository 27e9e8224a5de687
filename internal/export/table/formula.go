package table

import (
	"regexp"
	"strings"
)

// A cell also starts after a semicolon, where Excel is set to split at those.
// Text that already has an apostrophe there gets one more, so that reading can take one off.
var (
	formulaStart = regexp.MustCompile(`(^|;)('*[=+\-@＝＋－＠])`)
	guardedStart = regexp.MustCompile(`(^|;)'('*[=+\-@＝＋－＠])`)
	plainNumber  = regexp.MustCompile(`^-?\d+([.,]\d+)*$`)
	// Exports write ="007" to keep the zeros.
	textFormula = regexp.MustCompile(`^="([^"]*)"$`)
)

// guard keeps a spreadsheet from taking text for a formula.
func guard(cell string) string {
	if cell = trim(cell); plainNumber.MatchString(cell) {
		return cell
	}
	return formulaStart.ReplaceAllString(cell, "$1'$2")
}

// unguard undoes guard, so that a table of results can be run in its turn.
func unguard(cell string) string {
	switch {
	case strings.HasPrefix(cell, "=") && textFormula.MatchString(cell):
		return cell[2 : len(cell)-1]
	case strings.Contains(cell, "'"):
		return guardedStart.ReplaceAllString(cell, "$1$2")
	}
	return cell
}
