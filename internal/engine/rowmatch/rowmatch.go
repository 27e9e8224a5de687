// Package rowmatch tells whether a row of a table is one that an earlier batch had, edited or not, or a new one.
// The question arises only for rows that give the task the same values, so the answer is in their other cells.
package rowmatch

import (
	"maps"
	"slices"
)

// Row is a row of the current table.
type Row struct {
	// Task is the same for rows that give the task the same values, and Group also if those are only written otherwise.
	Task, Group string
	// Others are the cells that the task does not use, by column.
	Others map[string]string
}

// Record is what is kept of a row.
type Record struct {
	// Ordinal counts the rows of one Task, from 1.
	Task    string `json:"task"`
	Ordinal int    `json:"occasion"`
	// Tables are digests of the names of those that have had it.
	Tables []string        `json:"tables,omitempty"`
	Cells  map[string]Cell `json:"cells,omitempty"`
	// Foreign says that its cells are not known, and that it seems to be of another table.
	Foreign bool `json:"foreign,omitempty"`
	// Begun says that something has been done for it.
	Begun bool `json:"-"`
}

// Verdict says what a row is to a record. The zero value is that nobody can tell.
type Verdict string

// The verdicts.
const (
	Same Verdict = "same"
	New  Verdict = "new"
)

// Match is what a row has turned out to be.
type Match struct {
	// Ordinal is the row's own, and Was the record that it takes over, if there is one.
	Ordinal int
	Was     *Record
	// Unsure says that it may be new, or a begun row that was edited. Columns are the other ones in which the two differ.
	Unsure  bool
	Columns []string
}

type matcher struct {
	table   string
	rows    []Row
	cells   []map[string]Cell
	records map[string][]*Record
	matches []Match
	taken   map[*Record]bool
	// continued are the tables that have an unchanged row in this one.
	continued map[string]bool
}

// Rows matches a table's rows to the records, which are keyed by group, and brings those up to date.
// A verdict that is given holds for every row that differs from a record.
func Rows(table string, rows []Row, records map[string][]*Record, given Verdict) []Match {
	m := matcher{digest(table), rows, cellsOf(rows), records, make([]Match, len(rows)), map[*Record]bool{}, map[string]bool{}}
	// The likest pairs go first, so that the order of the rows does not count.
	m.pair(func(i int, r *Record) bool {
		return m.agrees(i, r) && maps.EqualFunc(m.cells[i], r.Cells, func(a, b Cell) bool { return a.Digest == b.Digest })
	})
	m.pair(m.agrees)
	for r := range m.taken {
		for _, table := range r.Tables {
			m.continued[table] = true
		}
	}
	if given != New {
		m.pair(func(i int, r *Record) bool { return m.judge(i, r) == Same })
		m.pair(func(i int, r *Record) bool {
			return m.judge(i, r) == "" && (given == Same || !r.Begun && !m.rivalled(i))
		})
	}
	if given == Same {
		m.pair(func(int, *Record) bool { return true })
	}
	for i := range rows {
		if r := m.free(i, func(r *Record) bool { return r.Begun && m.judge(i, r) == "" }); r != nil && given == "" && m.matches[i].Was == nil {
			m.matches[i] = Match{Unsure: true, Columns: m.differences(i, r)}
		}
	}
	for i := range rows {
		m.keep(i)
	}
	return m.matches
}

// pair gives each row that has none the first free record that fits.
func (m matcher) pair(fits func(row int, r *Record) bool) {
	for i := range m.rows {
		if m.matches[i].Was != nil {
			continue
		}
		if r := m.free(i, func(r *Record) bool { return fits(i, r) }); r != nil {
			m.matches[i].Was, m.taken[r] = r, true
		}
	}
}

func (m matcher) free(i int, fits func(*Record) bool) *Record {
	for _, r := range m.records[m.rows[i].Group] {
		if !m.taken[r] && fits(r) {
			return r
		}
	}
	return nil
}

// rivalled reports whether a row may also be one that was begun.
func (m matcher) rivalled(i int) bool {
	return m.free(i, func(r *Record) bool { return r.Begun && m.judge(i, r) == "" }) != nil
}

// differences passes over a cell that only one of the two has filled in.
func (m matcher) differences(i int, r *Record) (columns []string) {
	for column, cell := range m.cells[i] {
		if old, filled := r.Cells[column]; filled && old.Digest != cell.Digest {
			columns = append(columns, column)
		}
	}
	slices.Sort(columns)
	return columns
}

func (m matcher) agrees(i int, r *Record) bool {
	telling := slices.ContainsFunc(slices.Collect(maps.Keys(m.cells[i])), func(column string) bool { return !remark.MatchString(column) })
	return r.Task == m.rows[i].Task && m.differences(i, r) == nil && (!r.Foreign || !telling)
}

// judge says what a row is to a record that it does not agree with.
func (m matcher) judge(i int, r *Record) Verdict {
	sameTable := slices.Contains(r.Tables, m.table)
	continued := slices.ContainsFunc(r.Tables, func(table string) bool { return m.continued[table] })
	edited := r.Task == m.rows[i].Task && !r.Foreign
	for _, column := range m.differences(i, r) {
		now, old := m.cells[i][column], r.Cells[column]
		if !sameTable && now.Period != "" && now.Period == old.Period {
			return New
		}
		isProse := !now.Figure && !old.Figure
		edited = edited && (remark.MatchString(column) && (sameTable || continued) || isProse && sameTable && continued)
	}
	if edited {
		return Same
	}
	return ""
}

// keep gives a row its ordinal, and writes it into its record.
func (m matcher) keep(i int) {
	row, match := m.rows[i], &m.matches[i]
	r := match.Was
	if r == nil {
		r = &Record{}
		m.records[row.Group] = append(m.records[row.Group], r)
	} else {
		match.Was = new(*r)
	}
	if r.Task != row.Task {
		last := 0
		for _, other := range m.records[row.Group] {
			if other.Task == row.Task {
				last = max(last, other.Ordinal)
			}
		}
		r.Task, r.Ordinal = row.Task, last+1
	}
	cells := map[string]Cell{}
	maps.Copy(cells, r.Cells)
	maps.Copy(cells, m.cells[i])
	if r.Cells, r.Foreign, match.Ordinal = cells, false, r.Ordinal; !slices.Contains(r.Tables, m.table) {
		r.Tables = append(slices.Clip(r.Tables), m.table)
	}
}
