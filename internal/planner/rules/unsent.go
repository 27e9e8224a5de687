package rules

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/records"
)

// Ticks and values that a loop leaves in its rows, for a later step to send. Many lists forget them when a page is turned.

// inputsOf says what the fields of a row hold.
func inputsOf(r records.Record) (inputs string) {
	for _, row := range r.Elements {
		for _, e := range row.Within() {
			if e.Is(page.Checkable|page.Editable) || e.Role == "combobox" {
				inputs += strconv.FormatBool(e.Is(page.Checked)) + strconv.Quote(e.Value)
			}
		}
	}
	return inputs
}

// noteUnsent keeps an item whose steps have changed its row, and sent nothing since.
func (l *loop) noteUnsent(s *page.Snapshot) {
	if own := l.viewOf(s).own; own != nil && l.item.entered && inputsOf(*own) != l.item.inputs {
		l.unsent = append(l.unsent, &item{index: l.item.index, name: l.item.name, inputs: l.item.inputs})
	}
}

// checkUnsent fails if a row is again as it was before its steps. One that is on another page shows what the list does with them all.
func (l *loop) checkUnsent(ctx context.Context) error {
	isLost := func(it *item, found *records.Record) bool { return found != nil && inputsOf(*found) == it.inputs }
	var away *item
	lost := slices.IndexFunc(l.unsent, func(it *item) bool {
		found, _ := l.match(l.walker.List, it, true)
		if found == nil && away == nil {
			away = it
		}
		return isLost(it, found)
	})
	if lost >= 0 {
		away = l.unsent[lost]
	} else if away == nil {
		return nil
	} else if found, err := l.search(ctx, away); err != nil || !isLost(away, found) {
		return err
	}
	return fmt.Errorf(`%s did not keep what was ticked or entered for %q while the loop went on; save inside the loop, or add "on this page"`, l.name, away.name)
}
