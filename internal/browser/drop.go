package browser

import (
	"context"
	"fmt"
	"slices"

	"github.com/chromedp/cdproto/input"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
)

// dropFiles drags files onto a target that opens no chooser, or onto the zone of which it is the label.
func (m *PreparedAction) dropFiles(ctx context.Context, paths []string) error {
	t := m.tab
	target, _ := t.numbers.handle(dropZoneOf(m.element).Number)
	at, err := t.locate(ctx, "scrollToHitPoint", target, hitPointRequest{Passive: true}, m.action.Target)
	const copying = 1
	drag := func(event input.DispatchDragEventType) error {
		data := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: copying}
		_, err := ask(ctx, t, t.session, input.DispatchDragEvent, input.DispatchDragEventParams{Type: event, X: at.x, Y: at.y, Data: data})
		return err
	}
	// A zone may lay a cover over itself when the drag enters, which is then entered in its turn.
	for _, event := range []input.DispatchDragEventType{"dragEnter", "dragOver", "dragOver", "dragOver"} {
		if err == nil {
			err = drag(event)
		}
		if err == nil {
			err = tell(ctx, target.world, "nextFrame")
		}
	}
	if err == nil {
		m.dropped, err = script[bool](ctx, target.world, "acceptsDrop")
	}
	switch {
	case err != nil:
		return err
	case m.dropped:
		return drag("drop")
	}
	_ = drag("dragCancel") // the refusal is what the user needs to hear
	return fmt.Errorf("%s did not ask for a file, and takes none that is dropped on it; name the control that does", m.action.Target)
}

// dropZoneOf returns the words just under a label that ask for files to be dropped, or else the element itself.
func dropZoneOf(e *page.Element) *page.Element {
	following := e.Snapshot().Elements[e.Index():]
	for _, other := range following[:min(len(following), 5)] {
		if other.Box.Gap(e.Box) < 160 && (english.Mentions(other.Shown(), "drop") || english.Mentions(other.Shown(), "drag")) {
			return other
		}
	}
	return e
}

// tookDrop reports whether anything came of dropped files. Many pages accept a drop anywhere, only so as not to be left for the file.
func tookDrop(o journal.Observation) bool {
	change := page.Diff(o.Before, o.After)
	return o.Wrote || slices.ContainsFunc(slices.Concat(change.Appeared, change.Altered), func(e *page.Element) bool { return !e.Is(page.VisuallyHidden) })
}
