package rules

import (
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/records"
	"github.com/errand/errand/internal/lang/grammar"
)

// What the steps of a loop see of its item.

// view is what one snapshot has of a loop's list, and of its item.
type view struct {
	snapshot *page.Snapshot
	list     *records.List
	own      *records.Record
}

func (v view) has(e *page.Element) (listed, own bool) {
	if v.list == nil {
		return e.Is(page.Inert) && locator.RecordOf(e) != nil, false
	}
	return v.list.Has(e) || v.list.Container.Contains(e) && locator.HeaderOf(e) != nil, v.own != nil && v.own.Contains(e)
}

// viewOf knows the item's row by its element only while that shows no other record, as a page may reuse its elements.
func (l *loop) viewOf(s *page.Snapshot) view {
	it := l.item
	if it.view.snapshot == s || l.walker == nil {
		return it.view
	}
	if it.view = (view{snapshot: s, list: l.walker.List.In(s)}); it.view.list == nil {
		return it.view
	}
	isNew := func(r records.Record) bool {
		_, known := l.places[l.identifier.Of(r).Content]
		return !it.others[r.Content()] && !known
	}
	isSameElement := func(r records.Record) bool {
		return s.Document == it.row.Snapshot().Document && r.Elements[0].Number == it.row.Number
	}
	for _, fits := range []func(records.Record) bool{
		func(r records.Record) bool { return isSameElement(r) && r.Content() == it.shown },
		func(r records.Record) bool { return r.Content() == it.shown && !it.others[it.shown] },
		func(r records.Record) bool { return isNew(r) && r.Link == it.record.Link && r.Shows(it.name) },
		func(r records.Record) bool {
			return isNew(r) && isSameElement(r) && len(it.view.list.Records) == len(it.others)+1 && l.Moves == 0
		},
	} {
		if found := slices.DeleteFunc(slices.Clone(it.view.list.Records), func(r records.Record) bool { return !fits(r) }); len(found) == 1 {
			it.view.own = &found[0]
			break
		}
	}
	return it.view
}

// recordIn returns the item as a page shows it, or else as the list last did.
func (l *loop) recordIn(s *page.Snapshot) records.Record {
	if v := l.viewOf(s); v.own != nil && v.list.Headed && !v.list.HidesColumns() {
		return *v.own
	}
	return l.item.record
}

// isOnList reports whether the steps of a loop are still at its list, and have opened nothing.
func (h *stepExecutor) isOnList() bool {
	l := h.innermost()
	if l == nil || l.walker == nil {
		return false
	}
	v, layer := l.viewOf(h.Page()), topmost(h.Page())
	opened := slices.ContainsFunc(h.Page().Elements, func(e *page.Element) bool {
		return e.Is(page.Editable) && !e.IsSearch() && v.list != nil && !v.list.Has(e) && l.item.row.Snapshot().Refind(e) == nil && e.Born() > 0
	})
	return v.own != nil && !opened && (layer == nil || layer.Contains(v.own.Elements[0]))
}

// inItem reads a command as one of a loop. "The ticket" is the item, and while the loop is at its list a column's name means the item's cell.
func (h *stepExecutor) inItem(c grammar.Command) grammar.Command {
	l := h.innermost()
	if l == nil || !h.isOnList() {
		return c
	}
	for _, q := range []*locator.Query{&c.Target, &c.Object} {
		if noun, definite := english.Read(q.Words).After("the|this|that"); definite && len(noun) == 1 && (noun.Is("row|item|record|card|entry") || l.noun != "" && noun[0].Word == l.noun) {
			*q = locator.Query{Words: q.Words, Alternatives: []locator.Alternative{{Kind: locator.Pronoun}}}
		}
	}
	// To select a row is to tick its box.
	if isIt := english.Read(c.Target.Words).Is("it") || len(c.Target.Alternatives) == 1 && c.Target.Alternatives[0].Kind == locator.Pronoun; isIt && c.Intent == grammar.Pick {
		if controls := page.Filter(l.viewOf(h.Page()).own.Elements[0].Within(), isControl); len(controls) > 0 && controls[0].Role == "checkbox" {
			c.Intent, c.Value = grammar.Check, ""
		}
	}
	if name := c.Target.Core(); name != "" && c.Intent != grammar.Do && c.Intent != grammar.Sort && c.Intent != grammar.Pick {
		if _, err := l.column(name); err == nil {
			c.Target = c.Target.With(locator.In, locator.Some(locator.Pronoun)).Or(c.Target, 0.05)
		}
	}
	return c
}

func (l *loop) IsOthers(e *page.Element) bool {
	inner := l.planner.innermost()
	if inner == nil {
		return false
	}
	listed, own := inner.viewOf(e.Snapshot()).has(e)
	return listed && !own
}

// withItem holds a finder to the item that a loop is at.
func (p *Planner) withItem(finder *locator.Finder) *locator.Finder {
	l := p.innermost()
	if l == nil || l.walker == nil {
		return finder
	}
	view := l.viewOf(finder.Snapshot)
	if finder.Item = view.has; view.list != nil && p.unfiltered == nil && (finder.Subject == nil || !finder.Subject.Is(page.Editable)) {
		if finder.Subject = nil; view.own != nil {
			finder.Subject = view.own.Elements[0]
		}
	}
	return finder
}
