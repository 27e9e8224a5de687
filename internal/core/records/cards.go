package records

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/page"
)

func mayBeCard(e *page.Element) bool {
	const narrowestButton, mostParts = 240, 150
	hasRole := e.Has("listitem", "article", "generic", "group", "link", "region", "figure", "treeitem") || e.Role == "button" && e.Box.Width >= narrowestButton
	if !hasRole || e.Is(page.Inert|page.VisuallyHidden|page.LiveRegion) || len(e.Within()) > mostParts || e.Box.Height == 0 {
		return false
	}
	partOfOne := e.Up() != nil && e.Up().Has("text", "heading", "link", "button") || e.Closest(func(around *page.Element) bool { return around.Role == "row" }) != nil
	return !partOfOne && !slices.ContainsFunc(e.Within(), isTable) && e.Content() != "" && !isChrome(e)
}

func runsOfCards(s *page.Snapshot) (lists []*List) {
	type siblings struct {
		parent *page.Element
		role   string
	}
	groups, order := map[siblings][]*page.Element{}, []siblings{}
	for _, e := range s.All(mayBeCard) {
		key := siblings{e.Up(), e.Role}
		if groups[key] == nil {
			order = append(order, key)
		}
		groups[key] = append(groups[key], e)
	}
	seen := map[*page.Element]bool{}
	for _, key := range order {
		for _, cards := range alike(groups[key]) {
			if seen[cards[0]] {
				continue
			}
			// A grid of cards may have an element for each of its lines, and a feed one for each day.
			if l := shapeOf(cards).in(s); l != nil {
				for _, r := range l.Records {
					seen[r.Elements[0]] = true
				}
				lists = append(lists, l)
			}
		}
	}
	all := slices.Clone(lists)
	return slices.DeleteFunc(lists, func(l *List) bool {
		return slices.ContainsFunc(all, func(other *List) bool { return other != l && (l.onlyWraps(other) || l.isPartOf(other)) })
	})
}

// onlyWraps reports whether each of the list's cards is just some cards of another.
func (l *List) onlyWraps(inner *List) bool {
	length := func(list *List) (n int) {
		for _, r := range list.Records {
			n += len(r.Elements[0].Content())
		}
		return n
	}
	first := inner.first()
	whole := first.Has("listitem", "article") || first.Box.Height >= 48 && 2*len(inner.cards.hints) >= len(strings.Fields(first.Hints)) && len(inner.Columns) > 1
	return whole && len(inner.Records) > len(l.Records) && l.Has(inner.first()) && l.Has(inner.Last()) && 10*length(inner) >= 8*length(l)
}

// isPartOf reports whether the list is a part of each of another's cards, as their labels are.
func (l *List) isPartOf(outer *List) bool {
	isCard := len(outer.Records) > 1 || !l.first().Has("listitem", "article") && len(l.Records) < 3 || len(l.Columns) == 1 && outer.first().Role == "article"
	return isCard && outer.Has(l.first()) && !l.Has(outer.first()) && !outer.onlyWraps(l)
}

// alike sorts some siblings into runs that are set out alike.
func alike(siblings []*page.Element) (runs [][]*page.Element) {
	const mostKinds = 8
	var models [][]string
	for _, e := range siblings {
		var keys []string
		for _, s := range slotsOf(e, "") {
			keys = append(keys, s.key)
		}
		at := 0
		for at < len(runs) && !isLike(runs[at][0], e, models[at], keys) {
			at++
		}
		if at == len(runs) && at < mostKinds && len(keys) > 0 {
			runs, models = append(runs, nil), append(models, keys)
		}
		if at < len(runs) {
			runs[at] = append(runs[at], e)
		}
	}
	return slices.DeleteFunc(runs, func(run []*page.Element) bool {
		first, parts := run[0], countTexts(run[0])
		named := first.Has("listitem", "article", "treeitem") || hasHint(first, "item", "card", "entry", "result", "tile", "post")
		enough := len(run) > 1 && (parts > 1 || named) || named && (parts > 2 || first.Role == "listitem") || len(run) > 2 && first.Hints != ""
		return !enough || isForm(run) || isButtonBar(run)
	})
}

// isLike goes by classes, of which some come and go with a card's state, and by the parts that two cards have.
func isLike(a, b *page.Element, partsA, partsB []string) bool {
	if a.Has("listitem", "article") || a.Hints == b.Hints && a.Hints != "" {
		return true
	}
	classesA, classesB := slices.Compact(slices.Sorted(strings.FieldsSeq(a.Hints))), slices.Compact(slices.Sorted(strings.FieldsSeq(b.Hints)))
	fewer, more := min(len(classesA), len(classesB)), max(len(classesA), len(classesB))
	classes, parts := len(common(classesA, classesB)), len(common(partsA, partsB))
	differByOne := classes == more-1 && parts > 1
	styledAlike := a.Hints == b.Hints || classes > 0 && (classes == fewer || 3*classes >= 2*more || differByOne)
	return styledAlike && 2*parts > min(len(partsA), len(partsB))
}

// isButtonBar is true of some links or words in one line.
func isButtonBar(cards []*page.Element) bool {
	first, last := cards[0], cards[len(cards)-1]
	return first.Box.Height < 50 && (len(cards) > 1 && first.Box.Level(last.Box) || hasHint(first, "button", "btn") && countTexts(first) < 2) && countTexts(first) < 3
}

// isForm is true of the labelled fields of a form, which are alike too.
func isForm(cards []*page.Element) bool {
	fields := page.Filter(cards, func(card *page.Element) bool {
		return countTexts(card) <= 3 && slices.ContainsFunc(card.Within(), func(e *page.Element) bool { return e.Is(page.Editable) || e.Role == "combobox" })
	})
	return 2*len(fields) >= len(cards) && cards[0].Role != "listitem" && (countTexts(fields[0]) < 2 || len(fields) < len(cards))
}

func common(a, b []string) []string {
	return slices.DeleteFunc(slices.Clone(a), func(word string) bool { return !slices.Contains(b, word) })
}
