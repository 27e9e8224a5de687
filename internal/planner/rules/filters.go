package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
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
		c.Field, c.Value = h.fillIn(c.Field), h.fillIn(c.Value)
		// "It is a Manager", unless some field has the article too.
		if bare, cut := english.Read(c.Value).After("a|an|the"); cut && len(bare) > 0 && !c.Verbatim && c.Test == step.Equals && c.Bound == "" &&
			english.Read(c.Value)[:1].IsPlain() && !d.any(nil, step.Assertion{Test: step.Equals, Value: c.Value}) {
			c.Value = bare.String()
		}
		if c.Field == "" || english.Read(c.Field).Is("it|row|item|text") && records.ColumnsCalled(d.columns, c.Field, "") == nil {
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
