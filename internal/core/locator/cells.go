package locator

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
)

// headers returns the page's column headings.
func (p *Finder) headers() []*page.Element {
	return p.Snapshot.All(func(e *page.Element) bool { return e.Role == "columnheader" && !e.Is(page.VisuallyHidden) })
}

// CellOf returns the cell of a row that is under a heading, or nil.
func CellOf(row, header *page.Element) *page.Element {
	for _, cell := range row.Within() {
		if x, _ := cell.Box.Center(); cell.Up() == row && cell.Has("cell", "gridcell", "rowheader") && header.Box.X <= x && x < header.Box.Right() {
			return cell
		}
	}
	return nil
}

// headingOver returns the heading of the cell that an element is in, or "".
func headingOver(e *page.Element) string {
	if cell := e.Closest(Cell.is); cell != nil {
		return cell.Column()
	}
	return ""
}

// isBeside reports whether an element's row has another cell than its own under a heading. A heading that was reworded has none.
func isBeside(e *page.Element, heading string) bool {
	cell := e.Closest(Cell.is)
	if heading == "" || cell == nil || cell.Column() == heading {
		return false
	}
	return slices.ContainsFunc(cell.Up().Within(), func(other *page.Element) bool { return other.Up() == cell.Up() && other.Column() == heading })
}

// cells takes a name for that of a column, and returns what each row has there. The reading's places then choose the row.
func (p *Finder) cells(n name, purpose Purpose) (found []Match) {
	if purpose == Place || purpose == Pick || n.Loose || len(n.Relations) == 0 && n.Ordinal == 0 || !slices.Contains([]Kind{"", Cell, Column, Field, Text, Thing, Link, Box, Checkbox}, n.Kind) {
		return nil
	}
	for _, header := range p.headers() {
		fit, table := n.fit(header.Content(), p.fold(header.Content()), header), header.Closest(Table.is)
		if purpose == Look && fit == 0 && len(n.words) == 1 && english.Mentions(bare(strings.Fields(p.fold(header.Content()))), n.bare) {
			fit = synonym
		}
		if fit < slip || table == nil {
			continue
		}
		for _, row := range page.Filter(table.Within(), func(e *page.Element) bool { return e.Role == "row" && !isHeaderRow(e) }) {
			if e, suits := inCell(CellOf(row, header), purpose); e != nil {
				found = append(found, Match{Element: e, Score: fit * suits, ByColumn: true})
			}
		}
	}
	return found
}

// inCell returns what a cell offers for a purpose: its one control, or itself.
func inCell(cell *page.Element, purpose Purpose) (*page.Element, float64) {
	if cell == nil {
		return nil, 0
	}
	controls := page.Filter(cell.Within(), func(e *page.Element) bool {
		return isControl(e) && purpose.suits(e) > 0 && (purpose != Look || isField(e) || e.Is(page.Checkable))
	})
	switch {
	case len(controls) == 1:
		return controls[0], 0.96
	case purpose == Look:
		return cell, 0.96
	case len(controls) == 0 && purpose != Toggle:
		return cell, 0.8 // many a grid edits a cell once it is clicked
	}
	return nil, 0
}
