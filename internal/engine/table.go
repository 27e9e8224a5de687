package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/export/table"
	"github.com/errand/errand/internal/lang/task"
)

// From a table to a batch, and from a batch's rows to a table of results.

// TableSource is a table that a flow is to be run over.
type TableSource struct {
	// Name is what errors call it, and Read returns it if it has the wanted columns.
	Name string
	Read func(wanted []string) (table.Table, error)
	// Names are all that the flow takes values for, and Given has the values that all rows share.
	Names []string
	Given map[string]string
	Dates table.DateOrder
}

// ReadTable reads the table for a request that was made from the flow.
func (f Flow) ReadTable(request Request, from TableSource) (table.Table, error) {
	script, err := request.Script()
	if err != nil {
		return table.Table{}, err
	}
	columns := from.columns(f.content.LessBuiltIns(slices.Clone(from.Names)))
	if len(columns) == 0 {
		return table.Table{}, errors.New("the flow has no variable for the table to fill; put {{name}} in its task, in place of a value")
	}
	t, err := from.Read(columns)
	if err != nil {
		return t, err
	}
	for _, name := range columns {
		err := t.SettleNumbers(name)
		if unsettled := t.SettleDates(name, from.Dates); unsettled != nil && script.MayBeDate(request.Vars, name) {
			err = FieldError{"dates", unsettled}
		}
		if err != nil {
			return t, fmt.Errorf("could not read the table %s: %w", from.Name, err)
		}
	}
	return t, nil
}

// columns lists the names that the table is to fill. The flow's own values do not count: they are those of one example.
// A name that is not needed, such as {{today}}, has a value without the table, but a column wins.
func (s TableSource) columns(needed []string) []string {
	return slices.DeleteFunc(slices.Clone(s.Names), func(name string) bool {
		if _, given := s.Given[name]; given || strings.HasPrefix(name, task.SecretPrefix) {
			return true
		} else if slices.Contains(needed, name) {
			return false
		}
		_, absent := s.Read([]string{name})
		return absent != nil
	})
}

// resultColumns are those that a table of results adds.
var resultColumns = []string{"outcome", "answer", "error", "run"}

func hasColumn(columns []string, name string) bool {
	return slices.ContainsFunc(columns, func(column string) bool { return strings.EqualFold(column, name) })
}

// AddRows gives the batch the rows of a table.
func (b *Batch) AddRows(t table.Table) {
	isResults := !slices.ContainsFunc(resultColumns, func(name string) bool { return !hasColumn(t.Columns, name) })
	// What came of a row does not say which row it is.
	others := t.OtherColumns()
	maps.DeleteFunc(others, func(column string, _ int) bool {
		return isResults && slices.Contains(resultColumns, strings.ReplaceAll(column, "errand", ""))
	})
	b.Rows, b.Details = slices.Grow(b.Rows, len(t.Rows)), slices.Grow(b.Details, len(t.Rows))
	for _, row := range t.Rows {
		cells := make(map[string]string, len(others))
		for column, at := range others {
			cells[column] = row.Cells[at]
		}
		b.Rows = append(b.Rows, row.Values)
		b.Details = append(b.Details, RowDetails{Others: cells, Meanings: row.Meanings, Shown: row.Shown})
	}
}

// WithResultColumns returns a table's columns, and then those for each row's outcome, answer, error and run.
func WithResultColumns(columns []string) []string {
	columns = slices.Clone(columns)
	for _, name := range resultColumns {
		for hasColumn(columns, name) {
			name = "errand_" + name
		}
		columns = append(columns, name)
	}
	return columns
}

// MaskedCells returns a row's cells without passwords. Secrets names the variables that are known to hold one.
func MaskedCells(columns []string, row table.Row, secrets []string) []string {
	cells := slices.Clone(row.Cells)
	for i, cell := range cells {
		hidden := slices.ContainsFunc(secrets, func(name string) bool { return row.Values[name] == cell })
		if (hidden || task.IsSecretName(columns[i])) && cell != "" {
			cells[i] = journal.Mask
		}
	}
	return cells
}

// OutcomeOf is a row's status, as a table of results has it.
func OutcomeOf(r Row) string {
	switch {
	case r.Status == "":
		return "not run"
	case r.Uncertain:
		return "uncertain"
	}
	return string(r.Status)
}

// AnswerOf is what a run read, as the text of one cell.
func AnswerOf(result journal.Result) string {
	if result.Data == nil && result.Answer != nil {
		return *result.Answer
	}
	return string(result.Data)
}
