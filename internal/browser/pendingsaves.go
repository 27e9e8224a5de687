package browser

import (
	"context"
	"slices"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
)

// FlushPendingSaves waits for what earlier input has put off, such as an autosave or a
// change that can still be undone, so that leaving the page loses nothing.
// With unsaved, it also leaves the field that was typed in, and waits for the
// next tick of any clock that may do the saving. It returns nil if there was nothing to wait for.
// With autosaved, that is the only way in which typed text can be saved, and it is given longer.
func (w *Window) FlushPendingSaves(ctx context.Context, unsaved, autosaved bool) (*journal.Observation, error) {
	t, err := w.tab(ctx)
	if err != nil {
		return nil, nil //nolint:nilerr // without a tab nothing is pending
	}
	m := &PreparedAction{window: w, tab: t, before: locked(w, func() *page.Snapshot { return t.last }), target: t.acted}
	m.resume(ctx)
	w.update(func() {
		w.traffic.forgetReported()
		w.traffic.unsaved = unsaved
	})

	waited := unsaved && m.leaveField(ctx)
	for began := time.Now(); ctx.Err() == nil; waited = true {
		a, err := t.activity(ctx, t.acted.world)
		wait := latest(a.Deferred, beforeLeaving-time.Since(began))
		if unsaved && !locked(w, w.traffic.writing) {
			wait = max(wait, latest(a.Overdue, forEvidence-time.Since(began)))
			if autosaved {
				wait = max(wait, latest(slices.Concat(a.Deferred, a.Overdue), slowestAutosave-time.Since(began)))
			}
		}
		if err != nil || wait == 0 {
			break
		}
		w.Pause(ctx, min(wait, 100*time.Millisecond))
	}
	if !waited && locked(w, w.traffic.count) == 0 {
		m.end(ctx)
		return nil, context.Cause(ctx)
	}
	outcome, err := m.conclude(ctx, betweenSteps)
	for i := range outcome.Requests {
		outcome.Requests[i].Delayed = true
	}
	return &outcome, err
}

func (m *PreparedAction) leaveField(ctx context.Context) bool {
	field := m.before.Focused()
	if field == nil || m.target.world == nil || field.Is(page.HasPopup) || field.IsSearch() {
		return false
	}
	left, _ := script[bool](ctx, m.target.world, "leaveField")
	return left
}
