package browser

import (
	"context"
	"time"
)

// update changes the window's state and wakes whoever waits on it.
func (w *Window) update(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
	w.recorder.follow(w.current)
	close(w.changed)
	w.changed = make(chan struct{})
}

func locked[T any](w *Window, read func() T) T {
	w.mu.Lock()
	defer w.mu.Unlock()
	return read()
}

// await waits until the state passes the test, and reports whether it did in time.
func (w *Window) await(ctx context.Context, limit time.Duration, test func() bool) bool {
	deadline := time.NewTimer(limit)
	defer deadline.Stop()
	for {
		w.mu.Lock()
		passed, changed := test(), w.changed
		w.mu.Unlock()
		if passed {
			return true
		}
		select {
		case <-changed:
		case <-deadline.C:
			return false
		case <-w.closed:
			return false
		case <-ctx.Done():
			return false
		}
	}
}

// Pause lets time pass, for as long as the window is open.
func (w *Window) Pause(ctx context.Context, length time.Duration) {
	w.await(ctx, length, func() bool { return false })
}

func isClosed(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return true
	default:
		return false
	}
}
