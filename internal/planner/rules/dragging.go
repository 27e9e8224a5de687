package rules

import (
	"context"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

func (h *stepExecutor) drag(ctx context.Context, c grammar.Command) error {
	var item, place *page.Element
	err := h.Act(ctx, func(s *page.Snapshot) (journal.Action, error) {
		finder := h.finder(s)
		source, err := finder.Find(c.Target, locator.Look)
		if err != nil {
			return journal.Action{}, err
		}
		finder.Only = func(e *page.Element) bool { return e != source.Element }
		destination, err := finder.Find(c.Destination, locator.Place)
		if err != nil {
			return journal.Action{}, err
		}
		item, place = source.Element, dropZone(destination.Element, source.Element)
		return journal.Action{Verb: step.Drag, Element: gripOf(item).Number, Destination: place.Number, Value: c.Side}, nil
	})
	s := h.Page()
	if err != nil || c.Side != "" || len(place.Within()) == 0 && place.Box.Height < 2*item.Box.Height || s.Refind(place) == nil || place.Is(page.Draggable) {
		return err
	}
	// A column shows what is dropped in it; a bin or folder takes it away.
	return h.Await(ctx, planner.Timeout/5, func(s *page.Snapshot) error {
		zone := s.Refind(place)
		copies := s.All(func(e *page.Element) bool { return e.Caption() == item.Caption() })
		if zone == nil || len(copies) == 0 || slices.ContainsFunc(copies, func(e *page.Element) bool { return e.Box.Overlaps(zone.Box) }) || english.Mentions(zone.Content(), item.Caption()) {
			return nil
		}
		return planner.RetryableError(fmt.Sprintf("%s is not in %s after the drag, so the page did not take it", item, zone))
	})
}

// dropZone widens a column's heading to the column, or to the list in it.
func dropZone(named, item *page.Element) *page.Element {
	zone := named
	titles := !named.Is(page.Control) && (named.Role == "heading" || named.Role == "text" && named.Closest(func(e *page.Element) bool { return e.Is(page.Draggable) || e.Role == "listitem" }) == nil)
	for titles && zone.Up() != nil && !zone.Up().Contains(item) && zone.Box.Height < 3*named.Box.Height {
		zone = zone.Up()
	}
	if lists := page.Filter(zone.Within(), func(e *page.Element) bool { return e.Has("list", "listbox") }); len(lists) == 1 {
		return lists[0]
	}
	return zone
}

// gripOf returns the handle by which an item is dragged, or the item.
func gripOf(item *page.Element) *page.Element {
	for around, steps := item, 0; around != nil && steps < 2 && !item.Is(page.Draggable); around, steps = around.Up(), steps+1 {
		grips := page.Filter(around.Within(), func(e *page.Element) bool { return e.Is(page.Draggable) && e.Box.Width < 64 })
		if len(grips) == 1 {
			return grips[0]
		}
	}
	return item
}
