package browser

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/chromedp/cdproto/runtime"

	"github.com/errand/errand/internal/core/journal"
)

// How far ahead the page's own timers are waited for.
const (
	// afterLoad is short, since a step waits for its target anyway.
	afterLoad    = 350 * time.Millisecond
	betweenSteps = time.Second
	afterSearch  = 2 * time.Second
	forEvidence  = 5 * time.Second
	// beforeLeaving covers autosaves and the time that a page gives to undo.
	beforeLeaving = 8 * time.Second
	// slowestAutosave is for text that has been typed where no button would save it.
	slowestAutosave = 31 * time.Second
)

// A timer that is shorter than this only lets the page draw.
const debounce = 100 * time.Millisecond

// How long a page that never comes to rest is waited for.
const (
	motionTimeout  = 1500 * time.Millisecond
	spinnerTimeout = 5 * time.Second
)

// activity is Activity of the script. Timers are in milliseconds from now.
type activity struct {
	Started   []int  `json:"started"`
	Deferred  []int  `json:"deferred"`
	Repeating []int  `json:"repeating"`
	Overdue   []int  `json:"overdue"`
	Next      int    `json:"next"`
	Loading   bool   `json:"loading"`
	Changes   int    `json:"changes"`
	Mutating  bool   `json:"mutating"`
	Direct    bool   `json:"direct"`
	Restyled  bool   `json:"restyled"`
	Scrolled  bool   `json:"scrolled"`
	Animating bool   `json:"animating"`
	Busy      bool   `json:"busy"`
	Copied    bool   `json:"copied"`
	Invalid   string `json:"invalid"`

	Notices []journal.Toast `json:"notices"`
}

// activity sums up the top frame, the one that was acted in, and the workers.
func (t *tab) activity(ctx context.Context, acted *world) (activity, error) {
	top, err := t.top(ctx)
	if err != nil {
		return activity{}, err
	}
	var inner activity
	if acted != nil && acted != top && acted.tab == t {
		inner, _ = script[activity](ctx, acted, "activity") // the action may have closed its frame
	}
	a, err := script[activity](ctx, top, "activity")
	if err != nil {
		return a, err
	}
	t.awaitFrames(ctx)
	for _, worker := range t.window.askWorkers(ctx, "timers") {
		inner.Started, inner.Deferred = append(inner.Started, worker.Started...), append(inner.Deferred, worker.Deferred...)
		inner.Overdue = append(inner.Overdue, worker.Overdue...)
	}
	a.Started, a.Deferred = append(a.Started, inner.Started...), append(a.Deferred, inner.Deferred...)
	a.Repeating, a.Overdue = append(a.Repeating, inner.Repeating...), append(a.Overdue, inner.Overdue...)
	a.Changes, a.Invalid, a.Notices = a.Changes+inner.Changes, a.Invalid+inner.Invalid, append(a.Notices, inner.Notices...)
	a.Direct, a.Restyled, a.Scrolled = a.Direct || inner.Direct, a.Restyled || inner.Restyled, a.Scrolled || inner.Scrolled
	a.Animating, a.Busy = a.Animating || inner.Animating, a.Busy || inner.Busy
	a.Copied, a.Mutating = a.Copied || inner.Copied, a.Mutating || inner.Mutating
	return a, nil
}

// awaitFrames lets the frames in other processes deal with what the page has posted to them, which may be a change to send.
func (t *tab) awaitFrames(ctx context.Context) {
	var b batch
	for _, s := range locked(t.window, func() []*session { return slices.Collect(maps.Values(t.remote)) }) {
		add(&b, start(allowing(ctx, workerTimeout), s, runtime.Evaluate, runtime.EvaluateParams{Expression: "0"}))
	}
	_ = b.wait() // one that is busy is not waited for
}

// busyUntil is when the browser's own business stops being waited for: navigations, new tabs, downloads and requests.
func (w *Window) busyUntil(onlyWrites bool) time.Time {
	t := w.current
	if t == nil || t.prompt != nil || t.broken != nil {
		return time.Time{}
	}
	deadlines := []time.Time{
		w.traffic.busyUntil(onlyWrites), w.downloads.busyUntil(),
		w.opening.Add(time.Second), t.asked.Add(time.Second), t.leaving.Add(navigationTimeout),
	}
	if t.loading {
		deadlines = append(deadlines, t.arrived.Add(loadTimeout))
	}
	return slices.MaxFunc(deadlines, time.Time.Compare)
}

// awaitQuiet waits out the browser's business, and reports whether there was any.
// A page that always has a read in flight is given up on, but never a write.
func (w *Window) awaitQuiet(ctx context.Context, since time.Time) (waited bool) {
	for ctx.Err() == nil && time.Since(since) < 2*navigationTimeout {
		onlyWrites := time.Since(since) > readTimeout
		until := locked(w, func() time.Time { return w.busyUntil(onlyWrites) })
		if time.Until(until) <= 0 || w.IsClosed() {
			break
		}
		waited = true
		w.await(ctx, time.Until(until), func() bool { return !w.busyUntil(onlyWrites).Equal(until) })
	}
	return waited
}

// awaitArrival gives a navigation that spoiled a command the time to finish.
func (w *Window) awaitArrival(ctx context.Context) {
	if !w.awaitQuiet(ctx, time.Now()) {
		w.Pause(ctx, 20*time.Millisecond)
	}
}

// settle waits until nothing that the action set off is still going on, looking ahead so far for its timers.
func (w *Window) settle(ctx context.Context, acted *world, ahead time.Duration) (activity, error) {
	began, changes := time.Now(), 0
	// One debounce may start another, so the look ahead starts anew when a timer is due: twice, as a page may go on for ever.
	due, renewals := began, 0
	var notices []journal.Toast
	for {
		w.awaitQuiet(ctx, began)
		t, err := w.tab(ctx)
		if err != nil {
			return activity{}, err
		}
		a, err := t.activity(ctx, acted)
		// A toast may have been on a page that has been left since.
		notices = append(slices.DeleteFunc(notices, func(old journal.Toast) bool {
			return slices.ContainsFunc(a.Notices, func(now journal.Toast) bool { return now.Text == old.Text })
		}), a.Notices...)
		a.Notices = notices
		overdue := time.Since(began) > navigationTimeout
		switch {
		case errors.Is(err, errPrompt):
			return a, nil
		case !overdue && (errors.Is(err, errStale) || errors.Is(err, errSilent) && locked(w, func() bool { return t.loading })):
			w.awaitArrival(ctx)
			continue
		case err != nil:
			return a, err
		}

		since, horizon := began, ahead
		w.update(func() {
			since = slices.MaxFunc([]time.Time{due, w.traffic.answered, t.arrived}, time.Time.Compare)
			// What a page makes of an answer may come a moment after it, so there any change earns another look.
			a.Mutating = a.Mutating || a.Changes != changes && w.traffic.count() > 0
			if changes = a.Changes; !w.traffic.touched {
				horizon = min(ahead, afterLoad)
			} else if w.traffic.deferred() {
				// The answer that settles a change which was only accepted is worth a moment, even if the page has yet to stir.
				horizon, a.Mutating = forEvidence, a.Mutating || time.Since(w.traffic.answered) < 250*time.Millisecond
			}
		})
		quiet := max(time.Since(since), 0)
		timer, pending := soonest(a.Started, horizon-quiet+50*time.Millisecond)
		switch {
		case overdue:
			return a, nil
		case w.awaitQuiet(ctx, began):
		case a.Loading && time.Since(began) < readTimeout, a.Busy && quiet < spinnerTimeout:
			w.Pause(ctx, 30*time.Millisecond)
		case pending && time.Since(began) < readTimeout+ahead:
			if timer > debounce && renewals < 2 && time.Now().After(due) {
				due, renewals = time.Now().Add(timer), renewals+1
			}
			// A timer may be cleared before it is due, so a long one is not slept through.
			w.Pause(ctx, min(timer, 100*time.Millisecond))
		case (a.Mutating || a.Animating) && quiet < motionTimeout:
		default:
			return a, context.Cause(ctx)
		}
	}
}

// soonest returns the first of the timers, if it is due within the limit.
func soonest(timers []int, limit time.Duration) (time.Duration, bool) {
	if len(timers) == 0 {
		return 0, false
	}
	first := time.Duration(slices.Min(timers)) * time.Millisecond
	return first, first <= limit
}

// latest returns the last of the timers that are due within the limit.
func latest(timers []int, limit time.Duration) (last time.Duration) {
	for _, timer := range timers {
		if due := time.Duration(timer) * time.Millisecond; due <= limit {
			last = max(last, due+time.Millisecond)
		}
	}
	return last
}
