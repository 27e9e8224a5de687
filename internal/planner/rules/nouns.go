package rules

import (
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/records"
)

// ofKind returns the test for the records that a noun means. "All admins" in a list of users are only some of them.
func (d dataset) ofKind(noun string, naming records.Naming) (func(records.Record) bool, error) {
	all := func(records.Record) bool { return true }
	if noun == "" || naming == records.Named || len(d.records) == 0 {
		return all, nil
	}
	things := english.Plural(noun)
	column := records.KindColumn(d.columns, d.records, noun)
	isKind := func(r records.Record) bool { return r.Field(column).IsKind(noun) }
	switch mixed := slices.ContainsFunc(d.records, func(r records.Record) bool { return !isKind(r) }); {
	case column != "" && mixed && naming == records.Hinted:
		return nil, fmt.Errorf(`the %s could be all of %s, or those whose %s says so; write "all rows", or "all rows where %[3]s is …"`, things, d.name, column)
	case column != "":
		return isKind, nil
	}
	if f, found := d.stateLike(noun); found && naming != records.Hinted {
		return nil, fmt.Errorf(`cannot tell which records of %s are %s; write "all rows where %s is %s", or "all rows"`, d.name, things, f.Column, f.Text)
	}
	if naming == records.Otherwise {
		return nil, fmt.Errorf(`cannot tell which records of %s are %s; write "all rows", or add a filter as in "all rows where Role is Guest". It has %s`, d.name, things, d.columnNames())
	}
	return all, nil
}

// stateLike returns a field that has what was done to a record, as Refunded is for a refund.
func (d dataset) stateLike(noun string) (records.Field, bool) {
	for _, r := range d.records {
		for _, f := range r.Fields {
			if len(f.Text) > len(noun) && len(f.Text) <= len(noun)+len("ing") && !f.Controls && english.Stem(english.Fold(f.Text)) == english.Stem(noun) {
				return f, true
			}
		}
	}
	return records.Field{}, false
}
