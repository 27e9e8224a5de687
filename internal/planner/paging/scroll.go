package paging

import (
	"context"

	"github.com/errand/errand/internal/core/records"
)

func (w *Walker) scroller() int {
	if box := w.List.Scroller(); box != nil {
		return box.Number
	}
	return 0
}

// shift scrolls, and reads the list again.
func (w *Walker) shift(ctx context.Context, number int, direction string) (moved bool, err error) {
	if moved, err = w.executor.Scroll(ctx, number, direction); err == nil {
		_, err = w.Refresh(ctx)
	}
	return moved, err
}

// scroll reports whether going down brings up other records. It goes no further at first than to the last one, so that none is passed over.
func (w *Walker) scroll(ctx context.Context) (bool, error) {
	const shortScrolls, mostScrolls = 2, 6
	before := w.List
	if len(before.Records) == 0 {
		return false, nil
	}
	if _, err := w.shift(ctx, before.Last().Number, ""); err != nil || records.Differs(before, w.List) {
		return true, err
	}
	// A box may scroll only sideways, and then the page does the rest.
	for _, isBox := range []bool{true, false} {
		for n := 0; n < mostScrolls && (w.scroller() != 0 || !isBox); n++ {
			number, direction := 0, "down"
			if isBox {
				number = w.scroller()
			}
			if n >= shortScrolls {
				direction = "bottom"
			}
			moved, err := w.shift(ctx, number, direction)
			if err != nil || records.Differs(before, w.List) {
				return true, err
			} else if !moved {
				break
			}
		}
	}
	w.still = w.Pager().Present && w.number <= 1 && !w.virtual
	return false, nil
}

// toTop scrolls to where the list starts, as one that draws only what is in view has nothing above that.
func (w *Walker) toTop(ctx context.Context) error {
	s := w.executor.Page()
	if w.still || len(w.List.Records) == 0 || w.scroller() == 0 && (s.Viewport.Y == 0 || w.Pager().Present) {
		return nil
	}
	_, err := w.shift(ctx, w.scroller(), "top")
	return err
}

// widen reads the columns that a grid draws only once they are in view, and then scrolls back.
func (w *Walker) widen(ctx context.Context) error {
	const mostScrolls = 200
	if !w.List.HidesColumns() {
		return nil
	}
	number, start := w.scroller(), w.List
	var stretches []*records.List
	for _, direction := range []string{"left", "right", "left"} {
		for range mostScrolls {
			moved, err := w.executor.Scroll(ctx, number, direction)
			if err != nil {
				return err
			}
			if now := start.In(w.executor.Page()); now != nil && (direction == "right" || !moved) {
				stretches = append(stretches, now)
			}
			if !moved {
				break
			}
		}
	}
	if len(stretches) > 0 {
		w.List = stretches[len(stretches)-1]
	}
	for _, stretch := range stretches {
		w.List.Widen(stretch)
	}
	return nil
}
