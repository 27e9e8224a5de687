package locator

import (
	"cmp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
)

// Results returns what opens each entry of the page's main list: search results, the rows of a table, cards.
func (p *Finder) Results(relations []Relation) []*page.Element {
	items := p.items(relations)
	for i, item := range items {
		items[i] = p.Opener(item)
	}
	return items
}

func isChrome(e *page.Element) bool {
	return e.Has("navigation", "banner", "contentinfo", "complementary", "toolbar", "tablist", "menubar", "menu") ||
		len(e.Within()) < 60 && hints(e, "nav", "navbar", "tabs", "pagination", "breadcrumb", "footer", "toolbar", "filter", "menu")
}

func (p *Finder) mentionsQuery(e *page.Element) bool {
	content := english.Fold(e.Content())
	return slices.ContainsFunc(strings.Fields(english.Fold(p.Query)), func(word string) bool { return len(word) > 1 && strings.Contains(content, word) })
}

// items finds the series of like things that is most plainly what the page is about.
func (p *Finder) items(relations []Relation) []*page.Element {
	type siblings struct {
		parent *page.Element
		role   string
	}
	series := map[siblings][]*page.Element{}
	var order []siblings
	for _, e := range p.Snapshot.Elements {
		if !p.mayBeItem(e) {
			continue
		}
		key := siblings{e.Up(), e.Role}
		if series[key] == nil {
			order = append(order, key)
		}
		series[key] = append(series[key], e)
	}
	var best []*page.Element
	top := 2.0
	for _, key := range order {
		if score := p.likelihood(series[key], relations); score > top {
			best, top = series[key], score
		}
	}
	return best
}

func (p *Finder) mayBeItem(e *page.Element) bool {
	partOfOne := e.Has("cell", "gridcell") || e.Up() != nil && e.Up().Has("text", "heading", "row", "cell")
	if partOfOne || e.Is(page.Inert|page.VisuallyHidden) {
		return false
	}
	opener := p.Opener(e)
	return opener != nil && HeaderOf(opener) == nil
}

// likelihood adds up the signs for and against a series being the page's results.
func (p *Finder) likelihood(items []*page.Element, relations []Relation) (score float64) {
	head, sample := items[0], items[:min(len(items), 10)]
	for _, relation := range relations {
		if measure, known := p.measure(relation); known && measure(head) == nowhere && !relation.loose() {
			return 0
		}
	}
	share := func(test func(*page.Element) bool) float64 {
		return float64(len(page.Filter(sample, test))) / float64(len(sample))
	}
	saysResults := func(e *page.Element) bool {
		return e != nil && (hints(e, "result", "results", "hits") || !isControl(e) && english.Mentions(e.Name, "results"))
	}
	alike := share(func(e *page.Element) bool { return e.Hints == head.Hints || isRow(e) })
	sideBySide := len(items) > 1 && items[1].Box.Y < head.Box.Bottom()-4 && head.Box.Height <= 80

	score += min(float64(len(items)-1), 4) / 2 * alike
	score += min(head.Box.Width*head.Box.Height/40000, 1)
	score += when(isRow(head) || hints(head, "item", "card", "row", "entry") && alike == 1, 1.5)
	score += when(saysResults(head) || saysResults(head.Up()), 3)
	score += when(head.Closest(isMain) != nil, 0.5) + when(PopupOf(head) != nil, 2) + when(head.Fresh(), 1)
	if p.Query != "" {
		score += 3*share(func(e *page.Element) bool { return p.mentionsQuery(p.Opener(e)) }) + 2*share(p.mentionsQuery) - 1
	}
	score -= when(head.Closest(isChrome) != nil, 5) + when(sideBySide, 2)
	score -= 4 * share(func(e *page.Element) bool { return len(e.Within()) > 40 })
	score -= when(head.Has("form", "search", "button") && !saysResults(head.Up()), 2)
	score -= when(len(items) == 1 && !isRow(head), 1.5)
	return score
}

// Opener returns what a person clicks to open a row or card: its title's link, or itself.
func (p *Finder) Opener(item *page.Element) *page.Element {
	opens := func(e *page.Element) bool {
		return isControl(e) && !isField(e) && !e.Is(page.Checkable|page.VisuallyHidden) && (e.Shown() != "" || len(e.Within()) > 0)
	}
	if opens(item) {
		return item
	}
	inside := item.Within()
	links := page.Filter(inside[:min(len(inside), 60)], opens)
	if len(links) == 0 {
		if item.Role == "row" && !slices.ContainsFunc(inside, Column.is) {
			return item
		}
		return nil
	}
	weight := func(e *page.Element) float64 {
		return when(e.Closest(Heading.is) != nil || hints(e, "title", "name"), 4) + when(e.Role == "link", 3) +
			when(p.Query != "" && p.mentionsQuery(e), 2) + when(len(e.Shown()) > 3, 1)
	}
	best := slices.MaxFunc(links, func(a, b *page.Element) int { return cmp.Compare(weight(a), weight(b)) })
	// A row whose only controls are actions, such as Delete, is not opened by them.
	if best.Role == "button" && best.Shown() != item.Content() && !strings.HasPrefix(item.Content(), best.Shown()) {
		return item
	}
	return best
}

// partOfDocument tells the title of a document from its body, whether they are two fields or the lines of one editor.
func (p *Finder) partOfDocument(kind Kind, purpose Purpose) []*page.Element {
	visible := func(e *page.Element) bool { return !e.Is(page.Inert | page.VisuallyHidden) }
	titles := p.Snapshot.All(func(e *page.Element) bool { return visible(e) && isTitleField(e) })
	if len(titles) == 0 {
		titles = p.Snapshot.All(func(e *page.Element) bool {
			return visible(e) && Title.is(e) && (EditorOf(e) != nil || purpose != Write && purpose != Set)
		})
		titles = titles[:min(len(titles), 1)]
	}
	if kind == Title {
		return titles
	}
	return elements(outermost(matches(p.Snapshot.All(func(e *page.Element) bool {
		return visible(e) && e.Is(page.Multiline) && !slices.Contains(titles, e)
	}))))
}

func matches(list []*page.Element) []Match {
	found := make([]Match, len(list))
	for i, e := range list {
		found[i].Element = e
	}
	return found
}
