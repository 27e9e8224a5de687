package records

import (
	"slices"

	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

// surroundings returns the elements that are nearer to this list than to any other table, and are in none of its records.
func (l *List) surroundings() []*page.Element {
	s := l.Container.Snapshot()
	from, to := 0, len(s.Elements)
	for _, e := range s.Elements {
		if !isTable(e) || e.Contains(l.Last()) || e.Is(page.Inert) || l.Container.Contains(e) || len(page.Filter(e.Within(), isCell)) < 3 || !slices.ContainsFunc(e.Within(), func(cell *page.Element) bool { return cell.Has("cell", "gridcell") }) {
			continue
		}
		// What is between two tables belongs to the first, up to the second's heading or its own container.
		if e.Precedes(l.first()) {
			from = l.first().Index()
			for _, between := range s.Elements[e.Index()+len(e.Within()) : l.first().Index()] {
				if between.Role == "heading" || between.Contains(l.first()) {
					from = min(from, between.Index())
				}
			}
		} else {
			to = min(to, e.Index())
		}
	}
	var around []*page.Element
	records := map[*page.Element]bool{}
	for _, r := range l.Records {
		for _, e := range r.Elements {
			records[e] = true
		}
	}
	column := l.Container.Box
	for i := from; i < to; i++ {
		switch e := s.Elements[i]; {
		case records[e] || e.Role == "columnheader":
			i += len(e.Within())
		case e.Is(page.Inert), e.Role == "tab", e.Closest(func(up *page.Element) bool { return up.Has("complementary", "banner") && !up.Contains(l.Container) }) != nil:
		case e.Box.Right() >= column.X-40 || e.Box.Y > column.Bottom():
			around = append(around, e)
		}
	}
	return around
}

// ownSection keeps what stands under the list's own heading, if that has a pager and another section has one too.
func (l *List) ownSection(around []*page.Element) []*page.Element {
	from, to := 0, len(around)
	for i, e := range around {
		if e.Role == "heading" && e.Precedes(l.first()) {
			from = i
		} else if e.Role == "heading" && l.Last().Precedes(e) {
			to = min(to, i)
		}
	}
	turns := func(e *page.Element) bool {
		return isControl(e) && (lexicon.IsNextPage(e.Caption()) || lexicon.IsPreviousPage(e.Caption()) || lexicon.LoadsMore(e.Caption()) || inPager(e))
	}
	if own := around[from:max(from, to)]; slices.ContainsFunc(slices.Concat(around[:from], around[to:]), turns) && slices.ContainsFunc(own, turns) {
		return own
	}
	return around
}
