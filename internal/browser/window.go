package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"sync"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/target"

	"github.com/errand/errand/internal/browser/proxy"
	"github.com/errand/errand/internal/browser/storagestate"
	"github.com/errand/errand/internal/core/emulation"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
)

// WindowOptions say how a window starts.
type WindowOptions struct {
	// Width and Height are the viewport's, in CSS pixels. Left at 0, an attached browser keeps its own.
	Width, Height int
	// Emulation has the last word on the viewport too, if it has one.
	Emulation emulation.Environment
	// SignIn is what the window starts with.
	SignIn storagestate.State
	// SlowMo is a pause before each action, for a person who is watching.
	SlowMo time.Duration
	// Recorder is the source of rrweb's recorder, for a window that will be recorded.
	Recorder string
	// Only, if it is set, has the only hosts that can be connected to, as the rules of a proxy write them.
	Only []string
	// Redactor knows the secrets to cover on screenshots.
	Redactor *journal.Redactor
	// Numbered, if it is set, counts the numbers that elements have had, so that no two documents share one.
	Numbered *int
	// Logged says that [Window.Log] is to have the whole console, and every request.
	Logged bool
	// Demonstration says that a person will work in the window, and that [Window.Demonstration] is to follow them.
	Demonstration bool

	// version is the browser's major version, for the user agent of a device.
	version string
}

// Window is one run's share of a browser. One goroutine at a time may act in it.
type Window struct {
	browser *Browser
	options WindowOptions
	// context holds the window's cookies. It is empty when they are the user's own.
	context cdp.BrowserContextID
	zone    *time.Location
	// relay is nil unless the window's route needs one.
	relay   *proxy.Relay
	closed  chan struct{}
	closing sync.Once
	// reading keeps an older reading of the sign-in from ending after a newer one.
	reading sync.Mutex

	// mu guards what follows, and the tabs. Events change it under update.
	mu      sync.Mutex
	changed chan struct{}
	first   target.ID
	tabs    []*tab
	current *tab
	workers map[target.ID]*worker
	// frames are all that its tabs have had, as a download may outlive the one that asked for it.
	frames map[cdp.FrameID]bool
	// opening is when a page last asked for a tab that has not yet come.
	opening           time.Time
	traffic           traffic
	exchanges         map[network.RequestID]*exchange
	closesConnections bool
	blocker           writeBlocker
	// heldShapes are those of the latest requests that were held back.
	heldShapes  []string
	interceptor interceptor
	downloads   downloads
	signIn      signIn
	hiddenTab   chan *session
	recorder    *recorder
	person      *person
	assets      assets
	notes       []journal.Event
	log         logger
	resized     image.Point
	selectors   []page.Selector
	auth        authenticator
	// permissions are those that steps have settled, and copied is what a page last copied.
	permissions []sitePermission
	copied      *string
	// alerts and thrown are those since the action began.
	alerts []string
	thrown string
}

var errNoTab = errors.New("no tab is open any more; leave one open for the steps that follow")

// Open opens a window with cookies and storage of its own or, in an attached browser, a tab with the user's.
func (b *Browser) Open(ctx context.Context, options WindowOptions) (*Window, error) {
	w := b.newWindow(options)
	b.opened.Add(1)
	if err := w.open(ctx); err != nil {
		_ = w.Close()
		return nil, fmt.Errorf("opening a window: %w", err)
	}
	if b.headed && w.context != "" {
		go w.keepSignIn()
	}
	return w, nil
}

func (b *Browser) newWindow(options WindowOptions) *Window {
	options.Width, options.Height = cmp.Or(options.Emulation.Width, options.Width), cmp.Or(options.Emulation.Height, options.Height)
	return &Window{
		browser: b, options: options, zone: options.Emulation.Zone(), closed: make(chan struct{}), changed: make(chan struct{}),
		log:     logger{legs: map[network.RequestID]*leg{}},
		traffic: newTraffic(), exchanges: map[network.RequestID]*exchange{}, workers: map[target.ID]*worker{}, frames: map[cdp.FrameID]bool{},
	}
}

func (w *Window) open(ctx context.Context) error {
	b := w.browser
	if b.process != nil {
		w.options.Width, w.options.Height = cmp.Or(w.options.Width, 1280), cmp.Or(w.options.Height, 800)
		var own target.CreateBrowserContextParams
		if err := w.setRoute(&own); err != nil {
			return err
		}
		created, err := call(ctx, b.root, target.CreateBrowserContext, own)
		if err != nil {
			return err
		}
		w.context = created.BrowserContextID
		// The headless shell denies pages what any browser lets them do on a click. An older one goes on denying it.
		_ = send(ctx, b.root, cdpbrowser.SetPermission, cdpbrowser.SetPermissionParams{
			BrowserContextID: w.context, Permission: &cdpbrowser.PermissionDescriptor{Name: "clipboard-write"}, Setting: "granted",
		})
		cookies := w.restoreSignIn(ctx)
		defer func() { _ = cookies.wait() }()
	}
	b.mu.Lock()
	b.windows = append(b.windows, w)
	b.mu.Unlock()
	if err := w.prepareEmulation(ctx); err != nil {
		return err
	}
	if err := w.restoreDatabases(ctx, w.options.SignIn); err != nil {
		return err
	}

	blank := target.CreateTargetParams{URL: "about:blank", BrowserContextID: w.context}
	if b.headed && b.process != nil {
		const toolbar = 140
		blank.NewWindow, blank.Width, blank.Height = new(true), int64(w.options.Width), int64(w.options.Height+toolbar)
	}
	created, err := call(ctx, b.root, target.CreateTarget, blank)
	if err != nil {
		return err
	}
	if w.context == "" {
		// Until now nothing told our tab from the user's, so it was let go like theirs.
		w.update(func() { w.first = created.TargetID })
		if err := send(ctx, b.root, target.AttachToTarget, target.AttachToTargetParams{TargetID: created.TargetID, Flatten: new(true)}); err != nil {
			return err
		}
	}
	if !w.await(ctx, commandTimeout, func() bool { return w.current != nil }) {
		return cmp.Or(context.Cause(ctx), errSilent)
	}
	_, err = w.tab(ctx)
	return err
}

// claim takes a new tab if it belongs to this window, and follows it.
func (w *Window) claim(s *session, info *target.Info) (ours bool) {
	w.update(func() {
		if ours = w.claimHiddenTab(s, info); ours {
			return
		}
		opener := w.find(func(t *tab) bool { return t.id == info.OpenerID })
		known := w.find(func(t *tab) bool { return t.id == info.TargetID }) != nil
		ours = !known && (info.BrowserContextID == w.context || info.TargetID == w.first || opener != nil)
		if ours {
			w.current = newTab(w, s, info.TargetID, opener)
			w.frames[w.current.mainFrame()] = true
			w.tabs, w.opening = append(w.tabs, w.current), time.Time{}
		}
	})
	return ours
}

// lose forgets a tab that has closed, and goes back to the one that opened it.
func (w *Window) lose(id target.SessionID) {
	w.update(func() {
		w.loseWorker(id)
		lost := w.find(func(t *tab) bool { return t.session.id == id })
		if lost == nil {
			return
		}
		w.tabs = slices.DeleteFunc(w.tabs, func(t *tab) bool { return t == lost })
		w.traffic.drop(func(r *request) bool { return r.tab == lost })
		w.renewEmulation()
		switch {
		case len(w.tabs) == 0:
			w.current = nil
			w.markClosed()
		case w.current == lost && slices.Contains(w.tabs, lost.opener):
			w.current = lost.opener
		case w.current == lost:
			w.current = w.tabs[len(w.tabs)-1]
		}
	})
}

func (w *Window) find(test func(*tab) bool) *tab {
	if at := slices.IndexFunc(w.tabs, test); at >= 0 {
		return w.tabs[at]
	}
	return nil
}

// tab returns the current tab, once it is ready for use.
func (w *Window) tab(ctx context.Context) (*tab, error) {
	for {
		t := locked(w, func() *tab { return w.current })
		if t == nil {
			return nil, errNoTab
		}
		select {
		case <-t.ready:
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
		if t == locked(w, func() *tab { return w.current }) {
			return t, locked(w, func() error { return t.broken })
		}
	}
}

// Notes returns the dialogs, downloads, console errors and notable requests since it was last called.
func (w *Window) Notes() []journal.Event {
	w.mu.Lock()
	defer w.mu.Unlock()
	notes := w.notes
	w.notes = nil
	return notes
}

func (w *Window) note(kind journal.Kind, text string) {
	// A page that logs in a loop must not fill the journal.
	const most = 50
	logged := 0
	for _, note := range w.notes {
		if note.Kind == journal.Logged {
			logged++
		}
	}
	if kind != journal.Logged || logged < most {
		w.notes = append(w.notes, journal.Event{Kind: kind, Text: text})
	}
}

// Closed is closed when the window's last tab is.
func (w *Window) Closed() <-chan struct{} { return w.closed }

// IsClosed reports whether that has happened.
func (w *Window) IsClosed() bool { return isClosed(w.closed) }

func (w *Window) markClosed() { w.closing.Do(func() { close(w.closed) }) }

// Close closes the tabs that belong to the window, and no others.
func (w *Window) Close() error {
	ctx, b := context.Background(), w.browser
	var closing batch
	if w.context != "" {
		add(&closing, start(ctx, b.root, target.DisposeBrowserContext, target.DisposeBrowserContextParams{BrowserContextID: w.context}))
	} else {
		w.giveBackDownloads(ctx)
		for _, t := range locked(w, func() []*tab { return slices.Clone(w.tabs) }) {
			add(&closing, start(ctx, b.root, target.CloseTarget, target.CloseTargetParams{TargetID: t.id}))
		}
	}
	err := closing.wait()
	w.markClosed()
	b.mu.Lock()
	defer b.mu.Unlock()
	wasOpen := slices.Contains(b.windows, w)
	b.windows = slices.DeleteFunc(b.windows, func(other *Window) bool { return other == w })
	if !wasOpen || errors.Is(err, errBrowserGone) {
		return nil
	}
	return err
}
