package locator

import (
	"slices"

	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

func (p *Finder) candidates(r Alternative, purpose Purpose) []Match {
	if r.Markup.Given() {
		return p.byMarkup(r, purpose)
	}
	var found []Match
	add := func(e *page.Element, score float64) {
		if score -= r.Doubt; score >= floor && (p.Only == nil || p.Only(e)) {
			found = append(found, Match{e, score, r})
		}
	}
	if r.Name == "" {
		for _, e := range p.ofKind(r, purpose) {
			add(e, 0.95)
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
		// A name on a wrapper is that of the one control in it.
		if purpose == Click && !isControl(e) && e.Shown() == "" && len(e.Within()) < 6 {
			if inside := page.Filter(e.Within(), isControl); len(inside) == 1 {
				e, score = inside[0], score*0.93
			}
		}
		suits := purpose.suits(e)
		if suits > 0 && purpose == Click && r.Kind != "" && (r.Kind.is(e) || r.Kind == Row) && r.Kind != Thing {
			suits = max(suits, 0.95)
		}
		add(e, score*suits*r.Kind.suits(e, purpose))
	}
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
	case r.Kind == Pronoun && p.Subject != nil:
		return []*page.Element{p.Subject}
	case r.Kind == Pronoun, r.Kind.isSide():
		return nil
	case r.Kind == Result, r.Kind == Thing && r.Ordinal != 0 && purpose == Click && !slices.ContainsFunc(r.Relations, byNeighbour):
		return p.Results(r.Relations)
	case r.Kind == Title || r.Kind == Body:
		return p.partOfDocument(r.Kind, purpose)
	case r.Kind == Row:
		rows := all(func(e *page.Element) bool { return e.Role == "row" && !slices.ContainsFunc(e.Within(), Column.is) })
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
