package browser

import (
	"context"
	"slices"

	"github.com/errand/errand/internal/core/page"
)

// Match has every snapshot from now on say what these selectors match, and keep those elements even if it would leave them out.
func (w *Window) Match(selectors []page.Selector) {
	w.update(func() { w.selectors = selectors })
}

// setSelectors comes before a frame is read.
func (w *world) setSelectors(ctx context.Context, selectors []page.Selector) error {
	if slices.Equal(w.selectors, selectors) {
		return nil
	}
	err := tell(ctx, w, "setSelectors", append([]page.Selector{}, selectors...))
	if err == nil {
		w.selectors = selectors
	}
	return err
}

// frameMatches has, for each selector, the ids that it matches in one frame, or nil if it is not valid.
type frameMatches struct {
	world *world
	ids   []*[]int
}

// numberMatches comes after the elements have their numbers.
func (r *reading) numberMatches(n *numbers) {
	if len(r.selectors) > 0 {
		r.snapshot.Matches = map[page.Selector]page.Matches{}
	}
	for _, frame := range r.matches {
		for i, ids := range frame.ids {
			all := r.snapshot.Matches[r.selectors[i]]
			if all.Invalid = ids == nil; ids != nil {
				for _, id := range *ids {
					all.Numbers = append(all.Numbers, n.of[handle{frame.world, id}])
				}
			}
			r.snapshot.Matches[r.selectors[i]] = all
		}
	}
}
