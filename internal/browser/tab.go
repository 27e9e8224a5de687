package browser

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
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
	// auth is the latest demand for a name and password, and unanswered are the permissions that the document has asked for in vain.
	auth       *authRequest
	unanswered []page.Permission
	// redirected is where a redirect last sent the tab.
	redirected string
	// isFile says that its latest navigation led to a PDF, or to a download with no page before it.
	isFile bool
	// refreshes says that the document came with a Refresh header, and so will go elsewhere by itself.
	refreshes bool
	// asked is when the page asked to go elsewhere, and leaving when the browser set out; both end on arrival.
	asked, leaving time.Time
	arrived        time.Time
	loading        bool
	// touched says that its document has had input.
	touched bool
	// posted says that the latest navigation is a POST, and byPost that the document is the answer to one.
	posted, byPost bool

	// remote holds the sessions of the frames that live in other processes.
	remote  map[cdp.FrameID]*session
	worlds  map[cdp.FrameID]*world
	realms  map[realm]bool
	numbers numbers
	last    *page.Snapshot
	// acted is the target of the latest action that had one.
	acted handle

	// secretTarget is the only document that keys may go to, while a secret is typed.
	secretTarget *world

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
	errCrashed = journal.CrashError("the tab has crashed, perhaps for want of memory")
)

func newTab(w *Window, s *session, id target.ID, opener *tab) *tab {
	t := &tab{
		window: w, id: id, session: s, opener: opener, ready: make(chan struct{}), url: "about:blank",
		remote: map[cdp.FrameID]*session{}, worlds: map[cdp.FrameID]*world{}, realms: map[realm]bool{}, seeds: map[string]cdppage.ScriptIdentifier{},
	}
	t.prompted, t.interrupt = context.WithCancel(context.Background())
	if opener != nil {
		t.asked = time.Now()
	}
	t.follow(s)
	t.followNavigation()
	t.followPrompts()
	t.followPersonsNavigation()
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
	ctx, options := context.Background(), t.window.sized()
	var b batch
	add(&b, start(ctx, s, cdppage.Enable, cdppage.EnableParams{EnableFileChooserOpenedEvent: &options.Demonstration}))
	add(&b, start(ctx, s, runtime.Enable, cdp.Empty{}))
	add(&b, start(ctx, s, log.Enable, cdp.Empty{}))
	t.window.enableNetwork(ctx, &b, s)
	add(&b, start(ctx, s, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: probeScript}))
	t.prepareRecorder(ctx, s)
	t.prepareDemonstration(ctx, &b, s)
	t.prepareHold(ctx, &b, s)
	// A page's worklets are held still whether or not we ask for them, so we must, to let them run.
	add(&b, start(ctx, s, target.SetAutoAttach, autoAttach("iframe", "worker", "service_worker", "worklet")))
	intercept(ctx, &b, s, locked(t.window, t.window.pausing))
	if top {
		add(&b, start(ctx, s, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}))
		add(&b, start(ctx, s, performance.Enable, performance.EnableParams{}))
		t.seedStorage(ctx, &b, locked(t.window, t.window.unseeded))
	}
	if shownPopup := t.window.browser.headed && t.opener != nil && !options.Emulation.Mobile; top && options.Width > 0 && !shownPopup {
		options.emulateScreen(ctx, &b, s)
	}
	options.emulate(ctx, &b, s)
	add(&b, start(ctx, s, runtime.RunIfWaitingForDebugger, cdp.Empty{}))
	return b.wait()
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
