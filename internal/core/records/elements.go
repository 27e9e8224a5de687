package records

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
)

func isChrome(e *page.Element) bool {
	return e.Closest(func(around *page.Element) bool {
		return around.Has("navigation", "banner", "contentinfo", "toolbar", "tablist", "menubar", "menu", "listbox", "tooltip") ||
			len(around.Within()) < 120 && (hasHint(around, "nav", "navbar", "tabs", "breadcrumb", "breadcrumbs", "toolbar", "menu", "sidebar") || lexicon.IsPager(around.Hints) && len(around.Within()) < 40)
	}) != nil
}

func hasHint(e *page.Element, words ...string) bool {
	return e.Hints != "" && slices.ContainsFunc(strings.Fields(e.Hints), func(hint string) bool { return slices.Contains(words, hint) })
}

func children(e *page.Element) (found []*page.Element) {
	for inside := e.Within(); len(inside) > 0; inside = inside[len(inside[0].Within())+1:] {
		found = append(found, inside[0])
	}
	return found
}

func isTable(e *page.Element) bool { return e.Has("table", "grid", "treegrid") }

func isCell(e *page.Element) bool { return e.Has("cell", "gridcell", "rowheader", "columnheader") }

func isControl(e *page.Element) bool { return e.Is(page.Control) && !e.Is(page.Editable) }

func isEnabled(e *page.Element) bool {
	marked := func(e *page.Element) bool {
		return e != nil && slices.Contains(strings.Fields(e.Hints), "disabled") && len(strings.Fields(e.Hints)) < 9
	}
	return !e.Is(page.Disabled|page.VisuallyHidden) && !marked(e) && (!marked(e.Up()) || len(e.Up().Within()) > 2)
}

func isCurrent(e *page.Element) bool {
	marked := func(e *page.Element) bool { return e != nil && hasHint(e, "active", "current", "selected") }
	return e.Is(page.Selected) || marked(e) || marked(e.Up()) && len(e.Up().Within()) <= 2
}
