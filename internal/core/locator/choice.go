package locator

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

// The choice among the elements that the words fit. Each gets one score, from its words and its context, and the best must lead by a margin.
// Order on the page never counts, as that would be a guess.
const (
	// margin is the lead that the best must have over any other that does something else.
	margin = 0.004
	// reach is how far behind in its words an element may be, and still win by its context.
	reach = 0.06
	// crowded is the number of contenders above which they are all taken for a series.
	crowded = 50
)

// contenders pools the matches of all readings. Errand's own lists of names are in order of preference, so they do not compete.
func contenders(readings [][]Match) (found []Match) {
	for i, matches := range readings {
		if i == 0 || !matches[0].Reading.Literal && !readings[0][0].Reading.Literal && top(matches) > top(readings[0])-margin {
			found = append(found, matches...)
		}
	}
	if len(found) == 0 {
		return nil
	}
	return leading(eachOnce(found), reach)
}

func (p *Finder) choose(found []Match, d Query, purpose Purpose) (Match, error) {
	if len(found) == 0 {
		return Match{}, p.missing(d, purpose)
	}
	// A selector must match one element by itself.
	if len(found) > 1 && !found[0].Reading.Markup.Given() {
		scores, context := map[*page.Element]float64{}, p.contextOf(found, purpose)
		best := found[0]
		for _, m := range found {
			if scores[m.Element] = m.rank() + context.weigh(m); scores[m.Element] > scores[best.Element] {
				best = m
			}
		}
		rivals := slices.DeleteFunc(slices.Clone(found), func(m Match) bool { return scores[m.Element] < scores[best.Element]-margin })
		if innermost := rivals[len(rivals)-1]; len(rivals) > 1 && len(outermost(rivals)) == 1 && rivals[len(rivals)-2].Contains(innermost.Element) {
			return innermost, nil
		}
		if !slices.ContainsFunc(rivals, func(m Match) bool { return m.Element != best.Element && !interchangeable(best.Element, m.Element) }) {
			return best, nil
		}
		found = rivals
	}
	if len(found) > 1 {
		return found[0], &Ambiguous{Words: d.Words, Candidates: elements(found)}
	}
	return found[0], nil
}

// context is what anyone who looks at the page would go by, among some contenders.
type context struct {
	finder  *Finder
	purpose Purpose
	all     []*page.Element
	// form is the one being filled in, newest the latest action that brought up a contender, and shared the most that a contender's address has of the page's.
	form           *page.Element
	newest, shared int
}

func (p *Finder) contextOf(found []Match, purpose Purpose) context {
	c := context{finder: p, purpose: purpose, all: elements(found), form: p.Snapshot.Focused().Closest(Form.is)}
	for _, m := range found {
		c.newest, c.shared = max(c.newest, m.Born()), max(c.shared, sharedPath(m.Href, p.Snapshot.URL))
	}
	if slices.ContainsFunc(found, func(m Match) bool { return m.Href == "" || strings.Contains(m.Href, "#") }) {
		c.shared = 0
	}
	return c
}

// weigh adds up what speaks for and against a contender. In a series, such as the same button in every row, nothing that merely happens to be so picks one.
func (c context) weigh(m Match) (weight float64) {
	e, writing := m.Element, c.purpose == Set || c.purpose == Write
	single := !c.finder.alikeAny(e, c.all)
	wraps := len(c.all) <= crowded && slices.ContainsFunc(e.Within(), func(inner *page.Element) bool { return isControl(inner) && slices.Contains(c.all, inner) })
	for _, feature := range []struct {
		holds  bool
		weight float64
	}{
		{e.Is(page.Disabled), -0.035},
		{e.Is(page.VisuallyHidden) && (writing || single), -0.035},
		{PopupOf(e) != nil, 0.022},
		{PopupOf(e) != nil && e.Born() == c.newest, 0.034},
		{c.purpose == Click && PopupOf(e) != nil && e.Is(page.HasPopup) && lexicon.IsSubmit(e.Caption()), -0.006}, // a list that happens to show "Create"
		{wraps, -0.018},
		{isControl(e), 0.01},
		{e.Role == "generic", -0.006},
		{single && c.form != nil && c.form.Contains(e), 0.016},
		{single && c.newest > 0 && e.Born() == c.newest, 0.011},
		{single && c.purpose == Write && e.Is(page.Focused), 0.006},
		{single && c.shared > 0 && sharedPath(e.Href, e.Snapshot().URL) == c.shared, 0.006}, // within a project, "Settings" is the project's
		{(c.purpose == Look || c.purpose == Place) && e.Role == "heading", 0.005},
		{c.purpose != Place && Column.is(e), -0.005},
		{m.Reading.Name != "" && e.Caption() == m.Reading.Name, 0.0045},
	} {
		weight += when(feature.holds, feature.weight)
	}
	return weight
}

// sharedPath counts the leading parts of the path that two addresses have in common.
func sharedPath(a, b string) int {
	x, y := strings.Split(a, "/"), strings.Split(b, "/")
	n := 0
	for n < len(x) && n < len(y) && x[n] == y[n] {
		n++
	}
	const schemeAndHost = 3
	return max(n-schemeAndHost, 0)
}

// IsSame reports whether input to one element comes to the same as input to another: it is that control, a part of it, or its double.
func IsSame(found, e *page.Element) bool {
	return found == e || found.Closest(isControl) == e || interchangeable(found, e) || e.Contains(found) && e.Role == "generic" && found.Caption() == e.Caption()
}

// interchangeable reports whether it makes no difference which of the two is used.
func interchangeable(a, b *page.Element) bool {
	sameForm := a.Is(page.Submits) && b.Is(page.Submits) && a.Closest(Form.is) == b.Closest(Form.is) && a.Hints == b.Hints && !inAlikeBranches(a, b)
	goesSomewhere := a.Href != "" && a.Href[len(a.Href)-1] != '#' && a.Href[0] == 'h'
	// A pager is often repeated under its list.
	pagers := a.Caption() == b.Caption() && a.Closest(isPager) != nil && b.Closest(isPager) != nil && a.Closest(isPager).Content() == b.Closest(isPager).Content() &&
		len(page.Filter(a.Snapshot().Elements, Table.is)) <= 1 && !inAlikeBranches(a, b)
	return goesSomewhere && a.Href == b.Href || sameForm && a.Caption() == b.Caption() || pagers || repeatsInEmptyList(a, b) || repeatsInEmptyList(b, a)
}

// repeatsInEmptyList reports whether a button is the "New record" of the page's one list, shown again where the records would be.
func repeatsInEmptyList(again, button *page.Element) bool {
	table, words := again.Closest(Table.is), english.Read(english.Fold(again.Caption()))
	return table != nil && again.Caption() == button.Caption() && len(words) > 1 && words.StartsWith("new|add|create") && !table.Contains(button) &&
		!slices.ContainsFunc(table.Within(), isDataRow) && len(again.Snapshot().All(Table.is)) == 1
}

func isPager(e *page.Element) bool {
	return len(e.Within()) > 1 && (hints(e, "pagination", "pager", "paginator") || e.Role == "navigation" && strings.HasPrefix(strings.ToLower(e.Name), "pag"))
}

// alikeAny reports whether the element is one of a series, such as the same button in every row.
func (p *Finder) alikeAny(e *page.Element, others []*page.Element) bool {
	return len(others) > crowded || slices.ContainsFunc(others, func(other *page.Element) bool { return other != e && inAlikeBranches(e, other) })
}

// branches returns the nearest element that holds both, and its child on the way to each.
func branches(a, b *page.Element) (common, toA, toB *page.Element) {
	common = a.Closest(func(around *page.Element) bool { return around.Contains(b) })
	under := func(around *page.Element) bool { return around.Up() == common }
	return common, a.Closest(under), b.Closest(under)
}

// inAlikeBranches reports whether two elements lie in different rows, cards or other repeats of one pattern.
func inAlikeBranches(a, b *page.Element) bool {
	common, x, y := branches(a, b)
	if x == nil || y == nil || x.Role != y.Role || common != nil && common.Role == "row" {
		return false
	}
	if isRow(x) {
		return true
	}
	if x == a || y == b || len(x.Within()) == 0 || len(y.Within()) == 0 {
		return false
	}
	return x.Hints == y.Hints && x.Within()[0].Role == y.Within()[0].Role && last(x).Role == last(y).Role
}

func last(e *page.Element) *page.Element { return e.Within()[len(e.Within())-1] }
