package widget

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
)

var (
	forwards  = regexp.MustCompile(`\bnext\b|\bforward\b|^[›»>→]+$`)
	backwards = regexp.MustCompile(`\bprev(ious)?\b|\bback\b|^[‹«<←]+$`)
)

// arrow returns the control that turns a view by a month or a year, given the view's first cell.
func arrow(view []*page.Element, first *page.Element, forward, byYear bool) *page.Element {
	direction := backwards
	if forward {
		direction = forwards
	}
	var monthly, yearly []*page.Element
	for _, e := range view {
		words := english.Fold(e.Caption())
		if !direction.MatchString(words) {
			words = e.Hints
		}
		_, err := strconv.Atoi(e.Shown())
		switch {
		case !e.Is(page.Control) || e.Box.Height > 80 || err == nil || !direction.MatchString(words):
		case strings.Contains(words, "year") || strings.Contains(words, "super"):
			yearly = append(yearly, e)
		default:
			monthly = append(monthly, e)
		}
	}
	if len(monthly)+len(yearly) == 0 {
		monthly = bareArrows(view, first, forward)
	}
	// Of two arrows whose names do not tell them apart, the outer one goes further.
	if pair := slices.Concat(monthly, yearly); len(pair) == 2 && len(monthly) != 1 && pair[0].Box.Level(pair[1].Box) && pair[0].Box.Gap(pair[1].Box) < 24 {
		if !forward {
			slices.Reverse(pair)
		}
		monthly, yearly = pair[:1], pair[1:]
	}
	if byYear {
		return cmp.Or(yearly...)
	}
	return cmp.Or(monthly...)
}

// bareArrows finds those that are only drawings, by their standing in pairs above the cells.
func bareArrows(view []*page.Element, first *page.Element, forward bool) []*page.Element {
	bare := page.Filter(view, func(e *page.Element) bool {
		above := e.Box.Bottom() <= first.Box.Y && first.Box.Y-e.Box.Bottom() < 100 && e.Box.Gap(first.Box) < 400
		return e.Is(page.Control) && above && e.Box.Width < 64 && !e.Is(page.Editable) && !strings.ContainsFunc(e.Name+e.Text, english.IsWordy)
	})
	if len(bare) != 2 && len(bare) != 4 || !bare[0].Box.Level(bare[len(bare)-1].Box) {
		return nil
	}
	if forward {
		return bare[len(bare)/2:]
	}
	return bare[:len(bare)/2]
}

// anyArrow is for a view of months or years, whose arrows may have kept the names that they have over days.
func anyArrow(view []*page.Element, first *page.Element, forward bool) *page.Element {
	return cmp.Or(arrow(view, first, forward, true), arrow(view, first, forward, false))
}
