package records

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/errand/errand/internal/core/page"
)

// row is one line of a table. A grid with pinned columns draws it as several elements.
type row struct{ elements, cells []*page.Element }

func (r row) box() page.Box { return r.elements[0].Box }

// rowsOf gives each row its cells. A grid that recycles its rows has them in any order, and may draw one in parts.
func rowsOf(elements []*page.Element, isGrid bool) (lines []row) {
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

// splitHeader parts the rows of headings from those of data, and drops the totals and the headings that are repeated further down.
func splitHeader(s *page.Snapshot, lines []row) (head, body []row) {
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

// cellsByColumn returns a row's cell for each heading. Tall holds the cells of earlier rows, which may reach down into this one.
func cellsByColumn(r row, headings, tall []*page.Element) []*page.Element {
	isUnder := func(cell, h *page.Element) bool {
		return math.Abs(cell.Box.X-h.Box.X) < 3 && math.Abs(cell.Box.Width-h.Box.Width) < 3
	}
	// A grid may draw as many cells as headings, and not the same ones.
	shifted := !slices.EqualFunc(r.cells, headings, isUnder) && !slices.ContainsFunc(r.cells[:len(r.cells)/2+1], func(cell *page.Element) bool {
		return cell.Role == "cell" || !slices.ContainsFunc(headings, func(h *page.Element) bool { return isUnder(cell, h) }) && cell != r.cells[0]
	})
	if len(r.cells) == len(headings) && !shifted && !spansOtherwise(r, headings) {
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

// spansOtherwise reports whether a row has as many cells as there are headings, and yet one of them starts under another's.
func spansOtherwise(r row, headings []*page.Element) bool {
	for i, cell := range r.cells {
		at := slices.IndexFunc(headings, func(h *page.Element) bool { return math.Abs(cell.Box.X-h.Box.X) < 1 })
		if cell.Role == "cell" && at >= 0 && math.Abs(cell.Box.X-headings[i].Box.X) > 8 && cell.Box.Level(r.cells[0].Box) && cell.Box.Width > 8 && headings[at].Box.Width > 8 {
			return true
		}
	}
	return false
}

// cellsBeside returns those of a row that have no column of their own, as one heading spans them and the cell before them.
func cellsBeside(r row, heading *page.Element, placed []*page.Element) []*page.Element {
	if slices.Equal(r.cells, placed) {
		return nil
	}
	return page.Filter(r.cells, func(cell *page.Element) bool {
		return cell.Role == "cell" && !slices.Contains(placed, cell) && isOver(heading, cell)
	})
}
