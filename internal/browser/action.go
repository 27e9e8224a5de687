package browser

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	cdppage "github.com/chromedp/cdproto/page"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// PreparedAction is an action whose target is ready for it.
type PreparedAction struct {
	window *Window
	tab    *tab
	action journal.Action
	before *page.Snapshot
	// element and target are the action's target in the snapshot and in the page.
	element *page.Element
	target  handle
	point   point

	// onLeave, if set, is given the page when pressing the mouse has changed the field that it leaves.
	// An error calls off the click before it lands.
	onLeave func(*page.Snapshot) error

	// unsaved says that the page may hold a change, this action's or an earlier one's, that one of its clocks will send.
	unsaved bool

	// picture is the page before an action on coordinates, if it stood still.
	picture     []byte
	interim     *page.Snapshot
	attached    bool
	dropped     bool
	scrolled    bool
	typesSecret bool
}

// Prepare brings the action's target into view and the pointer onto it. If
// the target is not visible, still, enabled and on top, it returns a
// *journal.ActionabilityError. Element numbers are those of the latest snapshot.
func (w *Window) Prepare(ctx context.Context, action journal.Action) (*PreparedAction, error) {
	w.Pause(ctx, w.options.SlowMo)
	t, err := w.tab(ctx)
	if err != nil {
		return nil, err
	}
	m := &PreparedAction{window: w, tab: t, action: action, before: locked(w, func() *page.Snapshot { return t.last })}
	if m.before == nil {
		m.before = t.behindPrompt()
	}
	if action.At != nil {
		return m, m.prepareAtPoint(ctx)
	}
	if action.Element == 0 {
		if focused := m.before.Focused(); focused != nil {
			m.target, _ = t.numbers.handle(focused.Number)
		}
		return m, nil
	}
	var known bool
	m.element = m.before.Element(action.Element)
	if m.target, known = t.numbers.handle(action.Element); !known || m.element == nil {
		return nil, &journal.ActionabilityError{Target: action.Target, Problem: journal.Gone}
	}
	if !m.needsPointer() {
		return m, nil
	}
	if err := m.checkActionability(ctx); err != nil {
		return nil, err
	}
	// What scrolling and hovering brought about must not pass for the action's effect, unless it is the menu that was wanted.
	// Typing is proved by the field's value instead, and turning a page by the list.
	if typing := action.Verb.Types() && m.element.Is(page.Editable); !typing && !action.Paging && action.Verb != step.Hover && !m.element.Is(page.HasPopup) && len(m.before.Elements) < 5000 {
		m.before, err = w.FastSnapshot(ctx)
	}
	return m, err
}

// SetPending says whether the page may hold an unsaved change, and how to check the field that a click leaves.
func (m *PreparedAction) SetPending(unsaved bool, recheck func(*page.Snapshot) error) {
	m.unsaved, m.onLeave = unsaved, recheck
}

func (m *PreparedAction) needsPointer() bool {
	switch m.action.Verb {
	case step.Scroll, step.Download, step.Assert, step.Read, step.Press, step.Type:
		return false
	case step.Upload:
		return m.element.Type != "file"
	case step.Fill:
		return m.element.Role != "slider" // a click would set it
	}
	return true
}

// Send gives the input, waits until the page has settled, and returns what came of it.
// After a *journal.ActionabilityError no input has reached the page; after any other error some may have.
func (m *PreparedAction) Send(ctx context.Context) (journal.Observation, error) {
	w := m.window
	if m.typesSecret {
		defer m.holdKeys()()
	}
	if err := w.wantFile(ctx, m.action); err != nil {
		return journal.Observation{}, err
	}
	m.begin(ctx)
	err := m.input(ctx)
	w.update(func() { w.traffic.inputting = false })
	// The input may itself have opened a prompt, closed the tab or left the page.
	if err != nil && !errors.Is(err, errPrompt) && !errors.Is(err, errDetached) && !errors.Is(err, errStale) {
		m.end(ctx)
		var sent journal.Observation
		w.report(ctx, &sent)
		return sent, err
	}
	if locked(w, func() bool { return w.current != nil && w.current.leaving.IsZero() && w.traffic.writing() }) && len(m.before.Elements) < 5000 {
		m.interim, _ = w.Snapshot(ctx) // without it, a change that is taken back shows only by its error
	}
	if m.element != nil && m.element.IsSearch() {
		return m.conclude(ctx, afterSearch)
	}
	return m.conclude(ctx, betweenSteps)
}

// Wait gives an action that has shown no effect more time, and returns its outcome anew.
func (m *PreparedAction) Wait(ctx context.Context) (journal.Observation, error) {
	m.resume(ctx)
	// Other frames and the like give no sign that they are busy.
	m.window.Pause(ctx, 500*time.Millisecond)
	return m.conclude(ctx, forEvidence)
}

// Watch leaves the page alone for a round of its clocks, and returns it with what changed meanwhile marked as volatile.
func (m *PreparedAction) Watch(ctx context.Context) (*page.Snapshot, error) {
	a, err := m.tab.activity(ctx, m.target.world)
	if err == nil {
		m.window.Pause(ctx, max(latest(a.Repeating, 3*time.Second)+300*time.Millisecond, 1200*time.Millisecond))
	}
	return m.window.Snapshot(ctx)
}

// worlds are those that the action is watched in.
func (m *PreparedAction) worlds(ctx context.Context) []*world {
	top, err := m.tab.top(ctx)
	switch {
	case err != nil:
		return nil
	case m.target.world == nil || m.target.world == top:
		return []*world{top}
	}
	return []*world{top, m.target.world}
}

func (m *PreparedAction) tellAll(ctx context.Context, function string) {
	for _, w := range m.worlds(ctx) {
		_ = tell(ctx, w, function) // a document that is gone or behind a prompt has nothing to watch
	}
}

// postAll is tellAll without the wait, which only input needs: it would overtake a script.
func (m *PreparedAction) postAll(ctx context.Context, function string) {
	for _, w := range m.worlds(ctx) {
		post(ctx, w, function)
	}
}

func (m *PreparedAction) begin(ctx context.Context) {
	w, t := m.window, m.tab
	_ = t.interruptibly(ctx, func(ctx context.Context) error {
		var asked batch
		if m.target.world != nil {
			w.update(func() { t.acted = m.target })
			// A chooser that the system draws could not be answered.
			add(&asked, start(ctx, m.target.world.session, cdppage.SetInterceptFileChooserDialog, cdppage.SetInterceptFileChooserDialogParams{Enabled: true}))
		}
		w.update(func() { t.touched, w.blocker.edited = true, (w.blocker.edited || m.unsaved) && !w.blocker.lifted })
		if locked(w, func() bool { return w.blocker.on }) {
			w.holdMessages(ctx)
		}
		m.tellAll(ctx, "begin")
		w.askWorkers(ctx, "begin")
		return asked.wait()
	})
	w.update(func() {
		typed := ""
		if m.action.Verb.Types() {
			typed = m.action.Value
		}
		w.traffic.begin(typed, m.unsaved)
		w.alerts, w.thrown, w.downloads.done, w.interceptor.refusal = nil, "", nil, nil
		if m.action.Verb != step.Upload {
			t.chooser = nil
		}
	})
}

func (m *PreparedAction) resume(ctx context.Context) {
	m.postAll(ctx, "resume")
	m.window.update(func() { m.window.traffic.acting = true })
}

func (m *PreparedAction) end(ctx context.Context) {
	m.postAll(ctx, "end")
	m.window.update(func() { m.window.traffic.acting = false })
}

func (m *PreparedAction) conclude(ctx context.Context, ahead time.Duration) (journal.Observation, error) {
	w := m.window
	a, err := w.settle(ctx, m.target.world, ahead)
	w.closeEmptyTabs(ctx, m.tab)
	o := journal.Observation{
		Before: m.before, Interim: m.interim, Invalid: a.Invalid, Attached: m.attached, Copied: a.Copied, HasPendingTimers: len(a.Deferred) > 0,
		Changed: a.Changes > 0, Handled: a.Direct, Restyled: a.Restyled, Scrolled: a.Scrolled || m.scrolled, HasBackgroundActivity: len(a.Repeating) > 0,
	}
	w.report(ctx, &o)
	w.update(func() {
		o.Alerts, o.Thrown, o.Downloads, o.Chooser = w.alerts, w.thrown, w.downloads.done, m.tab.chooser != nil
		o.Failures, w.downloads.failures = append(o.Failures, w.downloads.failures...), nil
	})
	if o.Wrote {
		w.update(func() { w.traffic.unsaved = false })
	}
	if errors.Is(err, errNoTab) {
		o.After = &page.Snapshot{URL: m.before.URL}
		return o, nil
	}
	if err != nil {
		return o, err
	}
	o.Repainted = m.repainted(ctx)
	if o.After, err = w.Snapshot(ctx); err == nil {
		o.Attached = o.Attached || m.dropped && tookDrop(o)
		for _, toast := range a.Notices {
			if toast.Text != "" && o.After.Showing(toast.Text) == nil {
				o.Notices, o.Toasts = append(o.Notices, toast.Text), append(o.Toasts, toast)
			}
		}
	}
	// The timers of a change that has been saved are only toasts, unless it can still be undone.
	if err == nil && o.Wrote && !m.action.Verb.Types() && !slices.ContainsFunc(o.After.Elements, offersUndo) {
		m.postAll(ctx, "saved")
		w.askWorkers(ctx, "saved")
	}
	m.end(ctx)
	return o, err
}

func offersUndo(e *page.Element) bool {
	return e.Is(page.Control) && strings.EqualFold(e.Shown(), "undo")
}
