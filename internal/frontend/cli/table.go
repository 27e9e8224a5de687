package cli

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/export/table"
)

// resultColumns are those that --out adds to a table.
var resultColumns = []string{"outcome", "answer", "error", "run"}

// read reads the batch's table, and checks that its results can be written.
func (b *batch) read(request engine.Request, names []string) (err error) {
	columns := b.columnsFor(names)
	if len(columns) == 0 {
		return errors.New("the flow has no variable for the table to fill; put {{name}} in its task, in place of a value")
	}
	if b.table, err = table.Read(b.flags.each, columns); err != nil {
		return err
	}
	for _, name := range columns {
		err := b.table.SettleNumbers(name)
		if unsettled := b.table.SettleDates(name, table.DateOrder(b.flags.dates)); unsettled != nil && b.flags.script.MayBeDate(request.Vars, name) {
			err = unsettled
		}
		if err != nil {
			return fmt.Errorf("could not read the table %s: %w", b.flags.each, err)
		}
	}
	if b.table.Units > 0 {
		b.stderr.line(fmt.Sprintf("Line %d is a row of units, and is passed over.", b.table.Units))
	}
	if b.rows = make([]engine.Row, len(b.table.Rows)); b.flags.out == "" {
		return nil
	}
	in, _ := os.Stat(b.flags.each)
	if out, err := os.Stat(b.flags.out); err == nil && os.SameFile(in, out) {
		return errors.New("--out is the table that --each reads, and would overwrite it; choose another name")
	}
	return table.CheckWritable(b.flags.out)
}

// columnsFor returns the names that the table is to fill. One such as {{today}} has a value without it, but a column wins.
func (b *batch) columnsFor(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		if slices.Contains(b.flags.flow.Variables(), name) {
			return false
		}
		_, absent := table.Read(b.flags.each, []string{name})
		return absent != nil
	})
}

// work is the batch as the engine takes it.
func (b *batch) work(request engine.Request) engine.Batch {
	source, _ := filepath.Abs(b.flags.each) // it has just been read
	work := engine.Batch{
		Name: b.flags.name, Request: request, Source: source, Similar: engine.Similar(b.flags.similar),
		Parallel: b.flags.parallel, Timeout: time.Duration(b.flags.timeout), OnRow: b.follow, OnPause: b.pause,
	}
	isResults := !slices.ContainsFunc(resultColumns, func(name string) bool {
		return !slices.ContainsFunc(b.table.Columns, func(column string) bool { return strings.EqualFold(column, name) })
	})
	for _, row := range b.table.Rows {
		others := b.table.Others(row)
		// What came of a row does not say which row it is.
		maps.DeleteFunc(others, func(column, _ string) bool {
			return isResults && slices.Contains(resultColumns, strings.ReplaceAll(column, "errand", ""))
		})
		work.Rows = append(work.Rows, row.Values)
		work.Details = append(work.Details, engine.RowDetails{Others: others, Meanings: row.Meanings, Shown: row.Shown})
	}
	return work
}
