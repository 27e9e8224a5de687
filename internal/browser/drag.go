package browser

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/chromedp/cdproto/input"

	"github.com/errand/errand/internal/core/journal"
)

// drag serves both kinds of page: those that follow the pointer, and those that use the browser's drag and drop.
func (m *PreparedAction) drag(ctx context.Context) error {
	t, w := m.tab, m.window
	destination, known := t.numbers.handle(m.action.Destination)
	if !known {
		return &journal.ActionabilityError{Target: "the place to drop it", Problem: journal.Gone}
	}
	w.update(func() { t.drag = nil })
	if _, err := ask(ctx, t, t.session, input.SetInterceptDrags, input.SetInterceptDragsParams{Enabled: true}); err != nil {
		return err
	}
	defer func() { _, _ = ask(ctx, t, t.session, input.SetInterceptDrags, input.SetInterceptDragsParams{}) }()

	held := input.DispatchMouseEventParams{Type: "mousePressed", Button: "left", Buttons: 1, ClickCount: 1, Force: 0.5}
	if err := t.mouse(ctx, m.point, held); err != nil {
		return err
	}
	held.Type, held.ClickCount = "mouseMoved", 0
	var entered bool
	carry := func(to point, event input.DispatchDragEventType) error {
		data := locked(w, func() *input.DragData { return t.drag })
		if data == nil {
			return t.mouse(ctx, to, held)
		}
		if !entered {
			event, entered = "dragEnter", true
		}
		_, err := ask(ctx, t, t.session, input.DispatchDragEvent, input.DispatchDragEventParams{Type: event, X: to.x, Y: to.y, Data: data})
		w.Pause(ctx, 16*time.Millisecond) // the pace of a hand, which sortable lists animate to
		return err
	}
	// The first few pixels tell the page that this is a drag and no click.
	for _, nudge := range []float64{3, 7, 12} {
		if err := carry(point{m.point.x + nudge, m.point.y + nudge/2}, "dragOver"); err != nil {
			return err
		}
	}
	to, err := t.dropPoint(ctx, destination, m.action.Value)
	if err != nil {
		return errors.Join(errors.New("the place to drop it could not be reached"), t.press(ctx, "Escape"))
	}
	const steps = 12
	for step := 1.0; step <= steps+3 && err == nil; step++ {
		part := min(step/steps, 1)
		err = carry(point{m.point.x + (to.x-m.point.x)*part, m.point.y + (to.y-m.point.y)*part}, "dragOver")
		if step >= steps {
			w.Pause(ctx, 80*time.Millisecond)
		}
	}
	if err == nil && entered {
		err = carry(to, "drop")
	}
	return errors.Join(err, t.mouse(ctx, to, input.DispatchMouseEventParams{Type: "mouseReleased", Button: "left", ClickCount: 1}))
}

// dropPoint has no hit test, since what is being dragged is often in the way.
func (t *tab) dropPoint(ctx context.Context, destination handle, side string) (point, error) {
	at, err := script[[2]float64](ctx, destination.world, "dropPoint", destination.id, side)
	for w := destination.world; err == nil && w.host.world != nil; w = w.host.world {
		var origin [3]float64
		origin, err = script[[3]float64](ctx, w.host.world, "frameOrigin", w.host.id)
		at = [2]float64{origin[0] + at[0]*origin[2], origin[1] + at[1]*origin[2]}
	}
	return point{at[0], at[1]}, err
}

// dragSlider moves a slider that ignores the keys. left is how far its value is from the goal.
// Each move shows how much value a pixel is worth, and the next corrects by that.
func (m *PreparedAction) dragSlider(ctx context.Context, left func() (float64, error)) error {
	if err := m.checkActionability(ctx); err != nil {
		return err
	}
	held := input.DispatchMouseEventParams{Button: "left", Buttons: 1, ClickCount: 1}
	if err := m.tab.mouse(ctx, m.point, pressed(held)); err != nil {
		return err
	}
	at := m.point
	first, err := left()
	for distance, tries := first, 0; err == nil && distance != 0 && tries < 16; tries++ {
		if gained := first - distance; gained != 0 {
			at.x += distance * (at.x - m.point.x) / gained * 0.8
		} else {
			at.x += math.Copysign(24, distance)
		}
		err = m.tab.mouse(ctx, at, input.DispatchMouseEventParams{Type: "mouseMoved", Button: "left", Buttons: 1})
		if err == nil && tell(ctx, m.target.world, "nextFrame") == nil {
			distance, err = left()
		}
	}
	return errors.Join(err, m.tab.mouse(ctx, at, released(held)))
}
