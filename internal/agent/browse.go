package agent

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
)

// browse scrolls through the lists that draw or load their rows as they go, until the target is no longer missing.
func (s *runState) browse(ctx context.Context, test func(*page.Snapshot) error) bool {
	ctx, cancel := context.WithTimeout(ctx, browsingLimit)
	defer cancel()
	lists := s.page.All(func(e *page.Element) bool {
		return e.Is(page.Scrollable) && !e.Is(page.Inert|page.Editable) && len(e.Within()) > 2
	})
	// What has just opened comes first, and the page itself last.
	slices.SortStableFunc(lists, func(a, b *page.Element) int {
		return cmp.Or(b.Born()-a.Born(), cmp.Compare(b.Box.Width*b.Box.Height, a.Box.Width*a.Box.Height))
	})
	numbers := []int{}
	for _, list := range lists[:min(len(lists), 4)] {
		numbers = append(numbers, list.Number)
	}
	if len(lists) == 0 || locator.PopupOf(lists[0]) == nil {
		numbers = append(numbers, 0)
	}
	for _, number := range numbers {
		if s.browseOne(ctx, number, test) || s.browseAcross(ctx, number, test) {
			_ = s.Retry("the target was not drawn yet, and came into view on scrolling") // found, so the count no longer matters
			return true
		}
	}
	return false
}

func (s *runState) browseOne(ctx context.Context, number int, test func(*page.Snapshot) error) (found bool) {
	scroll := func(direction string) (moved, grew bool) {
		before := s.page
		moved, err := s.window.Browse(ctx, number, direction)
		if err != nil || !moved || s.look(ctx, s.window.Snapshot) != nil {
			return false, false
		}
		_, missing := errors.AsType[*locator.Missing](test(s.page))
		found = !missing
		change := page.Diff(before, s.page)
		return true, len(change.Appeared)+len(change.Altered) > 0
	}
	scroll("top")
	for idle := 0; !found; {
		// A list that shows nothing new has all been read, unless it loads more at its end.
		direction := "down"
		if idle >= 3 {
			direction = "bottom"
		}
		moved, grew := scroll(direction)
		if idle++; grew {
			idle = 0
		}
		if !moved {
			break
		}
	}
	if !found {
		scroll("top")
	}
	return found
}

// browseAcross is browseOne for a grid that draws only the columns in view.
func (s *runState) browseAcross(ctx context.Context, number int, test func(*page.Snapshot) error) bool {
	grid := s.page.Element(number)
	if grid == nil {
		return false
	}
	rows := page.Filter(grid.Within(), func(e *page.Element) bool { return e.Role == "row" })
	// A row that is drawn in full has cells all along it.
	if !slices.ContainsFunc(rows, func(row *page.Element) bool {
		return row.Box.Width > grid.Box.Width+40 && coveredWidth(row) < row.Box.Width-80
	}) {
		return false
	}
	tall := rows[len(rows)-1].Box.Bottom() > grid.Box.Bottom()
	for _, direction := range []string{"right", "left"} {
		for {
			moved, err := s.window.Browse(ctx, number, direction)
			if err != nil || !moved || s.look(ctx, s.window.Snapshot) != nil {
				break
			}
			if _, missing := errors.AsType[*locator.Missing](test(s.page)); !missing || tall && s.browseOne(ctx, number, test) {
				return true
			}
		}
	}
	return false
}

func coveredWidth(row *page.Element) (width float64) {
	for _, cell := range row.Within() {
		if cell.Up() == row {
			width += cell.Box.Width
		}
	}
	return width
}

// Scroll implements [planner.Executor].
func (s *runState) Scroll(ctx context.Context, number int, direction string) (bool, error) {
	defer s.clock.spend(finding)()
	moved, err := s.window.Browse(ctx, number, direction)
	if err != nil {
		return false, err
	}
	return moved, s.look(ctx, s.window.FastSnapshot)
}
