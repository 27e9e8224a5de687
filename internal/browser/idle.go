package browser

import (
	"context"
	"slices"
	"time"
)

// idleAfter leaves time for what a page does with no timer or request to show for it, such as reading a file.
const idleAfter = 600 * time.Millisecond

// IsIdle reports whether the page is at rest, and nothing that errand can see would change it within the time ahead:
// no request, stream, socket, timer, animation, refresh, frame or other tab.
func (w *Window) IsIdle(ctx context.Context, ahead time.Duration) bool {
	t, err := w.tab(ctx)
	if err != nil {
		return false
	}
	top, err := t.top(ctx)
	if err != nil {
		return false
	}
	// The page comes first, as a worker may only be starting.
	if idle, _ := script[bool](ctx, top, "isIdle", idleAfter.Milliseconds(), ahead.Milliseconds()); !idle {
		return false
	}
	workers := locked(w, func() int { return len(w.workers) })
	timers := w.askWorkers(ctx, "timers")
	// One that does not answer is at work.
	if len(timers) < workers || slices.ContainsFunc(timers, func(a activity) bool { return int64(a.Next) <= ahead.Milliseconds() }) {
		return false
	}
	return locked(w, func() bool {
		open := len(w.exchanges) + len(w.traffic.sockets) + w.traffic.streams + len(t.remote)
		return open == 0 && len(w.tabs) == 1 && !t.loading && !t.refreshes && time.Since(w.traffic.answered) > idleAfter && time.Now().After(w.busyUntil(false))
	})
}
