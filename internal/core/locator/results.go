package locator

import (
	"cmp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

// Results returns what opens each entry of the page's main list: search results, the rows of a table, cards.
func (p *Finder) Results(relations []Relation) []*page.Element {
	items := p.Records(relations)
	for i, item := range items {
		items[i] = p.Opener(item)
	}
	return items
}

// Records returns the entries of the page's main list. After a search, it has only those that bear on the search.
func (p *Finder) Records(relations []Relation) []*page.Element {
	items := p.items(relations)
	if p.Unfiltered == nil || len(items) == 0 {
		return items
	}
	// A hit need not show the words, which may be in its body. Then the list must at least have changed.
	before := (&Finder{Snapshot: p.Unfiltered}).items(nil)
	unchanged := slices.EqualFunc(before, items, func(a, b *page.Element) bool { return a.Content() == b.Content() })
	foundNothing := slices.ContainsFunc(p.Snapshot.Elements, func(e *page.Element) bool {
		return !e.Is(page.VisuallyHidden|page.Control) && len(e.Shown()) < 120 && lexicon.SaysNoResults(e.Shown()) && !slices.ContainsFunc(items, func(item *page.Element) bool { return item.Contains(e) })
	})
	if unchanged || foundNothing || len(before) > 0 && p.Unfiltered.URL == p.Snapshot.URL && len(items) > len(before) {
		return page.Filter(items, p.hasQuery)
	}
	return items
}

// hasQuery reports whether a record shows all that was searched for.
func (p *Finder) hasQuery(e *page.Element) bool {
	content := english.Fold(e.Content())
	return !slices.ContainsFunc(strings.Fields(english.Fold(p.Query)), func(word string) bool { return !strings.Contains(content, word) })
}

// subject returns what "it" may be. After a search, that is the record of that very name, or else what was found.
func (p *Finder) subject(purpose Purpose) []*page.Element {
	if p.isAtItem() && purpose == Click {
		return []*page.Element{cmp.Or(p.Opener(p.Subject), p.Subject)}
	} else if p.isAtItem() && purpose == Toggle {
		return page.Filter(p.Subject.Within(), func(e *page.Element) bool { return e.Is(page.Checkable) })
	}
	if p.Unfiltered == nil || purpose == Write || purpose == Set {
		return page.Filter([]*page.Element{p.Subject}, func(e *page.Element) bool { return e != nil })
	}
	found := p.Records(nil)
	if named := page.Filter(found, func(e *page.Element) bool { return p.says(e, p.fold(p.Query)) }); len(named) > 0 {
		found = named
	} else if hasDigit(p.Query) {
		// ORD-101 is not ORD-1017, though a search for it finds that.
		found = page.Filter(found, func(e *page.Element) bool { return english.Mentions(e.Content(), p.Query) || !p.hasQuery(e) })
	}
	for i, record := range found {
		if purpose == Click || purpose == Pick {
			found[i] = p.Opener(record)
		}
	}
	return found
}

func isChrome(e *page.Element) bool {
	return e.Has("navigation", "banner", "contentinfo", "complementary", "toolbar", "tablist", "menubar", "menu") ||
		len(e.Within()) < 60 && hints(e, "nav", "navbar", "tabs", "pagination", "breadcrumb", "footer", "toolbar", "filter", "menu") || Sidebar.is(e)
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
		if measure, known := p.measure(relation); known && !relation.loose() && !slices.ContainsFunc(items, func(e *page.Element) bool { return measure(e) != nowhere }) {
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
	if len(links) > 0 && RecordOf(item) == item {
		if links = page.Filter(links, Opens); len(links) == 0 {
			return item
		}
	}
	if len(links) == 0 {
		if item.Role == "row" && !slices.ContainsFunc(inside, Column.is) {
			return item
		}
		return nil
	}
	weight := func(e *page.Element) float64 {
		return when(english.Read(e.Caption()).StartsWith("view|open|show|details") && len(e.Shown()) < 16, 1) - when(lexicon.IsDestructive(e.Caption()) && len(e.Shown()) < 16, 9) + when(e.Closest(Heading.is) != nil || hints(e, "title", "name"), 4) + when(e.Role == "link", 3) +
			when(p.Query != "" && p.mentionsQuery(e), 2) + when(len(e.Shown()) > 3, 1)
	}
	best := slices.MaxFunc(links, func(a, b *page.Element) int { return cmp.Compare(weight(a), weight(b)) })
	// A row whose only controls are actions, such as Delete, is not opened by them.
	if weight(best) < 0 || best.Role == "button" && best.Shown() != item.Content() && !strings.HasPrefix(item.Content(), best.Shown()) {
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
