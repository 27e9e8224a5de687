package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/records"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
)

// How one comparison of a filter becomes a test of a record, or is refused because the records leave its meaning in doubt.

func (d dataset) inColumn(column string, c grammar.Comparison) (recordTest, error) {
	d.Comparer = d.ForColumn(d.records, column)
	test := func(r records.Record) (bool, error) {
		holds, err := d.Holds(r.Field(column), c.Assertion)
		if err != nil {
			return false, fmt.Errorf("cannot compare %s with %q: %w", column, c.Value, err)
		}
		return holds, nil
	}
	if err := d.checkWhole(column, c); err != nil {
		return nil, err
	}
	plain := c.Assertion
	if plain.Not = false; c.Test != step.Equals || c.Bound != "" || c.Value == "" || d.any([]string{column}, plain) {
		return test, nil
	}
	// No record has the value. That is an answer, unless it shows that the words are not the page's.
	for _, r := range d.records {
		text := r.Field(column).Text
		folded, want := english.Fold(text), english.Fold(c.Value)
		switch hasDigits := countDigits(want) > 0; {
		case text == "" || want == "":
		case !hasDigits && (strings.HasPrefix(folded, want+" ") && !c.Literal || strings.HasPrefix(strings.ToLower(text), strings.ToLower(c.Value)+" (") || english.Slip(folded, want)),
			!c.Exact && folded == want && english.Resembles(text, c.Value):
			return nil, fmt.Errorf(`no %s is %q, and one is %q; write that, or use "contains"`, column, c.Value, text)
		case !c.Verbatim && saysMoreThan(c.Value, text):
			return nil, fmt.Errorf(`no %s is %q, and one is %q; write only the value, or put all of it in quotes`, column, c.Value, text)
		case !hasDigits && !c.Literal && countDigits(text) > len(text)/3 && !english.Read(want).Is("today|tomorrow|yesterday"):
			return nil, fmt.Errorf(`%s has values such as %q, which are never %q; compare it, as in "is more than 5" or "is before today"`, column, text, c.Value)
		}
	}
	return test, nil
}

// checkWhole refuses a value that some cell has beside others, in a column that is not known to hold several.
func (d dataset) checkWhole(column string, c grammar.Comparison) error {
	is := step.Assertion{Test: step.Equals, Value: c.Value}
	for i := 0; i < len(d.records) && c.Test == step.Equals && c.Bound == "" && c.Value != "" && !c.Verbatim; i++ {
		f := d.records[i].Field(column)
		parts := strings.Split(f.Text, ", ")
		if len(parts) > 1 && slices.ContainsFunc(parts, func(part string) bool { return english.SameText(part, c.Value) }) && !d.has(d.records[i], []string{column}, is) {
			return fmt.Errorf(`one %s is %q, which may or may not count as %q; use "contains", or put the value in quotes to mean all of a cell`, column, f.Text, c.Value)
		}
	}
	return nil
}

// saysMoreThan reports whether some words are a value with more of the sentence around it, as "Paid in reverse order" is.
func saysMoreThan(words, value string) bool {
	own := strings.Fields(english.Fold(value))
	return len(own) > 0 && english.Mentions(words, value) && slices.ContainsFunc(english.Read(words), func(word english.Token) bool {
		return !word.Capitalised() && countDigits(word.Text) == 0 && !english.Mentions(value, word.Text)
	})
}

// any reports whether an assertion holds of some record in one of some columns.
func (d dataset) any(columns []string, a step.Assertion) bool {
	return slices.ContainsFunc(d.records, func(r records.Record) bool { return d.has(r, columns, a) })
}

func (d dataset) has(r records.Record, columns []string, a step.Assertion) bool {
	return slices.ContainsFunc(r.Fields, func(f records.Field) bool {
		if f.Controls || columns != nil && !slices.Contains(columns, f.Column) {
			return false
		}
		holds, _ := d.Holds(f, a)
		// "Each active user" has a tick under Active.
		ticked, _ := d.Holds(f, step.Assertion{Test: step.Equals, Value: "true"})
		return holds || columns == nil && a.Test == step.Equals && ticked && english.Fold(f.Column) == english.Fold(a.Value)
	})
}

// inAnyColumn is for words that name no column: "on hold", "with the label bug".
func (d dataset) inAnyColumn(readings []grammar.Comparison) (recordTest, error) {
	testOf := func(c grammar.Comparison) recordTest {
		not := c.Not
		c.Not = false
		return func(r records.Record) (bool, error) { return d.has(r, nil, c.Assertion) != not, nil }
	}
	last := readings[len(readings)-1]
	// "With an Owner" is about that column, and not about a cell that says so.
	if column, err := d.column(last.Value); err == nil && last.OrColumn {
		return func(r records.Record) (bool, error) { return !d.lacks(r, column), nil }, nil
	}
	for _, c := range readings {
		plain := c.Assertion
		if plain.Not = false; d.any(nil, plain) || c.Test == step.Contains || len(d.records) == 0 {
			return testOf(c), nil
		}
	}
	if column := d.pastDue(); column != "" && lexicon.IsLate(last.Value) {
		return nil, fmt.Errorf(`no field of %s says %q, though some dates under %s have passed; write "where %[3]s is before today", or name the column that would say it`, d.name, last.Value, column)
	}
	hasStatus := slices.ContainsFunc(d.columns, func(c records.Column) bool { return lexicon.IsStatusHeading(c.Name) })
	isStatus := slices.ContainsFunc(readings, func(c grammar.Comparison) bool { return lexicon.IsStatus(c.Value) })
	mentioned := slices.ContainsFunc(d.records, func(r records.Record) bool {
		return slices.ContainsFunc(r.Fields, func(f records.Field) bool {
			return !f.Controls && (english.Mentions(f.Text, last.Value) || !last.Verbatim && saysMoreThan(last.Value, f.Text))
		})
	})
	if !mentioned && (last.Literal || hasStatus && isStatus) {
		return testOf(last), nil
	}
	return nil, fmt.Errorf(`no field of %s is just %q; name the column, as in "where Status is Overdue" or "where Title contains Draft". It has %s`, d.name, last.Value, d.columnNames())
}

// pastDue returns a column of due dates in which an unfinished record has one that has passed, or "".
func (d dataset) pastDue() string {
	for _, c := range d.columns {
		if lexicon.IsDueHeading(c.Name) && slices.ContainsFunc(d.records, func(r records.Record) bool {
			isFinished := slices.ContainsFunc(r.Fields, func(f records.Field) bool { return !f.Controls && lexicon.IsFinished(f.Text) })
			order, err := d.Order(r.Field(c.Name).Text, "today")
			return !isFinished && !lexicon.IsNothing(r.Field(c.Name).Text) && (order < 0 || err != nil)
		}) {
			return c.Name
		}
	}
	return ""
}

// lacks reports whether a record has nothing, a zero or no tick in a column.
func (d dataset) lacks(r records.Record, column string) bool {
	return slices.ContainsFunc([]string{"", "0", "false", "none"}, func(nothing string) bool {
		return d.has(r, []string{column}, step.Assertion{Test: step.Equals, Value: nothing})
	})
}

// hasOtherStatus reports whether some words are a state, and the records show others in its place.
func (d dataset) hasOtherStatus(words string) bool {
	at := slices.IndexFunc(d.columns, func(c records.Column) bool { return lexicon.IsStatusHeading(c.Name) })
	return at >= 0 && lexicon.IsStatus(words) && !lexicon.CoversStatuses(words) && slices.ContainsFunc(d.records, func(r records.Record) bool {
		return lexicon.IsStatus(r.Field(d.columns[at].Name).Text)
	})
}
