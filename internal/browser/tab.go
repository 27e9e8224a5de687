package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/errand/errand/internal/page"
	"github.com/errand/errand/internal/run"
)

// tab is one page, with its frames. The window's lock guards its fields.
type tab struct {
	window  *Window
	id      target.ID
	session *session
	opener  *tab
	ready   chan struct{}
	broken  error

	url, title string
	document   cdp.LoaderID
	status     int
	// asked is when the page asked to go elsewhere, and leaving when the browser set out; both end on arrival.
	asked, leaving time.Time
	arrived        time.Time
	loading        bool

	// remote holds the sessions of the frames that live in other processes.
	remote  map[cdp.FrameID]*session
	worlds  map[cdp.FrameID]*world
	numbers numbers
	last    *page.Snapshot
	// acted is the target of the latest action that had one.
	acted handle

	// confidant is the only document that keys may go to, while a secret is typed.
	confidant *world

	prompt     *page.Prompt
	promptedBy string
	// prompted ends when a prompt opens, which stops the page from answering.
	prompted  context.Context
	interrupt context.CancelFunc
	chooser   *chooser
	drag      *input.DragData
	seeds     map[string]cdppage.ScriptIdentifier
}

var (
	errPrompt  = errors.New("a dialog of the browser's own is waiting for an answer")
	errCrashed = errors.New("the tab has crashed, perhaps for want of memory; run the task again")
)

func newTab(w *Window, s *session, id target.ID, opener *tab) *tab {
	t := &tab{
		window: w, id: id, session: s, opener: opener, ready: make(chan struct{}), url: "about:blank",
		remote: map[cdp.FrameID]*session{}, worlds: map[cdp.FrameID]*world{}, seeds: map[string]cdppage.ScriptIdentifier{},
	}
	t.prompted, t.interrupt = context.WithCancel(context.Background())
	if opener != nil {
		t.asked = time.Now()
	}
	t.follow(s)
	t.followNavigation()
	t.followPrompts()
	go func() {
		defer close(t.ready)
		if err := t.prepare(s, true); err != nil && !errors.Is(err, errDetached) && opener == nil {
			w.update(func() { t.broken = err })
		}
	}()
	return t
}

func (t *tab) mainFrame() cdp.FrameID { return cdp.FrameID(t.id) }

// prepare puts our scripts in place in a new tab or frame, and lets it run.
func (t *tab) prepare(s *session, top bool) error {
	ctx, options := context.Background(), t.window.options
	var b batch
	add(&b, start(ctx, s, cdppage.Enable, cdppage.EnableParams{}))
	add(&b, start(ctx, s, runtime.Enable, cdp.Empty{}))
	add(&b, start(ctx, s, log.Enable, cdp.Empty{}))
	add(&b, start(ctx, s, network.Enable, network.EnableParams{MaxPostDataSize: new(int64(64 << 10))}))
	add(&b, start(ctx, s, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: probeScript}))
	t.prepareRecorder(ctx, s)
	// A page's workers are held still whether or not we ask for them, so we must, to let them run.
	add(&b, start(ctx, s, target.SetAutoAttach, autoAttach("iframe", "worker", "worklet")))
	intercept(ctx, &b, s, locked(t.window, t.window.pausing))
	if top {
		add(&b, start(ctx, s, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}))
		add(&b, start(ctx, s, performance.Enable, performance.EnableParams{}))
		t.seedStorage(ctx, &b)
	}
	if shownPopup := t.window.browser.headed && t.opener != nil; top && options.Width > 0 && !shownPopup {
		add(&b, start(ctx, s, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{
			Width: int64(options.Width), Height: int64(options.Height),
		}))
	}
	add(&b, start(ctx, s, runtime.RunIfWaitingForDebugger, cdp.Empty{}))
	return b.wait()
}

// watch is on, with the listener run under the window's lock.
func watch[E any](t *tab, s *session, event cdp.Event[E], listener func(E)) {
	on(s, event, func(e E) { t.window.update(func() { listener(e) }) })
}

// follow listens to what the tab's own session and those of its frames have in common.
func (t *tab) follow(s *session) {
	w := t.window
	t.followTraffic(s)
	t.followPaused(s)
	t.followRecorder(s)
	watch(t, s, target.AttachedToTarget, func(e target.EventAttachedToTarget) {
		frame := s.conn.session(e.SessionID)
		if e.TargetInfo.Type != "iframe" {
			go letGo(s, frame)
			return
		}
		t.remote[cdp.FrameID(e.TargetInfo.TargetID)] = frame
		delete(t.worlds, cdp.FrameID(e.TargetInfo.TargetID))
		t.follow(frame)
		go func() { _ = t.prepare(frame, false) }() // a frame may be gone before it is ready
	})
	watch(t, s, target.DetachedFromTarget, func(e target.EventDetachedFromTarget) {
		for id, frame := range t.remote {
			if frame.id == e.SessionID {
				delete(t.remote, id)
				delete(t.worlds, id)
			}
		}
		s.conn.detach(e.SessionID)
	})
	watch(t, s, cdppage.FrameDetached, func(e cdppage.EventFrameDetached) {
		delete(t.worlds, e.FrameID)
		if e.Reason != "swap" {
			w.traffic.drop(func(r *request) bool { return r.frame == e.FrameID })
		}
	})
	watch(t, s, cdppage.FrameNavigated, func(e cdppage.EventFrameNavigated) { t.arrive(e.Frame) })
	watch(t, s, cdppage.WindowOpen, func(cdppage.EventWindowOpen) { w.opening = time.Now() })
	watch(t, s, cdppage.FileChooserOpened, func(e cdppage.EventFileChooserOpened) {
		t.chooser = &chooser{session: s, input: e.BackendNodeID}
	})
	watch(t, s, runtime.ExceptionThrown, func(e runtime.EventExceptionThrown) {
		w.note(run.Logged, describe(e.ExceptionDetails))
		if w.traffic.inputting {
			w.thrown, _, _ = strings.Cut(describe(e.ExceptionDetails), "\n")
		}
	})
	watch(t, s, runtime.ConsoleAPICalled, func(e runtime.EventConsoleAPICalled) {
		if e.Type == "error" {
			w.note(run.Logged, consoleText(e.Args))
		}
	})
}

func (t *tab) followNavigation() {
	main := func(frame cdp.FrameID, change func()) {
		if frame == t.mainFrame() {
			change()
		}
	}
	watch(t, t.session, cdppage.FrameRequestedNavigation, func(e cdppage.EventFrameRequestedNavigation) {
		if e.Disposition == "currentTab" {
			main(e.FrameID, func() { t.asked = time.Now() })
		} else if e.Disposition != "download" {
			t.window.opening = time.Now()
		}
	})
	watch(t, t.session, cdppage.FrameStartedLoading, func(e cdppage.EventFrameStartedLoading) {
		main(e.FrameID, func() { t.loading = true })
	})
	watch(t, t.session, cdppage.FrameStoppedLoading, func(e cdppage.EventFrameStoppedLoading) {
		main(e.FrameID, func() { t.loading, t.leaving = false, time.Time{} })
	})
	watch(t, t.session, cdppage.NavigatedWithinDocument, func(e cdppage.EventNavigatedWithinDocument) {
		main(e.FrameID, func() { t.url, t.asked = e.URL, time.Time{} })
	})
	watch(t, t.session, input.DragIntercepted, func(e input.EventDragIntercepted) { t.drag = e.Data })
	watch(t, t.session, inspector.TargetCrashed, func(inspector.EventTargetCrashed) {
		t.broken = errCrashed
		t.interrupt()
	})
}

// arrive forgets what belonged to the frame's previous document.
func (t *tab) arrive(frame *cdp.Frame) {
	delete(t.worlds, frame.ID)
	main := frame.ID == t.mainFrame()
	t.window.traffic.drop(func(r *request) bool {
		return r.tab == t && r.loader != frame.LoaderID && (main || r.frame == frame.ID)
	})
	if !main {
		return
	}
	t.url, t.document = cmp.Or(frame.UnreachableURL, frame.URL+frame.URLFragment), frame.LoaderID
	t.asked, t.leaving, t.arrived, t.chooser = time.Time{}, time.Time{}, time.Now(), nil
	clear(t.worlds)
	t.window.traffic.newDocument()
	t.window.enter(frame.SecurityOrigin)
}

// followPrompts passes alerts, which offer no choice, and leaves questions for a step to answer.
func (t *tab) followPrompts() {
	w := t.window
	watch(t, t.session, cdppage.JavascriptDialogOpening, func(e cdppage.EventJavascriptDialogOpening) {
		w.note(run.Prompted, strings.TrimSuffix(fmt.Sprintf("%s: %s", e.Type, e.Message), ": "))
		if e.Type == "confirm" || e.Type == "prompt" {
			t.prompt = &page.Prompt{Kind: string(e.Type), Message: e.Message, Default: e.DefaultPrompt}
			t.promptedBy = e.URL
			t.interrupt()
			return
		}
		if e.Type == "beforeunload" {
			e.Message = run.LeavePrompt
		}
		w.alerts = append(w.alerts, e.Message)
		go func() {
			_ = send(context.Background(), t.session, cdppage.HandleJavaScriptDialog, cdppage.HandleJavaScriptDialogParams{Accept: true})
		}()
	})
	watch(t, t.session, cdppage.JavascriptDialogClosed, func(cdppage.EventJavascriptDialogClosed) {
		if t.prompt != nil {
			t.prompt = nil
			t.prompted, t.interrupt = context.WithCancel(context.Background())
		}
	})
}

// ask is call for a command that the page must answer, which it cannot behind a prompt or after a crash.
func ask[P, R any](ctx context.Context, t *tab, s *session, command cdp.Command[P, R], params P) (result R, err error) {
	err = t.interruptibly(ctx, func(ctx context.Context) (err error) {
		result, err = call(ctx, s, command, params)
		return err
	})
	return result, err
}

// interruptibly gives commands a context that ends when the page can no longer answer.
func (t *tab) interruptibly(ctx context.Context, commands func(context.Context) error) error {
	prompted := locked(t.window, func() context.Context { return t.prompted })
	why := func() error { return locked(t.window, func() error { return cmp.Or(t.broken, errPrompt) }) }
	if prompted.Err() != nil {
		return why()
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(prompted, func() { cancel(why()) })()
	return commands(ctx)
}

func describe(e *runtime.ExceptionDetails) string {
	if e.Exception == nil {
		return e.Text
	}
	return consoleText([]*runtime.RemoteObject{e.Exception})
}

func consoleText(values []*runtime.RemoteObject) string {
	parts := make([]string, len(values))
	for i, value := range values {
		if decode(value.Value, &parts[i]) != nil {
			parts[i] = cmp.Or(value.Description, string(value.Value))
		}
	}
	return page.Shorten(strings.Join(parts, " "), 500)
}
