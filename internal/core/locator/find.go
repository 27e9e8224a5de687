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
	// Subject is the element that "it" means, and Query the words last searched for.
	Subject *page.Element
	Query   string
	// Only, if set, limits the search.
	Only func(*page.Element) bool
	// Recall, if set, has the last word on what Find returns.
	Recall Recall

	folded map[string]string
}

// Match is an element with how well it fits, from 0 to 1.
type Match struct {
	*page.Element
	Score   float64
	Reading Alternative
}

// rank puts what a modal dialog shuts out after all that it does not.
func (m Match) rank() float64 {
	if m.Is(page.Inert) {
		return m.Score - 0.45
	}
	return m.Score
}

// Find returns the one element that the description means. The error is a *Missing or an *Ambiguous.
func (p *Finder) Find(d Query, purpose Purpose) (Match, error) {
	found := p.All(d, purpose)
	best, err := p.choose(found, d, purpose)
	if p.Recall == nil {
		return best, err
	}
	allows := func(e *page.Element) bool { return purpose.suits(e) > 0 && (p.Only == nil || p.Only(e)) }
	return p.Recall(Search{Snapshot: p.Snapshot, Words: d.Words, Allows: allows, Best: best, Equals: len(found), Err: err})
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

func (p *Finder) choose(found []Match, d Query, purpose Purpose) (Match, error) {
	if len(found) > 1 && !found[0].Reading.Markup.Given() {
		found = p.breakTie(found, purpose)
	}
	switch len(found) {
	case 0:
		return Match{}, p.missing(d, purpose)
	case 1:
		return found[0], nil
	}
	return found[0], &Ambiguous{Words: d.Words, Candidates: elements(found)}
}

// All returns the equally good matches of the description's best reading.
func (p *Finder) All(d Query, purpose Purpose) []Match {
	var best []Match
	for _, reading := range d.Alternatives {
		if len(best) == 1 && best[0].rank() >= exact-reading.Doubt {
			continue
		}
		if found := p.read(reading, purpose); len(found) > 0 && (best == nil || beats(found, best)) {
			best = found
		}
	}
	return best
}

// beats compares the matches of two readings.
func beats(these, those []Match) bool {
	// "The editor" is the one that is called so, when there are several of that kind.
	namesOne := func(found []Match) bool {
		byClass := Table.is(found[0].Element) && found[0].Score <= hint // any table's may say "table"
		return len(found) == 1 && found[0].Reading.Name != "" && !found[0].Reading.Loose && !byClass
	}
	namesAKind := func(found []Match) bool { return len(found) > 1 && found[0].Reading.Name == "" }
	switch {
	case namesOne(these) && namesAKind(those) && !these[0].Is(page.Inert):
		return true
	case namesOne(those) && namesAKind(these) && !those[0].Is(page.Inert):
		return false
	}
	return cmp.Or(cmp.Compare(these[0].rank(), those[0].rank()), len(those)-len(these)) > 0
}

func (p *Finder) read(r Alternative, purpose Purpose) []Match {
	found := p.candidates(r, purpose)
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
	// Position may choose among names that fit nearly as well.
	margin := 0.004
	if len(distances) > 0 || r.Ordinal != 0 {
		margin = 0.06
	}
	found = leading(found, margin)
	if plain := slices.DeleteFunc(slices.Clone(found), func(m Match) bool { return !r.Kind.is(m.Element) }); len(plain) > 0 && r.Kind != Row {
		found = plain
	}
	if r.Newest {
		newest := slices.MaxFunc(found, func(a, b Match) int { return a.Born() - b.Born() }).Born()
		found = slices.DeleteFunc(found, func(m Match) bool { return m.Born() < newest })
	}
	if r.Ordinal != 0 {
		return nth(outermost(found), r.Ordinal)
	}
	for _, measure := range distances {
		found = nearest(found, measure)
	}
	return leading(found, 0.004)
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

// leading keeps the matches within a margin of the best.
func leading(found []Match, margin float64) []Match {
	top := slices.MaxFunc(found, func(a, b Match) int { return cmp.Compare(a.rank(), b.rank()) }).rank()
	return slices.DeleteFunc(found, func(m Match) bool { return m.rank() < top-margin })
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
