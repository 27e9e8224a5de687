package locator

import (
	"cmp"
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
)

// Finder looks for elements in one snapshot.
type Finder struct {
	Snapshot *page.Snapshot
	// Subject is the element that "it" means.
	Subject *page.Element
	// Query holds the words last searched for. While Unfiltered is set, "it" is what that search found.
	Query string
	// Unfiltered is the page as it was before the search, until something else is done.
	Unfiltered *page.Snapshot
	// Only, if set, limits the search.
	Only func(*page.Element) bool
	// Item, if set, is for a step of a loop. It says whether an element is in the loop's list, and whether in the item that the loop is at.
	Item func(*page.Element) (listed, own bool)
	// Recall, if set, has the last word on what Find returns.
	Recall Recall

	folded                   map[string]string
	topicWords, subjectWords map[string]bool
}

// Match is an element with how well it fits, from 0 to 1.
type Match struct {
	*page.Element
	Score   float64
	Reading Alternative
	// ByColumn says that the words name its column, and not what it shows.
	ByColumn bool
	// unlikely counts against its reading, for what that found on this page.
	unlikely float64
}

// rank puts what a modal dialog shuts out after all that it does not.
func (m Match) rank() float64 { return m.Score - m.unlikely - when(m.Is(page.Inert), 0.45) }

// Find returns the one element that the description means. The error is a *Missing or an *Ambiguous.
func (p *Finder) Find(d Query, purpose Purpose) (Match, error) {
	readings := p.readAll(d, purpose)
	best, err := p.choose(contenders(readings), d, purpose)
	if p.Recall == nil {
		return best, err
	}
	allows := func(e *page.Element) bool { return purpose.suits(e) > 0 && (p.Only == nil || p.Only(e)) }
	return p.Recall(Search{Snapshot: p.Snapshot, Words: d.Words, Allows: allows, Best: best, Equals: len(equals(readings)), Err: err})
}

// Recall lets what a description meant on an earlier run bear on what it means now.
type Recall func(Search) (Match, error)

// Search is how a Find went.
type Search struct {
	Snapshot *page.Snapshot
	Words    string
	// Allows reports whether an element would do for the purpose.
	Allows func(*page.Element) bool
	Best   Match
	// Equals counts the elements that the words fit as well.
	Equals int
	Err    error
}

// All returns the equally good matches of the description's best reading.
func (p *Finder) All(d Query, purpose Purpose) []Match { return equals(p.readAll(d, purpose)) }

// readAll returns the matches of each reading that has any, the best reading first.
func (p *Finder) readAll(d Query, purpose Purpose) (readings [][]Match) {
	unbeatable := -1.0
	for _, reading := range d.Alternatives {
		if unbeatable >= exact-reading.Doubt {
			continue
		}
		found := p.read(reading, purpose)
		if len(found) == 0 {
			continue
		}
		// People write what they think singles one out. "The editor" is the one that is called so, when there are several of that kind.
		several := len(leading(slices.Clone(found), margin)) > 1
		byClass := Table.is(found[0].Element) && found[0].Score <= hint // any table's may say "table"
		for i := range found {
			found[i].unlikely += when(several, 0.008) + when(several && reading.Name == "" && reading.Noun == "" && !reading.Markup.Given(), 0.33) + when(byClass, 0.1)
		}
		if readings = append(readings, found); !several {
			unbeatable = max(unbeatable, top(found))
		}
	}
	slices.SortStableFunc(readings, func(a, b []Match) int { return cmp.Compare(top(b), top(a)) })
	return readings
}

func equals(readings [][]Match) []Match {
	if len(readings) == 0 {
		return nil
	}
	return leading(slices.Clone(readings[0]), margin)
}

func (p *Finder) read(r Alternative, purpose Purpose) []Match {
	found := p.ofItem(p.candidates(r, purpose), r, purpose)
	var distances []func(*page.Element) distance
	for _, relation := range r.Relations {
		if len(found) == 0 {
			return nil
		}
		measure, known := p.measure(relation)
		placed := slices.DeleteFunc(slices.Clone(found), func(m Match) bool { return !known || measure(m.Element) == nowhere })
		switch {
		case len(placed) > 0:
			found, distances = placed, append(distances, measure)
		case p.isHere(relation) && r.Name+r.Noun != "":
			// On a record's own page, its controls are those that belong to no other record.
			found = slices.DeleteFunc(found, func(m Match) bool { return relation.Position != In && IsInList(m.Element) })
			for i := range found {
				found[i].Score -= 0.02
			}
		case relation.Of.Is(Dialog) && len(p.Snapshot.Tabs) < 2 && !slices.ContainsFunc(found, func(m Match) bool { return m.Born() > 0 }):
			return nil // a dialog is not so easily overlooked, though a pop-up may be a window
		case !relation.loose() || r.Name == "" && r.Kind == Thing && r.Ordinal == 0:
			return nil
		default:
			// People name the parts of a page loosely, so one that we cannot make out does not rule out a match.
			for i := range found {
				found[i].Score -= 0.02
			}
		}
	}
	if len(found) == 0 {
		return nil
	}
	if r.Markup.Given() && r.Ordinal == 0 && len(distances) == 0 {
		return found // a dialog that is open does not choose among a selector's matches
	}
	found = leading(found, reach)
	if plain := slices.DeleteFunc(slices.Clone(found), func(m Match) bool { return !r.Kind.is(m.Element) }); len(plain) > 0 && r.Kind != Row && top(plain) > top(found)-reach/2 {
		found = plain
	}
	if r.Newest {
		newest := slices.MaxFunc(found, func(a, b Match) int { return a.Born() - b.Born() }).Born()
		found = slices.DeleteFunc(found, func(m Match) bool { return m.Born() < newest })
	}
	if r.Ordinal != 0 {
		// Nobody says "the first" of one.
		if found = outermost(found); len(found) == 1 && r.Name != "" {
			found[0].unlikely = 0.3
		}
		return nth(found, r.Ordinal)
	}
	for _, measure := range distances {
		found = nearest(found, measure)
	}
	return found
}

func (p *Finder) fold(text string) string {
	folded, known := p.folded[text]
	if !known {
		if p.folded == nil {
			p.folded = map[string]string{}
		}
		folded = english.Fold(text)
		p.folded[text] = folded
	}
	return folded
}

// leading keeps the matches within some distance of the best.
func leading(found []Match, within float64) []Match {
	least := top(found) - within
	return slices.DeleteFunc(found, func(m Match) bool { return m.rank() < least })
}

func top(found []Match) float64 {
	return slices.MaxFunc(found, func(a, b Match) int { return cmp.Compare(a.rank(), b.rank()) }).rank()
}

// outermost drops the matches that are part of another.
func outermost(found []Match) []Match {
	var kept []Match
	for _, m := range found {
		if len(kept) == 0 || !kept[len(kept)-1].Contains(m.Element) {
			kept = append(kept, m)
		}
	}
	return kept
}

func nth(found []Match, ordinal int) []Match {
	if ordinal < 0 {
		ordinal += len(found) + 1
	}
	if ordinal < 1 || ordinal > len(found) {
		return nil
	}
	return found[ordinal-1 : ordinal]
}

func elements(found []Match) []*page.Element {
	list := make([]*page.Element, len(found))
	for i, m := range found {
		list[i] = m.Element
	}
	return list
}
