package table

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/lang/task"
)

// record is a row of any format, before it is known to be a title, the header or data.
type record struct {
	line  int
	cells []string
	// flaw matters only under the header: a title may be written anyhow.
	flaw error
	// numbers are those of its cells, by position, that a workbook holds as a number or date.
	numbers map[int]numberCell
}

// numberCell is what there is to know of a number besides its text.
type numberCell struct{ shown, meaning string }

func (r record) filled() (count int) {
	for _, cell := range r.cells {
		if cell != "" {
			count++
		}
	}
	return count
}

// width leaves out the empty cells at the end.
func (r record) width() int {
	width := len(r.cells)
	for width > 0 && r.cells[width-1] == "" {
		width--
	}
	return width
}

func (r record) isBlank() bool { return r.flaw == nil && r.filled() == 0 }

func trim(cell string) string {
	return strings.TrimFunc(cell, func(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' })
}

// fold makes "Due date*", "due_date" and "{{dueDate}}" one name.
func fold(name string) string { return task.FoldName(strings.Trim(name, "{}*: ")) }

// positions returns the columns that have a name.
func positions(columns []string, name string) (found []int) {
	name = fold(name)
	for i, column := range columns {
		if column != "" && fold(column) == name {
			found = append(found, i)
		}
	}
	return found
}

// header is the record that names the columns, or comes nearest to it.
type header struct {
	record
	index   int
	missing []string
}

// A header further down than this is likelier a row that happens to say the names.
const mostTitleRows = 100

// findHeader takes the first record that has the wanted names. There must be a record.
func findHeader(records []record, wanted []string) header {
	var best header
	for i, r := range records[:min(len(records), mostTitleRows+1)] {
		next := header{record: r, index: i}
		for _, name := range wanted {
			if positions(r.cells, name) == nil {
				next.missing = append(next.missing, name)
			}
		}
		// A lone cell is a title if a wider row does as well.
		if i == 0 || len(next.missing) < len(best.missing) || len(next.missing) == len(best.missing) && best.filled() == 1 && r.filled() > 1 {
			best = next
		}
	}
	return best
}

// compare orders headers from the best to the worst.
func (h header) compare(other header) int {
	return cmp.Or(len(h.missing)-len(other.missing), other.filled()-h.filled(), h.line-other.line, len(other.cells)-len(h.cells))
}

// check returns the position of each wanted column. The unit is "line" or "row".
func (h header) check(wanted []string, unit string) (map[string]int, error) {
	switch {
	case h.flaw != nil:
		return nil, h.flaw
	case h.missing != nil:
		return nil, fmt.Errorf("it has no column named %s: %s %d has %s; add or rename a column in the header",
			list(h.missing, " or "), unit, h.line, list(h.cells, ", "))
	}
	at := map[string]int{}
	for _, name := range wanted {
		found := positions(h.cells, name)
		if len(found) > 1 {
			return nil, fmt.Errorf("%s %d names the column %q twice, as columns %d and %d; rename or remove one", unit, h.line, name, found[0]+1, found[1]+1)
		}
		at[name] = found[0]
	}
	return at, nil
}

// isRepeatedBy tells the header that is left where two tables were joined.
func (h header) isRepeatedBy(r record) bool {
	return h.filled() > 1 && slices.Equal(h.cells[:h.width()], r.cells[:r.width()])
}

// table makes rows of the records under the header, and leaves out the columns with neither a name nor a value.
func (h header) table(records []record, wanted []string, unit string) (Table, error) {
	at, err := h.check(wanted, unit)
	if err != nil {
		return Table{}, err
	}
	var used []int
	seen := map[int]bool{}
	for _, r := range slices.Concat([]record{h.record}, records) {
		for i, cell := range r.cells {
			if cell != "" && !seen[i] {
				used, seen[i] = append(used, i), true
			}
		}
	}
	slices.Sort(used)
	table := Table{Columns: h.pick(used)}
	if units, err := startsWithUnits(records, h.filled(), unit); err != nil {
		return Table{}, err
	} else if units {
		table.Units, records = records[0].line, records[1:]
	}
	for _, r := range records {
		if r.flaw != nil {
			return Table{}, r.flaw
		}
		table.Rows = append(table.Rows, r.row(used, at))
	}
	if table.Rows == nil {
		return Table{}, fmt.Errorf("it has a header in %s %d, and nothing under it; add a row for each run", unit, h.line)
	}
	if last := records[len(records)-1]; len(records) > 1 && last.isTotal(h.filled()) {
		return Table{}, fmt.Errorf("%s %d (%s) looks like a total; delete it, or if it is to be run, move it up", unit, last.line, list(last.cells, ", "))
	}
	return table, nil
}

// row has the record's cells in the used columns, and its values at the wanted positions.
func (r record) row(used []int, at map[string]int) Row {
	row := Row{Line: r.line, Cells: r.pick(used), Values: make(map[string]string, len(at))}
	for name, i := range at {
		row.Values[name] = r.cell(i)
		number, isNumber := r.numbers[i]
		if row.mean(name, number.meaning); !isNumber || number.shown == r.cell(i) {
			continue
		}
		if row.Shown == nil {
			row.Shown = map[string]string{}
		}
		row.Shown[name] = number.shown
	}
	return row
}

var totalLabel = regexp.MustCompile(`(?i)^((grand |sub-?)?totals?|sum):?$`)

func (r record) isTotal(columns int) bool {
	return r.filled() < columns && slices.ContainsFunc(r.cells, totalLabel.MatchString)
}

func (r record) cell(i int) string {
	if i < len(r.cells) {
		return r.cells[i]
	}
	return ""
}

func (r record) pick(columns []int) []string {
	cells := make([]string, len(columns))
	for i, column := range columns {
		cells[i] = r.cell(column)
	}
	return cells
}

// list quotes cells for a message.
func list(cells []string, separator string) string {
	const most, longest = 12, 40
	var quoted []string
	for _, cell := range cells {
		if len(quoted) == most {
			return strings.Join(quoted, separator) + " and more"
		}
		if cell != "" {
			quoted = append(quoted, strconv.Quote(page.Shorten(cell, longest)))
		}
	}
	return strings.Join(quoted, separator)
}
