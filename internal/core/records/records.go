// Package records reads the tables, grids and runs of cards on a page as data, and finds how such a list goes on.
package records

import (
	"cmp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

// List is what a snapshot has of one table or run of cards.
type List struct {
	// Columns are in the page's order. They include those that have nothing but controls.
	Columns []Column
	Records []Record
	// Headed says that the page names the columns.
	Headed bool
	// Container is the table, or the element around the cards.
	Container *page.Element
	// cards is nil for a table.
	cards *shape
}

// Column is a heading, or the like part of each card.
type Column struct {
	Name string
	// Unnamed says that errand made the name up, and hints are its developers' words for it.
	Unnamed bool
	hints   string
	// selects says that its heading has the checkbox for all rows.
	selects bool
}

// Record is a row or a card.
type Record struct {
	Fields []Field
	// Link is the address that opens it, if it has one.
	Link string
	// Elements has its row or card, and in a grid with pinned columns the other parts of that row.
	Elements []*page.Element
}

// Field is what a record has in one column.
type Field struct {
	Column, Text string
	// Parts are the separate things that it shows, such as labels, if there are several.
	Parts []string
	Link  string
	// Controls says that it has buttons or the like, and nothing else.
	Controls bool
	// box is the state of the checkbox that its text is the label of: "true" or "false". Otherwise it is empty.
	box string
	// spanned says that its cell reaches down from the row above.
	spanned bool
}

// Field returns what the record has under a column's name.
func (r Record) Field(column string) Field {
	if at := slices.IndexFunc(r.Fields, func(f Field) bool { return f.Column == column }); at >= 0 {
		return r.Fields[at]
	}
	return Field{Column: column}
}

// Contains reports whether an element is the record or a part of it.
func (r Record) Contains(e *page.Element) bool {
	return slices.ContainsFunc(r.Elements, func(own *page.Element) bool { return own.Contains(e) })
}

// Detached returns the record without its elements, which would keep their whole snapshot in memory.
func (r Record) Detached() Record {
	r.Elements, r.Link, r.Fields = nil, strings.Clone(r.Link), slices.Clone(r.Fields)
	for i, f := range r.Fields {
		r.Fields[i].Text, r.Fields[i].Link = strings.Clone(f.Text), strings.Clone(f.Link)
	}
	return r
}

// Content is equal for two records that show the same.
func (r Record) Content() string { return r.contentWithout("") }

func (r Record) contentWithout(column string) string {
	var text strings.Builder
	for _, f := range r.Fields {
		if !f.Controls && f.Column != column {
			text.WriteString(strings.Join(strings.Fields(lexicon.WithoutAges(f.Text)), "") + "\x00")
		}
	}
	return text.String()
}

// Selectors are what a snapshot should match for the best reading. They keep the icons in cells,
// keep apart the texts that stand side by side in a card, and tell a description list's terms.
var Selectors = []page.Selector{headRows, footRows, cellIcons, ownTexts, terms}

var (
	headRows  = page.Selector{Syntax: page.XPath, Text: "//thead/tr"}
	footRows  = page.Selector{Syntax: page.XPath, Text: "//tfoot/tr"}
	terms     = page.Selector{Syntax: page.XPath, Text: "//dt"}
	cellIcons = page.Selector{Syntax: page.XPath, Text: "//td[not(normalize-space())]//*[@class][not(*) or local-name()='svg'][not(ancestor::a or ancestor::button)]"}
	ownTexts  = page.Selector{Syntax: page.XPath, Text: "//body//*[not(self::td or self::th or self::li or self::option)][text()[normalize-space()]]" +
		"[not(../text()[normalize-space()])][not(ancestor::th or ancestor::button[ancestor::td])][count(../*) > 1 or not(ancestor::td or ancestor::*[@role='row'])]"}
)

// Lists returns the page's lists in document order, less those that a dialog shuts out and the app's own menus.
func Lists(s *page.Snapshot) []*List {
	lists := append(tables(s), runsOfCards(s)...)
	slices.SortStableFunc(lists, func(a, b *List) int { return cmp.Compare(a.first().Index(), b.first().Index()) })
	return lists
}

// In returns the same list in a later snapshot, or nil.
func (l *List) In(s *page.Snapshot) *List {
	if l.cards != nil {
		return l.cards.in(s)
	}
	like := slices.DeleteFunc(tables(s), func(other *List) bool { return !l.hasColumnsOf(other) })
	if len(like) < 2 {
		return cmp.Or(like...)
	}
	for _, test := range []func(*List) bool{l.hasContainerOf, func(other *List) bool { return slices.Equal(other.Titles(), l.Titles()) }} {
		if kept := keep(like, test); len(kept) == 1 {
			return kept[0]
		}
	}
	return nil
}

// hasColumnsOf allows for a grid that draws only the columns in view.
func (l *List) hasColumnsOf(other *List) bool {
	shared := 0
	for _, c := range l.Columns {
		if slices.ContainsFunc(other.Columns, func(o Column) bool { return o.Name == c.Name }) {
			shared++
		}
	}
	all := max(len(l.Columns), len(other.Columns))
	switch {
	case l.Headed != other.Headed:
		return false
	case shared == all, l.Headed && shared >= 2 && 4*shared >= 3*all:
		return true
	}
	return l.hasContainerOf(other) && l.Container.Has("grid", "treegrid") && l.HidesColumns()
}

func (l *List) hasContainerOf(other *List) bool {
	return l.Container.Number == other.Container.Number && l.Container.Snapshot().Document == other.Container.Snapshot().Document
}

func (l *List) first() *page.Element {
	if len(l.Records) > 0 && l.cards != nil {
		return l.Records[0].Elements[0]
	}
	return l.Container
}

// IsTable is false of a run of cards.
func (l *List) IsTable() bool { return l.cards == nil }

// Last returns the last record's element, or for an empty table the table.
func (l *List) Last() *page.Element {
	if len(l.Records) == 0 {
		return l.Container
	}
	return l.Records[len(l.Records)-1].Elements[0]
}

// Has reports whether an element is in one of the records.
func (l *List) Has(e *page.Element) bool {
	return slices.ContainsFunc(l.Records, func(r Record) bool { return r.Contains(e) })
}

// Scroller returns the box that the list scrolls in, or nil if that is the page.
func (l *List) Scroller() *page.Element {
	return l.Last().Closest(func(e *page.Element) bool { return e.Is(page.Scrollable) })
}

// Titles are the list's own name and caption, and the heading over it.
func (l *List) Titles() []string {
	first := l.first()
	titles := []string{l.Container.Name}
	if inside := l.Container.Within(); l.cards == nil && len(inside) > 0 && !inside[0].Has("row") && len(inside[0].Within()) < 4 {
		titles = append(titles, inside[0].Content())
	}
	for _, e := range slices.Backward(first.Snapshot().Elements[:first.Index()]) {
		if e.Role == "heading" && !e.Is(page.Inert) && !isChrome(e) && (e.Box.Right() > first.Box.X || e.Level == 1) {
			titles = append(titles, e.Shown())
			break
		}
	}
	return slices.DeleteFunc(titles, func(title string) bool { return title == "" })
}

// Shows reports whether a field of the record, or a part of one, is just this text.
func (r Record) Shows(text string) bool {
	return slices.ContainsFunc(r.Fields, func(f Field) bool { return f.Text == text || slices.Contains(f.Parts, text) })
}
