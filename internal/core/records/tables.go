package records

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

// row is one line of a table. A grid with pinned columns draws it as several elements.
type row struct{ elements, cells []*page.Element }

func (r row) box() page.Box { return r.elements[0].Box }

func isTable(e *page.Element) bool { return e.Has("table", "grid", "treegrid") }
func isCell(e *page.Element) bool  { return e.Has("cell", "gridcell", "rowheader", "columnheader") }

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
		head, body := divide(s, linesOf(rows[table], !table.Has("table")))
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

// linesOf gives each row its cells. A grid that recycles its rows has them in any order, and may draw one in parts.
func linesOf(elements []*page.Element, isGrid bool) (lines []row) {
	for _, e := range elements {
		cells := page.Filter(e.Within(), func(part *page.Element) bool {
			return isCell(part) && part.Up().Closest(func(around *page.Element) bool { return around.Role == "row" || isCell(around) }) == e
		})
		if len(cells) == 0 {
			cells = children(e)
		}
		lines = append(lines, row{[]*page.Element{e}, cells})
	}
	if !isGrid && !slices.ContainsFunc(elements, func(e *page.Element) bool { return e.Is(page.Floating) }) {
		return lines
	}
	slices.SortStableFunc(lines, compareRows)
	var joined []row
	for _, r := range lines {
		if n := len(joined) - 1; n >= 0 && compareRows(joined[n], r) == 0 && joined[n].elements[0].Up() != r.elements[0].Up() {
			joined[n] = row{append(joined[n].elements, r.elements...), append(joined[n].cells, r.cells...)}
			continue
		}
		joined = append(joined, r)
	}
	for _, r := range joined {
		// Its cells are recycled too. Those of a row that wraps, or runs from right to left, are in order as they are.
		first, last := cmp.Or(r.cells...), r.cells[max(len(r.cells)-1, 0):]
		mirrored := slices.IsSortedFunc(r.cells, func(a, b *page.Element) int { return cmp.Compare(b.Box.X, a.Box.X) }) && len(r.elements) == 1 && len(r.cells) > 2
		if first != nil && first.Box.Level(last[0].Box) && !mirrored {
			slices.SortStableFunc(r.cells, func(a, b *page.Element) int { return cmp.Compare(a.Box.X, b.Box.X) })
		}
	}
	return joined
}

// compareRows orders rows from the top. Headers come first, as one that sticks lies over some other row.
func compareRows(a, b row) int {
	switch headerA, headerB := a.isHeader(), b.isHeader(); {
	case headerA == headerB:
		return cmp.Compare(a.box().Y, b.box().Y)
	case headerA:
		return -1
	}
	return 1
}

func (r row) isHeader() bool {
	headings := len(page.Filter(r.cells, func(e *page.Element) bool { return e.Role == "columnheader" }))
	return headings > 0 && !slices.ContainsFunc(r.cells, func(e *page.Element) bool {
		return e.Has("cell", "gridcell") && e.Content() != "" && 2*headings <= len(r.cells)
	})
}

// divide parts the rows of headings from those of data, and drops the totals and the headings that are repeated further down.
func divide(s *page.Snapshot, lines []row) (head, body []row) {
	in := func(selector page.Selector, r row) bool {
		return slices.Contains(s.Matches[selector].Numbers, r.elements[0].Number)
	}
	for _, r := range lines {
		switch isHeader := r.isHeader() || in(headRows, r); {
		case in(footRows, r), len(r.cells) == 0:
		case !isHeader:
			body = append(body, r)
		case len(body) == 0 && (len(head) == 0 || !isFilterRow(r) && len(r.cells) > 1):
			head = append(head, r)
		}
	}
	if len(head) == 0 && len(body) > 1 && looksLikeHeadings(body[0], body[1:]) {
		return body[:1], body[1:]
	}
	return head, body
}

func isFilterRow(r row) bool {
	return slices.ContainsFunc(r.elements[0].Within(), func(e *page.Element) bool { return e.Is(page.Editable) || e.Role == "combobox" }) || r.elements[0].Content() == ""
}

// looksLikeHeadings is for a table that has them in ordinary cells: a word stands over a column of numbers.
func looksLikeHeadings(first row, rest []row) bool {
	hasDigit := func(e *page.Element) bool { return strings.ContainsFunc(e.Content(), unicode.IsDigit) }
	if slices.ContainsFunc(first.cells, func(e *page.Element) bool { return hasDigit(e) || e.Role == "rowheader" }) {
		return false
	}
	for i, cell := range first.cells {
		if cell.Content() != "" && !slices.ContainsFunc(rest, func(r row) bool { return i >= len(r.cells) || !hasDigit(r.cells[i]) }) {
			return true
		}
	}
	return false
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
		record := Record{Elements: r.elements, Fields: make([]Field, len(headings))}
		for i, cell := range place(r, headings, tall) {
			if record.Fields[i].Column = l.Columns[i].Name; cell != nil {
				record.Fields[i] = cellField(cell, l.Columns[i])
				record.Fields[i].spanned = !slices.Contains(r.cells, cell)
			}
			record.Link = cmp.Or(record.Link, record.Fields[i].Link)
		}
		if record.Link = cmp.Or(r.elements[0].Href, record.Link); slices.ContainsFunc(record.Fields, func(f Field) bool { return f.Text != "" }) {
			l.Records = append(l.Records, record)
		}
	}
	l.Records = withoutTotals(l.Records)
	l.keepNames()
	return l
}

// onlyLoadsMore is true of a last row or card that is the button for the rest.
func onlyLoadsMore(e *page.Element) bool {
	if len(e.Within()) > 8 {
		return false
	}
	at := slices.IndexFunc(e.Within(), func(part *page.Element) bool { return part.Is(page.Control) && part.Shown() != "" })
	return at >= 0 && strings.HasPrefix(e.Content(), e.Within()[at].Shown()) && len(e.Content()) <= 2*len(e.Within()[at].Shown())+1 && lexicon.LoadsMore(e.Within()[at].Shown())
}

// place returns a row's cell for each heading. Tall holds the cells of earlier rows, which may reach down into this one.
func place(r row, headings, tall []*page.Element) []*page.Element {
	isUnder := func(cell, h *page.Element) bool {
		return math.Abs(cell.Box.X-h.Box.X) < 3 && math.Abs(cell.Box.Width-h.Box.Width) < 3
	}
	// A grid may draw as many cells as headings, and not the same ones.
	shifted := !slices.EqualFunc(r.cells, headings, isUnder) && !slices.ContainsFunc(r.cells[:len(r.cells)/2+1], func(cell *page.Element) bool {
		return cell.Role == "cell" || !slices.ContainsFunc(headings, func(h *page.Element) bool { return isUnder(cell, h) }) && cell != r.cells[0]
	})
	if len(r.cells) == len(headings) && !shifted {
		copy(tall, r.cells)
		return r.cells
	}
	cells := make([]*page.Element, len(headings))
	for _, cell := range r.cells {
		// A column that has been scrolled may lie under a pinned one.
		start, at := cell.Box.X+min(cell.Box.Width/2, 8), slices.IndexFunc(headings, func(h *page.Element) bool { return isUnder(cell, h) })
		if at < 0 && !cell.Is(page.Clipped) || at < 0 && cell.Role == "cell" {
			at = slices.IndexFunc(headings, func(h *page.Element) bool { return h.Box.X <= start && start < h.Box.Right() })
		}
		if at >= 0 && cells[at] == nil {
			cells[at], tall[at] = cell, cell
		}
	}
	for i, cell := range tall {
		if cells[i] == nil && cell != nil && cell.Box.Bottom() > r.box().Y+r.box().Height/2 {
			cells[i] = cell
		}
	}
	return cells
}

// lowestHeadings returns one heading for each column: of several rows of them, those with none underneath.
func lowestHeadings(head []row) (headings []*page.Element) {
	for _, r := range slices.Backward(head) {
		lower := len(headings)
		for _, cell := range r.cells {
			if !slices.ContainsFunc(headings[:lower], func(h *page.Element) bool { return isOver(cell, h) }) {
				headings = append(headings, cell)
			}
		}
	}
	if len(head) > 1 {
		slices.SortStableFunc(headings, func(a, b *page.Element) int { return cmp.Compare(a.Box.X, b.Box.X) })
	}
	return headings
}

func isOver(upper, lower *page.Element) bool {
	x, _ := lower.Box.Center()
	return upper.Box.X <= x && x < upper.Box.Right()
}

func columnsOf(headings []*page.Element, head []row) (columns []Column) {
	texts := make([]string, len(headings))
	for i := 0; i < len(headings) && len(head) > 0; i++ {
		texts[i] = headingText(headings[i])
	}
	for i, text := range texts {
		// "Sales" under Q1 and under Q2
		if text != "" && (slices.Index(texts, text) != i || slices.Contains(texts[i+1:], text)) {
			if at := slices.IndexFunc(head[0].cells, func(upper *page.Element) bool { return upper != headings[i] && isOver(upper, headings[i]) }); at >= 0 {
				text = strings.TrimSpace(headingText(head[0].cells[at]) + " " + text)
			}
		}
		columns = append(columns, Column{Name: unique(cmp.Or(text, fmt.Sprint("Column ", i+1)), columns), Unnamed: text == ""})
		columns[i].selects = slices.ContainsFunc(headings[i].Within(), func(e *page.Element) bool { return e.Is(page.Checkable) })
	}
	return columns
}

// headingText leaves out a heading's sorting arrows, its checkbox and its filter.
func headingText(heading *page.Element) string {
	words := slices.DeleteFunc(pieces(heading, nil), func(p piece) bool {
		return p.Is(page.Checkable|page.Editable|page.VisuallyHidden) || p.Has("image", "combobox") || isIcon(p.Element) || p.Shown() == "" || lexicon.IconDrawn(p.text, "") != nil && p.Role == "button" && heading.Shown() != ""
	})
	for i, p := range words {
		words[i].text = cmp.Or(p.Text, p.text)
	}
	return strings.Trim(fieldOf(words).Text, " ▲▼△▽▴▾↑↓⇅↕⬆⬇\ufe0f")
}

func unique(name string, taken []Column) string {
	for n, own := 2, name; ; n++ {
		if !slices.ContainsFunc(taken, func(c Column) bool { return c.Name == own }) {
			return own
		}
		own = fmt.Sprint(name, " ", n)
	}
}

// HidesColumns reports whether the list is a grid that draws only the columns in view.
func (l *List) HidesColumns() bool {
	scroller := l.Scroller()
	if l.cards != nil || scroller == nil || len(l.Records) == 0 {
		return false
	}
	widest := slices.MaxFunc(l.Records[0].Elements, func(a, b *page.Element) int { return cmp.Compare(a.Box.Width, b.Box.Width) })
	covered := 0.0
	for _, cell := range page.Filter(widest.Within(), isCell) {
		covered += cell.Box.Width
	}
	return widest.Box.Width > scroller.Box.Width+40 && covered < widest.Box.Width-80
}

// Widen adds the columns that the same rows show once the grid has been scrolled sideways.
func (l *List) Widen(other *List) {
	for _, c := range other.Columns {
		if !slices.ContainsFunc(l.Columns, func(own Column) bool { return own.Name == c.Name }) && !c.Unnamed {
			l.Columns = append(l.Columns, c)
		}
	}
	for i, r := range l.Records {
		at := slices.IndexFunc(other.Records, func(o Record) bool { return o.Elements[0].Box.Y == r.Elements[0].Box.Y })
		fields := make([]Field, len(l.Columns))
		for n, c := range l.Columns {
			if fields[n] = r.Field(c.Name); fields[n].Text == "" && at >= 0 && !c.Unnamed {
				fields[n] = other.Records[at].Field(c.Name)
			}
		}
		l.Records[i].Fields = fields
	}
}
