package locator

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/page"
)

// breakTie narrows equal matches by what anyone looking at the page would
// assume. Order on the page is never a reason: that would be a guess.
func (p *Finder) breakTie(found []Match, purpose Purpose) []Match {
	focused := p.Snapshot.Focused()
	var form *page.Element
	if focused != nil {
		form = focused.Closest(Form.is)
	}
	// Within a project, "Settings" is the project's and not the site's.
	newest, shared := 0, 0
	for _, m := range found {
		newest, shared = max(newest, m.Born()), max(shared, sharedPath(m.Href, p.Snapshot.URL))
	}
	if slices.ContainsFunc(found, func(m Match) bool { return m.Href == "" || strings.Contains(m.Href, "#") }) {
		shared = 0
	}
	all := elements(found)
	reasons := []func(*page.Element) bool{
		func(e *page.Element) bool { return !e.Is(page.Disabled) },
		func(e *page.Element) bool {
			return !e.Is(page.VisuallyHidden) || purpose != Set && purpose != Write && p.alikeAny(e, all)
		},
		func(e *page.Element) bool { return PopupOf(e) != nil && e.Born() == newest },
		func(e *page.Element) bool { return PopupOf(e) != nil },
		func(e *page.Element) bool {
			return len(all) > 50 || !slices.ContainsFunc(e.Within(), func(inner *page.Element) bool { return isControl(inner) && slices.Contains(all, inner) })
		},
		isControl,
		func(e *page.Element) bool { return form != nil && form.Contains(e) && !p.alikeAny(e, all) },
		func(e *page.Element) bool { return newest > 0 && e.Born() == newest && !p.alikeAny(e, all) },
		func(e *page.Element) bool { return purpose == Write && e.Is(page.Focused) && !p.alikeAny(e, all) },
		func(e *page.Element) bool {
			return shared > 0 && sharedPath(e.Href, p.Snapshot.URL) == shared && !p.alikeAny(e, all)
		},
		func(e *page.Element) bool { return (purpose == Look || purpose == Place) && e.Role == "heading" },
		func(e *page.Element) bool { return !Column.is(e) || purpose == Place },
		func(e *page.Element) bool { return found[0].Reading.Name != "" && e.Caption() == found[0].Reading.Name },
	}
	for _, reason := range reasons {
		if kept := slices.DeleteFunc(slices.Clone(found), func(m Match) bool { return !reason(m.Element) }); len(kept) > 0 {
			found = kept
		}
		if !slices.ContainsFunc(found[1:], func(m Match) bool { return !interchangeable(found[0].Element, m.Element) }) {
			return found[:1]
		}
	}
	if innermost := found[len(found)-1]; len(outermost(found)) == 1 && found[len(found)-2].Contains(innermost.Element) {
		return []Match{innermost}
	}
	return found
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

// interchangeable reports whether it makes no difference which of the two is used.
func interchangeable(a, b *page.Element) bool {
	sameForm := a.Is(page.Submits) && b.Is(page.Submits) && a.Closest(Form.is) == b.Closest(Form.is) && a.Hints == b.Hints && !inAlikeBranches(a, b)
	goesSomewhere := a.Href != "" && a.Href[len(a.Href)-1] != '#' && a.Href[0] == 'h'
	return goesSomewhere && a.Href == b.Href || sameForm
}

// alikeAny reports whether the element is one of a series, such as the same button in every row.
func (p *Finder) alikeAny(e *page.Element, others []*page.Element) bool {
	return len(others) > 50 || slices.ContainsFunc(others, func(other *page.Element) bool { return other != e && inAlikeBranches(e, other) })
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
