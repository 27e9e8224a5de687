package records

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

func tables(s *page.Snapshot) (lists []*List) {
	rows, order := map[*page.Element][]*page.Element{}, []*page.Element{}
	for _, e := range s.Elements {
		if e.Role != "row" || e.Is(page.Inert) || e.Up() == nil || e.Closest(func(up *page.Element) bool { return up.Has("navigation", "banner") }) != nil {
			continue
		}
		table := cmp.Or(e.Closest(isTable), e.Up())
		if rows[table] == nil {
			order = append(order, table)
		}
		rows[table] = append(rows[table], e)
	}
	var above []row
	for _, table := range order {
		head, body := splitHeader(s, rowsOf(rows[table], !table.Has("table")))
		// A header that stays in view is often a table of its own.
		if len(above) > 0 && len(body) > 0 && !hasWords(head) && continues(above[len(above)-1], table) {
			head, lists = above, lists[:len(lists)-1]
		}
		if above = nil; len(body) == 0 {
			above = head
		}
		if len(head)+len(body) > 0 {
			lists = append(lists, tableOf(table, head, body))
		}
	}
	return lists
}

func hasWords(head []row) bool {
	return slices.ContainsFunc(head, func(r row) bool { return r.box().Height > 4 && r.elements[0].Content() != "" })
}

func continues(header row, table *page.Element) bool {
	around := table.Closest(func(e *page.Element) bool { return e.Is(page.Scrollable) })
	top := table.Box.Y
	if around != nil && !around.Contains(header.elements[0]) {
		top = around.Box.Y
	}
	return math.Abs(top-header.box().Bottom()) < 24 && math.Abs(table.Box.X-header.box().X) < 24
}

func tableOf(table *page.Element, head, body []row) *List {
	l := &List{Container: table, Headed: len(head) > 0}
	headings := lowestHeadings(head)
	if !l.Headed {
		headings = slices.MaxFunc(body, func(a, b row) int { return len(a.cells) - len(b.cells) }).cells
	}
	l.Columns = columnsOf(headings, head)
	tall := make([]*page.Element, len(headings))
	for _, r := range body {
		// A line across the table is a message, a group's title or the details of the row above.
		if len(headings) > 1 && len(r.cells) == 1 && r.cells[0].Box.Width > 0.8*r.box().Width && r.cells[0].Box.Width > headings[0].Box.Width+4 {
			continue
		}
		if slices.ContainsFunc(r.elements, onlyLoadsMore) {
			continue
		}
		if record := l.recordOf(r, headings, cellsByColumn(r, headings, tall)); slices.ContainsFunc(record.Fields, func(f Field) bool { return f.Text != "" }) {
			l.Records = append(l.Records, record)
		}
	}
	l.Records = withoutTotals(l.Records)
	l.keepNames()
	l.readSwitches()
	return l
}

// recordOf reads a row, given its cell for each heading.
func (l *List) recordOf(r row, headings, cells []*page.Element) Record {
	record := Record{Elements: r.elements, Link: r.elements[0].Href}
	for i, column := range l.Columns {
		f := Field{Column: column.Name}
		if cells[i] != nil {
			f = cellField(cells[i], column)
			f.spanned = !slices.Contains(r.cells, cells[i])
		}
		for _, cell := range cellsBeside(r, headings[i], cells) {
			f = f.joined(cellField(cell, column))
		}
		record.Fields, record.Link = append(record.Fields, f), cmp.Or(record.Link, f.Link)
	}
	return record
}

// onlyLoadsMore is true of a last row or card that is the button for the rest.
func onlyLoadsMore(e *page.Element) bool {
	if len(e.Within()) > 8 {
		return false
	}
	at := slices.IndexFunc(e.Within(), func(part *page.Element) bool { return part.Is(page.Control) && part.Shown() != "" })
	return at >= 0 && strings.HasPrefix(e.Content(), e.Within()[at].Shown()) && len(e.Content()) <= 2*len(e.Within()[at].Shown())+1 && lexicon.LoadsMore(e.Within()[at].Shown())
}
