package records

import (
	"slices"
	"strings"
	"unicode"

	"github.com/errand/errand/internal/core/lexicon"
)

// withoutTotals drops the rows that sum up others, at the end of a table or of a group in it.
func withoutTotals(all []Record) (kept []Record) {
	for i, r := range all {
		if i == 0 || !isTotal(r, kept) {
			kept = append(kept, r)
		}
	}
	return kept
}

// isTotal tells a row of totals from that of a firm called Total: its label is all the words that it has.
func isTotal(r Record, above []Record) bool {
	own := slices.DeleteFunc(slices.Clone(r.Fields), func(f Field) bool { return f.spanned })
	at := slices.IndexFunc(own, func(f Field) bool { return lexicon.NamesTotal(f.Text) })
	if at < 0 || r.Link != "" || len(own) == 1 || slices.ContainsFunc(own, func(f Field) bool { return f.Controls }) {
		return false
	}
	label, others := own[at], slices.Delete(slices.Clone(own), at, at+1)
	if !slices.ContainsFunc(others, hasFigure) {
		return false
	}
	// A subtotal may repeat the name of its group.
	previous := above[len(above)-1]
	if slices.ContainsFunc(others, func(f Field) bool { return hasWordsOnly(f) && f.Text != previous.Field(f.Column).Text }) {
		return false
	}
	hasGap := slices.ContainsFunc(others, func(f Field) bool { return f.Text == "" && previous.Field(f.Column).Text != "" })
	return hasGap || lexicon.IsTotal(label.Text) && !slices.ContainsFunc(others, hasWordsOnly) || addsUp(others, above)
}

func hasFigure(f Field) bool { return strings.ContainsFunc(f.Text, unicode.IsDigit) }

func hasWordsOnly(f Field) bool { return !lexicon.IsNothing(f.Text) && !hasFigure(f) }

// addsUp reports whether one of some fields is the sum of two or more of the rows just above it.
func addsUp(fields []Field, above []Record) bool {
	return slices.ContainsFunc(fields, func(f Field) bool {
		figures, err := Comparer{}.Figures(append(slices.Clip(above), Record{Fields: fields}), f.Column)
		if err != nil || !hasFigure(f) {
			return false
		}
		last := len(figures.values) - 1
		rest := figures.values[last]
		for i, value := range slices.Backward(figures.values[:last]) {
			if rest.Sub(rest, value).Sign() == 0 && i < last-1 {
				return true
			}
		}
		return false
	})
}
