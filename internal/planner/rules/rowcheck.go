package rules

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/records"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

const headingsFirst = "the first row of the step's table must have the headings"

// expectRows holds a table to the rows that a step lists, each of which must be a row of its own.
func (h *stepExecutor) expectRows(ctx context.Context, c grammar.Command) error {
	if err := h.Match(ctx, records.Selectors); err != nil {
		return err
	}
	all := slices.Collect(slices.Chunk(c.Values, c.Rows.Width))
	headings, wanted := all[0], all[1:]
	var found []records.Record
	err := h.Await(ctx, planner.Timeout, func(s *page.Snapshot) error {
		list, err := h.listToCheck(s, c, headings)
		if err == nil {
			found, err = h.matchRows(list, headings, wanted, *c.Rows)
		}
		if err != nil {
			return planner.RetryableError(err.Error())
		}
		return nil
	})
	// Each row is evidence by itself, as one of them may confirm a change that the server left in doubt.
	for i := 0; i < len(found) && err == nil; i++ {
		action := journal.Action{Verb: step.Assert, Value: "there is the row " + rowText(wanted[i]), Claim: &step.Assertion{Test: step.HasRows}}
		err = h.do(ctx, action, h.Page().Refind(found[i].Elements[0]))
	}
	return err
}

// listToCheck takes the step's place for a part of the page that holds the list, or else for the list's name.
func (h *stepExecutor) listToCheck(s *page.Snapshot, c grammar.Command, headings []string) (*records.List, error) {
	lacksColumn := func(l *records.List) bool {
		return slices.ContainsFunc(headings, func(name string) bool { return records.ColumnsCalled(l.Columns, name, "") == nil })
	}
	place, lists := c.Claims[0].Target, records.Lists(s)
	several := len(lists) > 1
	if lists = slices.DeleteFunc(lists, lacksColumn); several && len(lists) == 0 {
		return nil, fmt.Errorf("%s, and no table on this page has the columns %s", headingsFirst, rowText(headings))
	}
	if place.Empty() {
		return records.Find(s, records.Query{Columns: headings})
	}
	part, err := h.finder(s).Find(place, locator.Look)
	if err == nil && part.Score >= locator.Sure {
		if within := slices.DeleteFunc(lists, func(l *records.List) bool { return !part.Contains(l.Container) }); len(within) == 1 {
			return within[0], nil
		}
	}
	if c.Rows.Name == "" {
		return nil, errors.Join(fmt.Errorf("found no one table in %s; name the table", place.Words), err)
	}
	return records.Find(s, records.Query{Name: h.fillIn(c.Rows.Name), Columns: headings})
}

// matchRows returns the list's row for each of those that are wanted.
func (h *stepExecutor) matchRows(list *records.List, headings []string, wanted [][]string, check grammar.RowCheck) ([]records.Record, error) {
	d := dataset{name: list.String(), columns: list.Columns, records: everyRow(list), Comparer: h.comparer()}
	columns := make([]string, len(headings))
	for i, heading := range headings {
		var err error
		if columns[i], err = d.column(heading); err != nil {
			return nil, fmt.Errorf("%s, and %w", headingsFirst, err)
		}
	}
	owners, lacking := pairUp(len(wanted), len(d.records), func(want, row int) bool {
		for i, column := range columns {
			if same, _ := d.Holds(d.records[row].Field(column), step.Assertion{Test: step.Equals, Value: wanted[want][i]}); !same {
				return false
			}
		}
		return !check.Ordered || want == row
	})
	shown, found := make([][]string, len(d.records)), make([]records.Record, len(wanted))
	for row, r := range d.records {
		for _, column := range columns {
			shown[row] = append(shown[row], r.Field(column).Text)
		}
		if owners[row] >= 0 {
			found[owners[row]] = r
		}
	}
	var problem string
	switch spare := slices.Index(owners, -1); {
	case lacking >= 0 && check.Ordered:
		problem = fmt.Sprintf("expected row %d to be %s", lacking+1, rowText(wanted[lacking]))
	case lacking >= 0 && slices.ContainsFunc(wanted[:lacking], func(other []string) bool { return slices.Equal(other, wanted[lacking]) }):
		problem = "expected another row " + rowText(wanted[lacking])
	case lacking >= 0:
		problem = "expected a row " + rowText(wanted[lacking])
	case spare >= 0 && check.Exact:
		problem = "expected no row " + rowText(shown[spare])
	default:
		return found, nil
	}
	return nil, fmt.Errorf("%s; under %s, %s has %s", problem, rowText(headings), d.name, rowsText(shown))
}

// everyRow adds to a table's records the rows that a reading leaves out, such as that of the totals.
func everyRow(list *records.List) []records.Record {
	rows := slices.Clone(list.Records)
	if !list.IsTable() {
		return rows
	}
	isTable := func(e *page.Element) bool { return e.Has("table", "grid", "treegrid") }
	for _, row := range list.Container.Within() {
		if row.Role != "row" || row.Content() == "" || row.Closest(isTable) != list.Container || list.Has(row) {
			continue
		}
		cells := page.Filter(row.Within(), func(e *page.Element) bool { return e.Up() == row })
		if len(cells) < 2 || slices.ContainsFunc(cells, func(e *page.Element) bool { return e.Role == "columnheader" }) {
			continue
		}
		other := records.Record{Elements: []*page.Element{row}}
		for _, cell := range cells {
			if names := records.ColumnsCalled(list.Columns, cell.Column(), ""); len(names) == 1 {
				other.Fields = append(other.Fields, records.Field{Column: names[0], Text: cell.Content()})
			}
		}
		at := slices.IndexFunc(rows, func(r records.Record) bool { return row.Precedes(r.Elements[0]) })
		if at < 0 {
			at = len(rows)
		}
		rows = slices.Insert(rows, at, other)
	}
	return rows
}

// pairUp gives each want a row that fits it, and no row to two. It returns each row's want, or -1, and the first want that can have none, or -1.
func pairUp(wants, rows int, fits func(want, row int) bool) (owners []int, lacking int) {
	owners = slices.Repeat([]int{-1}, rows)
	var tried []bool
	var place func(want int) bool
	place = func(want int) bool {
		for row := range rows {
			// A cell with several labels fits more than one want, so an earlier want may have to move on.
			if !tried[row] && fits(want, row) {
				if tried[row] = true; owners[row] < 0 || place(owners[row]) {
					owners[row] = want
					return true
				}
			}
		}
		return false
	}
	for want := range wants {
		if tried = make([]bool, rows); !place(want) {
			return owners, want
		}
	}
	return owners, -1
}

func rowText(cells []string) string {
	texts := make([]string, len(cells))
	for i, cell := range cells {
		texts[i] = quoted(cell)
	}
	return strings.Join(texts, " | ")
}

func rowsText(rows [][]string) string {
	const most = 12
	if len(rows) == 0 {
		return "no rows"
	}
	text := journal.Count(len(rows), "row") + ":"
	for _, row := range rows[:min(len(rows), most)] {
		text += "\n  " + rowText(row)
	}
	if len(rows) > most {
		text += fmt.Sprintf("\n  and %d more", len(rows)-most)
	}
	return text
}
