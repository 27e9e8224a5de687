// Package rowmatch tells whether a row of a table is one that an earlier batch had, edited or not, or a new one.
// The question arises only for rows that give the task the same values, so the answer is in their other cells.
package rowmatch

import (
	"encoding/json"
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

	// fresh returns the cells of the row that has taken it over, which are not yet in Cells.
	fresh func() map[string]Cell
}

// Encode returns the JSON of some records, as [Rows] has left them.
func Encode(records []*Record) string {
	for _, r := range records {
		if r.fresh != nil {
			cells := map[string]Cell{}
			maps.Copy(cells, r.Cells)
			maps.Copy(cells, r.fresh())
			r.Cells, r.fresh = cells, nil
		}
	}
	encoded, _ := json.Marshal(records) // it is all text and numbers
	return string(encoded)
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
	cells   cellReader
	records map[string][]*Record
	matches []Match
	taken   map[*Record]bool
	// continued are the tables that have an unchanged row in this one.
	continued map[string]bool
	// untaken is, by group, the records from the first that may be free. ordinals has the highest of each task.
	untaken  map[string][]*Record
	ordinals map[string]int
}

// Rows matches a table's rows to the records, which are keyed by group, and brings those up to date for [Encode].
// A verdict that is given holds for every row that differs from a record.
func Rows(table string, rows []Row, records map[string][]*Record, given Verdict) []Match {
	m := &matcher{
		table: digest(table), rows: rows, cells: cellReader{rows, make([]map[string]Cell, len(rows)), map[string]bool{}},
		records: records, matches: make([]Match, len(rows)), taken: map[*Record]bool{}, continued: map[string]bool{},
		untaken: maps.Clone(records), ordinals: make(map[string]int, len(rows)),
	}
	for _, group := range records {
		for _, r := range group {
			m.ordinals[r.Task] = max(m.ordinals[r.Task], r.Ordinal)
		}
	}
	// The likest pairs go first, so that the order of the rows does not count.
	m.pair(func(i int, r *Record) bool {
		return m.agrees(i, r) && maps.EqualFunc(m.cells.of(i), r.Cells, func(a, b Cell) bool { return a.Digest == b.Digest })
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
func (m *matcher) pair(fits func(row int, r *Record) bool) {
	for i := range m.rows {
		if m.matches[i].Was != nil {
			continue
		}
		if r := m.free(i, func(r *Record) bool { return fits(i, r) }); r != nil {
			m.matches[i].Was, m.taken[r] = r, true
		}
	}
}

func (m *matcher) free(i int, fits func(*Record) bool) *Record {
	group := m.rows[i].Group
	for len(m.untaken[group]) > 0 && m.taken[m.untaken[group][0]] {
		m.untaken[group] = m.untaken[group][1:]
	}
	for _, r := range m.untaken[group] {
		if !m.taken[r] && fits(r) {
			return r
		}
	}
	return nil
}

// rivalled reports whether a row may also be one that was begun.
func (m *matcher) rivalled(i int) bool {
	return m.free(i, func(r *Record) bool { return r.Begun && m.judge(i, r) == "" }) != nil
}

// differences passes over a cell that only one of the two has filled in.
func (m *matcher) differences(i int, r *Record) (columns []string) {
	for column, cell := range m.cells.of(i) {
		if old, filled := r.Cells[column]; filled && old.Digest != cell.Digest {
			columns = append(columns, column)
		}
	}
	slices.Sort(columns)
	return columns
}

func (m *matcher) agrees(i int, r *Record) bool {
	telling := slices.ContainsFunc(slices.Collect(maps.Keys(m.cells.of(i))), func(column string) bool { return !remark.MatchString(column) })
	return r.Task == m.rows[i].Task && m.differences(i, r) == nil && (!r.Foreign || !telling)
}

// judge says what a row is to a record that it does not agree with.
func (m *matcher) judge(i int, r *Record) Verdict {
	sameTable := slices.Contains(r.Tables, m.table)
	continued := slices.ContainsFunc(r.Tables, func(table string) bool { return m.continued[table] })
	edited := r.Task == m.rows[i].Task && !r.Foreign
	for _, column := range m.differences(i, r) {
		now, old := m.cells.of(i)[column], r.Cells[column]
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
func (m *matcher) keep(i int) {
	row, match := m.rows[i], &m.matches[i]
	r := match.Was
	if r == nil {
		r = &Record{}
		m.records[row.Group] = append(m.records[row.Group], r)
	} else {
		match.Was = new(*r)
	}
	if r.Task != row.Task {
		m.ordinals[row.Task]++
		r.Task, r.Ordinal = row.Task, m.ordinals[row.Task]
	}
	r.fresh = func() map[string]Cell { return m.cells.of(i) }
	if r.Foreign, match.Ordinal = false, r.Ordinal; !slices.Contains(r.Tables, m.table) {
		r.Tables = append(slices.Clip(r.Tables), m.table)
	}
}
