package records

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
)

// Figures are the numbers of one column, exactly.
type Figures struct {
	values []*big.Rat
	// decimals is the most that any of them has.
	decimals int
}

var dayAndMonth = regexp.MustCompile(`^(\d\d?)[./-](\d\d?)[./-]\d{4}\b`)

// ForColumn returns the comparer for one column. A cell that shows its decimal mark, or a day after the 12th, settles the others.
func (c Comparer) ForColumn(all []Record, column string) Comparer {
	const months = 12
	for _, r := range all {
		text := r.Field(column).Text
		if date := dayAndMonth.FindStringSubmatch(text); date != nil {
			first, _ := strconv.Atoi(date[1])
			second, _ := strconv.Atoi(date[2])
			c.dayFirst, c.monthFirst = c.dayFirst || first > months, c.monthFirst || second > months
		} else if f, ok := c.Figure(text); ok && f.Mark != "" {
			c.Mark = f.Mark
			break
		}
	}
	return c
}

// Figures reads a column. It passes over empty cells, and fails for any other that is no number or is in another unit.
func (c Comparer) Figures(all []Record, column string) (figures Figures, err error) {
	c = c.ForColumn(all, column)
	unit := ""
	for i, r := range all {
		text := r.Field(column).Text
		// A cell that spans several rows counts once.
		if lexicon.IsNothing(text) || r.Field(column).spanned && i > 0 && all[i-1].Field(column).Text == text {
			continue
		}
		f, ok := c.Figure(text)
		if !ok {
			return figures, fmt.Errorf("row %d has %q under %s, which is not one number", i+1, text, column)
		} else if unit != "" && f.Unit != "" && f.Unit != unit {
			return figures, fmt.Errorf("row %d has %q under %s, and the rows before it are in %s; add a filter that keeps to one unit", i+1, text, column, unit)
		} else if f.Unit != "" {
			unit = f.Unit
		}
		value, _ := new(big.Rat).SetString(f.Format(english.Point, 1))
		figures.values, figures.decimals = append(figures.values, value), max(figures.decimals, len(f.Fraction))
	}
	return figures, nil
}

var errNoFigures = errors.New("no row has a number there")

func (f Figures) sum() *big.Rat {
	sum := new(big.Rat)
	for _, value := range f.values {
		sum.Add(sum, value)
	}
	return sum
}

// Sum has as many decimals as the cells do.
func (f Figures) Sum() string { return f.sum().FloatString(f.decimals) }

// Average has at least two decimals, unless it is whole.
func (f Figures) Average() (string, error) {
	if len(f.values) == 0 {
		return "", errNoFigures
	}
	average := f.sum()
	if average.Quo(average, big.NewRat(int64(len(f.values)), 1)); average.IsInt() {
		return average.FloatString(f.decimals), nil
	}
	return average.FloatString(max(f.decimals, 2)), nil
}

// Highest fails if there is no number.
func (f Figures) Highest() (string, error) {
	if len(f.values) == 0 {
		return "", errNoFigures
	}
	return slices.MaxFunc(f.values, (*big.Rat).Cmp).FloatString(f.decimals), nil
}

// Lowest fails if there is no number.
func (f Figures) Lowest() (string, error) {
	if len(f.values) == 0 {
		return "", errNoFigures
	}
	return slices.MinFunc(f.values, (*big.Rat).Cmp).FloatString(f.decimals), nil
}
