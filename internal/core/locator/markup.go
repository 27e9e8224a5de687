package locator

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/page"
)

// Markup is a selector that stands in place of a name.
type Markup struct {
	page.Selector
	// Bare says that nothing marks it as a selector, as with "#save". If the page shows those very characters, they are a name.
	Bare bool
}

// Given reports whether there is a selector.
func (m Markup) Given() bool { return m.Syntax != "" }

// Markups lists the selectors in a description and in those that it is placed by.
func (d Query) Markups() (all []Markup) {
	for _, r := range d.Alternatives {
		if r.Markup.Given() {
			all = append(all, r.Markup)
		}
		for _, relation := range r.Relations {
			all = append(all, relation.Of.Markups()...)
		}
	}
	return all
}

// byMarkup returns what a selector matches, all with one score. Neither the purpose nor Only chooses among several.
func (p *Finder) byMarkup(r Alternative, purpose Purpose) (found []Match) {
	if r.Markup.Bare && slices.ContainsFunc(p.Snapshot.Elements, func(e *page.Element) bool {
		return strings.Contains(strings.ToLower(e.Name+"\n"+e.Text), strings.ToLower(r.Markup.Text))
	}) {
		return nil
	}
	matched := p.Snapshot.Matching(r.Markup.Selector)
	if len(matched) == 1 {
		// A test id is often on the wrapper of a field.
		if (purpose == Write || purpose == Set || purpose == Toggle) && purpose.suits(matched[0]) == 0 {
			matched = page.Filter(matched[0].Within(), func(e *page.Element) bool { return purpose.suits(e) > 0.9 })
		}
		matched = page.Filter(matched, func(e *page.Element) bool { return p.Only == nil || p.Only(e) })
	}
	for _, e := range matched {
		found = append(found, Match{Element: e, Score: 1 - r.Doubt, Reading: r})
	}
	return found
}

// markupOf returns the step's selector that matches an element most narrowly, with all that it matches. It is nil if none does.
func markupOf(e *page.Element) (narrowest *page.Selector, matched []*page.Element) {
	s := e.Snapshot()
	for _, selector := range slices.SortedFunc(maps.Keys(s.Matches), func(a, b page.Selector) int { return cmp.Compare(a.Text, b.Text) }) {
		if all := s.Matching(selector); slices.Contains(all, e) && (narrowest == nil || len(all) < len(matched)) {
			narrowest, matched = &selector, all
		}
	}
	return narrowest, matched
}
