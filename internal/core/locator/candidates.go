package locator

import (
	"cmp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

func (p *Finder) candidates(r Alternative, purpose Purpose) []Match {
	if r.Markup.Given() {
		return p.byMarkup(r, purpose)
	}
	var found []Match
	// A dialog is not closed for the sake of a poor match behind it.
	add := func(m Match) {
		m.Score, m.Reading = m.Score*p.nounFit(r, m.Element)-r.Doubt, r
		if m.Score >= floor && (m.Score >= Sure || !m.Is(page.Inert)) && (p.Only == nil || p.Only(m.Element)) {
			found = append(found, m)
		}
	}
	if r.Name == "" {
		for _, e := range p.ofKind(r, purpose) {
			add(Match{Element: e, Score: 0.95 + when(r.Kind == Result, 0.01)})
		}
		return found
	}
	n := newName(r)
	for _, e := range p.Snapshot.Elements {
		if e.Is(page.VisuallyHidden) && !e.Is(page.Control) {
			continue
		}
		score := p.score(n, e, purpose)
		if score == 0 {
			continue
		}
		// What has been typed in a search box is not what was looked for.
		if purpose != Write && purpose != Set && p.Query != "" && n.folded == p.fold(p.Query) && e.Closest((*page.Element).IsSearch) != nil {
			continue
		}
		// A name on a wrapper is that of the one control in it.
		if purpose == Click && !isControl(e) && e.Shown() == "" && len(e.Within()) < 6 {
			if inside := page.Filter(e.Within(), isControl); len(inside) == 1 {
				e, score = inside[0], score*0.93
			}
		}
		// Prose is not clicked for having some of the words.
		if purpose == Click && (score < headword && !r.Partial || isProse(e, r)) && e.Closest(isControl) == nil && EditorOf(e) == nil {
			continue
		}
		suits := purpose.suits(e)
		if purpose == Click && suits > 0 && score >= uncounted && RecordOf(e) != nil {
			suits = max(suits, Sure) // a row may listen for clicks without showing it
		}
		if suits > 0 && purpose == Click && r.Kind != "" && (r.Kind.is(e) || r.Kind == Row) && r.Kind != Thing {
			suits = max(suits, 0.95)
		}
		add(Match{Element: e, Score: score * suits * r.Kind.suits(e, purpose)})
	}
	for _, cell := range p.cells(n, purpose) {
		add(cell)
	}
	found = eachOnce(found)
	// With a form half filled in, "Sign in" is its button and not the link that would start it anew.
	form := p.Snapshot.Focused().Form()
	submits := func(m Match) bool { return m.Is(page.Submits) && form.Contains(m.Element) && m.Score > slip }
	if purpose == Click && r.Kind != Link && len(r.Relations) == 0 && form != nil && slices.ContainsFunc(found, submits) {
		return slices.DeleteFunc(found, func(m Match) bool { return m.Role == "link" })
	}
	return found
}

// ofKind lists the elements that a description without a name may mean.
func (p *Finder) ofKind(r Alternative, purpose Purpose) []*page.Element {
	all := func(test func(*page.Element) bool) []*page.Element {
		return p.Snapshot.All(func(e *page.Element) bool { return test(e) && (e.Is(page.Control) || !e.Is(page.VisuallyHidden)) })
	}
	byNeighbour := func(relation Relation) bool { return relation.Position != In }
	switch {
	case r.Kind == Pronoun, r.Kind == Row && r.Ordinal == 0 && len(r.Relations) == 0 && purpose != Look && p.isAtItem():
		return p.subject(purpose)
	case r.Kind.isSide():
		return nil
	case r.Kind == Thing && r.Ordinal != 0 && (purpose == Click || purpose == Pick) && p.openMenu() != nil:
		return page.Filter(p.openMenu().Within(), func(e *page.Element) bool { return isControl(e) && !isField(e) })
	case r.Kind == Thing && r.Ordinal != 0 && slices.ContainsFunc(r.Relations, func(in Relation) bool { return english.Read(in.Of.Words).EndsWith("menu") }):
		return all(func(e *page.Element) bool {
			return isControl(e) && e.Up().Closest(Menu.is) != nil && (e.Fresh() || isOption(e))
		})
	case r.Kind == Result && (purpose == Place || purpose == Look):
		return p.Records(r.Relations)
	case r.Kind == Result, r.Kind == Thing && r.Ordinal != 0 && (purpose == Click || purpose == Pick) && !slices.ContainsFunc(r.Relations, byNeighbour):
		return page.Filter(p.Results(r.Relations), func(*page.Element) bool { return purpose == Click || purpose == Pick })
	case r.Kind == Thing && r.Ordinal != 0 && (purpose == Place || purpose == Look) && len(p.Records(r.Relations)) > 0:
		return p.Records(r.Relations)
	case (r.Kind == Title || r.Kind == Body) && purpose == Pick:
		return nil // "choose title" names an option
	case r.Kind == Title || r.Kind == Body:
		return p.partOfDocument(r.Kind, purpose)
	case r.Kind == Menu && purpose == Click && len(r.Relations) > 0:
		return all(OpensMenu)
	case r.Kind == Row && purpose == Toggle:
		return all(func(e *page.Element) bool { return e.Role == "checkbox" && RecordOf(e) != nil })
	case r.Kind == Row, r.Kind == Line && purpose == Place && len(all(isDataRow)) > 0:
		rows := all(func(e *page.Element) bool { return isDataRow(e) && (r.Ordinal == 0 || !labelsFields(e)) })
		if content := page.Filter(rows, func(e *page.Element) bool { return e.Closest(isChrome) == nil }); len(content) > 0 {
			rows = content
		}
		// Beside a table with headings, one without them only lays things out.
		if headed := page.Filter(rows, inHeadedTable()); len(headed) > 0 && !slices.ContainsFunc(r.Relations, func(relation Relation) bool { return !relation.loose() || !relation.Of.Is(Table) }) {
			return headed
		} else if len(rows) > 0 {
			return rows
		}
		if len(r.Relations) == 0 {
			return p.items(nil)
		}
	case r.Kind == Line && purpose != Look && purpose != Place && len(all(func(e *page.Element) bool { return EditorOf(e) != nil })) > 0:
		return all(func(e *page.Element) bool { return Line.is(e) && EditorOf(e) != nil })
	case r.Kind == Thing && (purpose == Write || purpose == Set) && r.Ordinal == 0 && len(r.Relations) == 0:
		return nil // "the tag" is not just any field
	case r.Kind == Thing || r.Kind == Text:
		least := 0.9
		if purpose == Write || purpose == Set {
			least = 1
		}
		return all(func(e *page.Element) bool {
			return purpose.suits(e) >= least && HeaderOf(e) == nil && (e.Shown() != "" || isControl(e)) && (r.Kind == Thing || purpose == Click || Text.is(e))
		})
	}
	return all(func(e *page.Element) bool {
		pressable := (r.Kind == Button || r.Kind == Option && PopupOf(e) != nil) && e.Has("generic", "listitem") && isControl(e)
		// Position alone is too little to go by for what cannot be taken back.
		if slices.ContainsFunc(r.Relations, Relation.loose) && lexicon.IsDestructive(e.Caption()) {
			return false
		}
		return (r.Kind.is(e) || pressable) && (purpose == Click || purpose.suits(e) > 0)
	})
}

// isProse reports whether a name is only a small part of some running text.
func isProse(e *page.Element, r Alternative) bool {
	return e.Role == "text" && r.Name != "" && !r.Partial && r.Kind != Text && len(e.Shown()) > 2*len(r.Name)+30 && !strings.HasPrefix(english.Fold(e.Shown()), english.Fold(r.Name))
}

// isDataRow leaves out the rows of headings, and those that only hold a message or a pager across the table.
func isDataRow(e *page.Element) bool {
	if e.Role != "row" || slices.ContainsFunc(e.Within(), Column.is) {
		return false
	}
	cells, table := page.Filter(e.Within(), func(part *page.Element) bool { return part.Up() == e }), e.Closest(Table.is)
	spans := len(cells) == 1 && table != nil && cells[0].Box.Width > 0.9*e.Box.Width
	return !spans || len(page.Filter(table.Within()[:min(len(table.Within()), 40)], func(part *page.Element) bool { return part.Role == "columnheader" })) < 2
}

// labelsFields reports whether a row heads a table of fields, though its markup makes a heading of its first cell alone.
func labelsFields(row *page.Element) bool {
	table := row.Closest(Table.is)
	if table == nil || len(row.Within()) == 0 || row.Within()[0].Role != "rowheader" || slices.ContainsFunc(table.Until(row), isDataRow) || slices.ContainsFunc(row.Within(), isField) {
		return false
	}
	others := page.Filter(table.Within(), func(e *page.Element) bool { return e != row && e.Role == "row" })
	return len(others) > 0 && len(textsIn(row)) > 2 && !slices.ContainsFunc(others, func(other *page.Element) bool { return len(page.Filter(other.Within(), isField)) < 2 })
}

// eachOnce keeps the best match of each element, in document order.
func eachOnce(found []Match) []Match {
	slices.SortStableFunc(found, func(a, b Match) int { return cmp.Or(a.Index()-b.Index(), cmp.Compare(b.rank(), a.rank())) })
	return slices.CompactFunc(found, func(a, b Match) bool { return a.Element == b.Element })
}

// openMenu returns the list of choices that the latest action brought up, or nil.
func (p *Finder) openMenu() *page.Element {
	for _, e := range p.Snapshot.Elements {
		if e.Fresh() && e.Is(page.Floating) && !isDialog(e) && (e.Has("menu", "listbox") || hints(e, "menu")) {
			return e
		}
	}
	return nil
}

// inHeadedTable returns a test of rows that looks through each table only once.
func inHeadedTable() func(*page.Element) bool {
	headed := map[*page.Element]bool{nil: false}
	return func(row *page.Element) bool {
		table := row.Closest(Table.is)
		if _, known := headed[table]; !known {
			headed[table] = slices.ContainsFunc(table.Within(), Column.is)
		}
		return headed[table]
	}
}
