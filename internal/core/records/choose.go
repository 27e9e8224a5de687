package records

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

// Query is what a step says about which list it means. Any part may be empty.
type Query struct {
	// Name is the list's, and Noun is what one record is called.
	Name, Noun string
	Ordinal    int
	// Columns are those that the step speaks of.
	Columns []string
	// Table says that the step calls it a table or a grid.
	Table bool
	// Strict says that the page must bear the noun out.
	Strict bool
}

// NotFound says that no list fits a query. Empty says that the page tells of having no records.
type NotFound struct {
	Reason string
	Empty  bool
}

func (e *NotFound) Error() string { return e.Reason }

// Find returns the one list that a query means.
func Find(s *page.Snapshot, q Query) (*List, error) {
	lists, err := narrow(s, candidates(s, q), q)
	if err != nil {
		return nil, err
	}
	return pick(s, lists, q.Ordinal)
}

// candidates returns the lists, or the sections of one, that a query could mean.
func candidates(s *page.Snapshot, q Query) []*List {
	// A narrow list at the side is for getting about, unless the step names it.
	lists := keep(Lists(s), func(l *List) bool { return !l.isAside() || l.isCalled(cmp.Or(q.Name, q.Noun)) })
	if q.Table {
		lists = keep(lists, func(l *List) bool { return l.passesForTable() || l.isCalled(q.Name) })
		lists = prefer(lists, keep(lists, func(l *List) bool { return l.cards == nil || l.isCalled(q.Name) }))
	}
	if slices.ContainsFunc(lists, func(l *List) bool { return l.Headed && len(l.Records) > 0 }) && q.Name == "" && q.Noun == "" && len(q.Columns) == 0 {
		lists = keep(lists, func(l *List) bool {
			return l.Headed || l.weight() > 4*heaviest(keep(lists, func(l *List) bool { return l.Headed })) && q.Ordinal == 0
		})
	}
	for _, l := range slices.Clone(lists) {
		if l.cards == nil {
			continue
		}
		if named := keep(l.sections(), func(part *List) bool { return q.Ordinal != 0 || part.isCalled(cmp.Or(q.Name, q.Noun)) }); len(named) > 0 {
			lists = slices.Replace(lists, slices.Index(lists, l), slices.Index(lists, l)+1, named...)
		}
	}
	return lists
}

// narrow keeps the lists that fit a query's name, its noun and its columns.
func narrow(s *page.Snapshot, lists []*List, q Query) ([]*List, error) {
	if q.Name != "" {
		named := keep(lists, func(l *List) bool { return l.isCalled(q.Name) })
		if len(named) == 0 && !isAbout(s, q.Name) {
			return nil, notFound(s, fmt.Sprintf("found no table or list called %q%s", q.Name, describeAll(lists)))
		}
		lists = prefer(lists, named)
	}
	if q.Noun != "" {
		named := keep(lists, func(l *List) bool { return l.isCalled(q.Noun) || l.hasRecordsCalled(q.Noun) })
		if len(named) == 0 && !leadsTo(s, q.Noun) {
			named = keep(lists, func(l *List) bool { return KindColumn(l.Columns, l.Records, q.Noun) != "" })
		}
		if len(named) == 0 && q.Name == "" && !isAbout(s, q.Noun) && (q.Strict || leadsTo(s, q.Noun)) {
			return nil, notFound(s, fmt.Sprintf(`nothing on this page says that it has a list of %s; open that list first, or say "row"`, english.Plural(q.Noun)))
		}
		most := heaviest(lists)
		if others := keep(lists, func(l *List) bool { return 8*l.weight() > most }); len(named) == 0 && len(others) > 1 && len(q.Columns) == 0 && q.Name == "" && !isAbout(s, q.Noun) {
			return nil, fmt.Errorf(`nothing on this page says which list has the %s%s; name the list, as in "every row of the Orders table"`, english.Plural(q.Noun), describeAll(others))
		}
		lists = prefer(lists, keep(named, func(l *List) bool { return l.Headed || 8*l.weight() > most }))
	}
	return prefer(lists, keep(lists, func(l *List) bool {
		return !slices.ContainsFunc(q.Columns, func(name string) bool { return ColumnsCalled(l.Columns, name, q.Noun) == nil }) && (l.Headed || 6*l.weight() > heaviest(lists))
	})), nil
}

// pick returns the list at a position, or without one the page's main list.
func pick(s *page.Snapshot, lists []*List, ordinal int) (*List, error) {
	switch n := len(lists); {
	case n == 0 || ordinal > n:
		return nil, notFound(s, "found no such table or list on this page; open the page that has it first")
	case ordinal < 0:
		return lists[n-1], nil
	case ordinal > 0:
		return lists[ordinal-1], nil
	}
	// Two tables are two tables, whatever their sizes. Of other lists, the page's main one is meant.
	headed := keep(lists, func(l *List) bool { return l.Headed })
	most := heaviest(lists)
	lists = keep(lists, func(l *List) bool { return 2*l.weight() >= most || l.Headed && heaviest(headed) == most })
	if len(lists) > 1 {
		return nil, fmt.Errorf(`%d lists fit equally well%s; say which, as in "the second table" or "the Orders table"`, len(lists), describeAll(lists))
	}
	if l := lists[0]; l.cards != nil && len(l.Records) < 4 && saysEmpty(s, l) {
		return nil, notFound(s, "the page says that its list is empty")
	}
	return lists[0], nil
}

func notFound(s *page.Snapshot, reason string) *NotFound {
	return &NotFound{Reason: reason, Empty: saysEmpty(s, nil) && (strings.HasPrefix(reason, "found no such") || strings.HasPrefix(reason, "the page says"))}
}

func saysEmpty(s *page.Snapshot, other *List) bool {
	return slices.ContainsFunc(s.Elements, func(e *page.Element) bool {
		return !e.Is(page.VisuallyHidden|page.Inert|page.Control) && len(e.Shown()) < 120 && lexicon.SaysNoResults(e.Shown()) && (other == nil || !other.Has(e) || len(other.Records) == 1 && len(other.Columns) < 3)
	})
}

// SaysEmpty reports whether a page tells of having no records.
func SaysEmpty(s *page.Snapshot) bool { return saysEmpty(s, nil) }

func keep(lists []*List, test func(*List) bool) []*List {
	return slices.DeleteFunc(slices.Clone(lists), func(l *List) bool { return !test(l) })
}

func prefer(all, some []*List) []*List {
	if len(some) > 0 {
		return some
	}
	return all
}

func heaviest(lists []*List) (most float64) {
	for _, l := range lists {
		most = max(most, l.weight())
	}
	return most
}

// passesForTable is true also of cards that have several parts and take up much of the page's width.
func (l *List) passesForTable() bool {
	return l.IsTable() || len(l.Columns) > 1 && 3*l.Container.Box.Width > l.Container.Snapshot().Viewport.Width
}

func (l *List) isAside() bool {
	box, view := l.Container.Box, l.Container.Snapshot().Viewport
	if l.cards == nil || box.Width > 0.25*view.Width || box.X > 0.1*view.Width {
		return false
	}
	// Something else fills the page beside it.
	return slices.ContainsFunc(l.Container.Snapshot().Elements, func(e *page.Element) bool {
		return e.Box.X >= box.Right() && e.Box.Width > 0.5*view.Width && e.Box.Height > 0.5*view.Height
	})
}

// weight is how plainly a list is what its page is about.
func (l *List) weight() float64 {
	area := 0.0
	for _, r := range l.Records[:min(len(l.Records), 12)] {
		box := r.Elements[0].Box
		area += box.Width * min(box.Height, 120)
	}
	switch {
	case l.Headed:
		return 3 * max(area, l.Container.Box.Width*120)
	case l.first().Closest(func(e *page.Element) bool { return e.Role == "complementary" }) != nil:
		area /= 4
	}
	return area * math.Log2(float64(min(len(l.Records), 12))+0.5) / 3
}

func (l *List) String() string {
	kind := "list"
	if l.cards == nil {
		kind = "table"
	}
	if titles := l.Titles(); len(titles) > 0 {
		return fmt.Sprintf("the %s %q", kind, page.Shorten(titles[0], 60))
	}
	return "the " + kind
}

func describeAll(lists []*List) string {
	slices.SortStableFunc(lists, func(a, b *List) int { return cmp.Compare(b.weight(), a.weight()) })
	var names []string
	for _, l := range lists[:min(len(lists), 4)] {
		names = append(names, l.String())
	}
	if names == nil {
		return ""
	}
	return " (the page has " + strings.Join(names, ", ") + ")"
}
