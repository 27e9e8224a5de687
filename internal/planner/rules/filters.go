package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/records"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
)

// dataset is some records, as a step has read them.
type dataset struct {
	columns []records.Column
	records []records.Record
	// noun is what one is called, and name what messages call them all.
	noun, name string
	records.Comparer
}

func (h *stepExecutor) comparer() records.Comparer {
	return records.Comparer{Mark: h.Page().Mark, Now: h.Page().Now()}
}

// column returns the name of the one column that some words mean.
func (d dataset) column(words string) (string, error) {
	switch names := records.ColumnsCalled(d.columns, words, d.noun); len(names) {
	case 1:
		return names[0], nil
	case 0:
		return "", fmt.Errorf("%s has no column %q; use one of %s", d.name, words, d.columnNames())
	default:
		return "", fmt.Errorf("%q could be the column %q or %q; write its heading in quotes", words, names[0], names[1])
	}
}

func (d dataset) columnNames() string {
	var names []string
	for _, c := range records.DataColumns(d.columns, d.records) {
		names = append(names, fmt.Sprintf("%q", c.Name))
	}
	return strings.Join(names, ", ")
}

// recordTest reports whether a record passes a filter.
type recordTest func(records.Record) (bool, error)

// compile settles which columns a filter is about. It needs all the records, since words that fit none of them may not be what they seem.
func (h *stepExecutor) compile(c *grammar.Condition, d dataset) (recordTest, error) {
	if c == nil {
		return func(records.Record) (bool, error) { return true, nil }, nil
	}
	var parts []recordTest
	for _, part := range slices.Concat(c.All, c.Any) {
		test, err := h.compile(&part, d)
		if err != nil {
			return nil, err
		}
		parts = append(parts, test)
	}
	if parts == nil {
		test, err := h.compileFields(c.Fields, d)
		if err != nil {
			return nil, fmt.Errorf("cannot tell which records are meant by %q: %w", h.fillIn(c.Text), err)
		}
		parts = []recordTest{test}
	}
	return func(r records.Record) (bool, error) {
		for _, part := range parts {
			if holds, err := part(r); err != nil || holds == (c.Any != nil) {
				return holds != c.Not, err
			}
		}
		return (c.Any == nil) != c.Not, nil
	}, nil
}

func (h *stepExecutor) compileFields(readings []grammar.Comparison, d dataset) (recordTest, error) {
	var failure error
	var loose []grammar.Comparison
	for _, c := range readings {
		if c.Field, c.Value = h.fillIn(c.Field), h.fillIn(c.Value); c.Field == "" || english.Read(c.Field).Is("it|row|item|text") && records.ColumnsCalled(d.columns, c.Field, "") == nil {
			loose = append(loose, c)
			continue
		}
		column, err := d.column(c.Field)
		if err == nil {
			return d.inColumn(column, c)
		}
		failure = cmp.Or(failure, err)
	}
	if loose == nil {
		return nil, failure
	}
	return d.inAnyColumn(loose)
}

func (d dataset) inColumn(column string, c grammar.Comparison) (recordTest, error) {
	d.Comparer = d.ForColumn(d.records, column)
	test := func(r records.Record) (bool, error) {
		holds, err := d.Holds(r.Field(column), c.Assertion)
		if err != nil {
			return false, fmt.Errorf("cannot compare %s with %q: %w", column, c.Value, err)
		}
		return holds, nil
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
	for _, c := range readings {
		plain := c.Assertion
		if plain.Not = false; d.any(nil, plain) || c.Test == step.Contains || len(d.records) == 0 {
			return testOf(c), nil
		}
	}
	last := readings[len(readings)-1]
	// "With an Owner" is about that column, and not about a cell that says so.
	if column, err := d.column(last.Value); err == nil && last.OrColumn {
		return func(r records.Record) (bool, error) { return !d.lacks(r, column), nil }, nil
	}
	hasStatus := slices.ContainsFunc(d.columns, func(c records.Column) bool { return lexicon.IsStatusHeading(c.Name) })
	isStatus := slices.ContainsFunc(readings, func(c grammar.Comparison) bool { return lexicon.IsStatus(c.Value) })
	mentioned := slices.ContainsFunc(d.records, func(r records.Record) bool {
		return slices.ContainsFunc(r.Fields, func(f records.Field) bool { return !f.Controls && english.Mentions(f.Text, last.Value) })
	})
	if !mentioned && (last.Literal || hasStatus && isStatus) {
		return testOf(last), nil
	}
	return nil, fmt.Errorf(`no field of %s is just %q; name the column, as in "where Status is Overdue" or "where Title contains Draft". It has %s`, d.name, last.Value, d.columnNames())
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

// filtered returns the indexes of the records that a list's words mean, and the test that they passed.
func (h *stepExecutor) filtered(list *grammar.List, d dataset, isName func(string) bool, naming records.Naming) (kept []int, test recordTest, err error) {
	all := &grammar.Condition{}
	for _, part := range []*grammar.Condition{list.Place, list.Filter} {
		if part != nil && (part != list.Place || !isName(list.Source)) {
			all.All = append(all.All, *part)
		}
	}
	if words := english.Read(list.Modifier); len(words) > 0 {
		described := grammar.Condition{Text: list.Modifier, Fields: grammar.Described(words)}
		// A heading such as "Invoices (0 overdue)" has the word too, and does not make all of them overdue.
		if d.any(nil, step.Assertion{Test: step.Equals, Value: h.fillIn(list.Modifier)}) || !isName(list.Modifier) || d.hasOtherStatus(list.Modifier) {
			all.All = append(all.All, described)
		}
	}
	if all.All == nil {
		all = nil
	}
	isKind, err := d.ofKind(list.Noun, naming)
	if err != nil {
		return nil, nil, err
	}
	passes, err := h.compile(all, d)
	if err != nil {
		return nil, nil, err
	}
	test = func(r records.Record) (bool, error) {
		if !isKind(r) {
			return false, nil
		}
		return passes(r)
	}
	for i, r := range d.records {
		if list.First > 0 && len(kept) == list.First {
			break
		}
		if holds, err := test(r); err != nil {
			return nil, nil, fmt.Errorf("in row %d, %w", i+1, err)
		} else if holds {
			kept = append(kept, i)
		}
	}
	return kept, test, nil
}
