package browser

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/target"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
)

// RequestFilter says what a window may ask of the network. Either function may be nil. They are called concurrently, and an error stops the request.
type RequestFilter struct {
	// Page is asked before a tab loads an address, at each redirect too. Request is asked of all else.
	Page    func(ctx context.Context, address string) error
	Request func(address string) error
}

// interceptor is a RequestFilter with what has come of it.
type interceptor struct {
	RequestFilter
	bounds func(address string) error
	// bounded stays set, as the next action is likely to have bounds too.
	bounded bool
	// refusal is that of the latest page since the action began.
	refusal error
	told    map[string]bool
	// mocks has the latest first. Mocked has the requests, by method and address, whose latest one they answered.
	mocks  []*mock
	mocked map[string]bool
}

// pausing is which requests the browser shows us before it sends them.
type pausing int

const (
	noRequests pausing = iota
	documents
	allRequests
	requestsAndAuth
)

func (w *Window) pausing() pausing {
	switch {
	case w.auth.credentials != nil:
		return requestsAndAuth
	case w.blocker.on || w.interceptor.Request != nil || len(w.interceptor.mocks) > 0:
		return allRequests
	case w.interceptor.Page != nil || w.interceptor.bounded || w.downloads.wanted:
		return documents
	}
	return noRequests
}

// SetFilter puts a RequestFilter before every tab and frame, in place of any earlier one and of all mocks.
func (w *Window) SetFilter(ctx context.Context, open func(context.Context, string) error, request func(string) error) error {
	return w.repause(ctx, func() { w.interceptor = interceptor{RequestFilter: RequestFilter{open, request}} })
}

// Bound limits, until it is next called, the pages that tabs may go to. Nil lifts the limit.
func (w *Window) Bound(ctx context.Context, bounds func(address string) error) error {
	return w.repause(ctx, func() { w.interceptor.bounds, w.interceptor.bounded = bounds, w.interceptor.bounded || bounds != nil })
}

// repause makes a change, and tells the browser if other requests must now be paused.
func (w *Window) repause(ctx context.Context, change func()) error {
	var sessions, workers []*session
	var now pausing
	w.update(func() {
		was := w.pausing()
		change()
		if now = w.pausing(); now == was {
			return
		}
		workers = w.workerSessions(false)
		for _, t := range w.tabs {
			sessions = slices.AppendSeq(append(sessions, t.session), maps.Values(t.remote))
		}
	})
	// A dedicated worker refuses, since its requests pause at its page.
	_ = pause(allowing(ctx, workerTimeout), workers, now)
	return pause(ctx, sessions, now)
}

func pause(ctx context.Context, sessions []*session, now pausing) error {
	var b batch
	for _, s := range sessions {
		if intercept(ctx, &b, s, now); now == noRequests {
			add(&b, start(ctx, s, fetch.Disable, cdp.Empty{}))
		}
	}
	return b.wait()
}

func intercept(ctx context.Context, b *batch, s *session, which pausing) {
	switch which {
	case documents:
		add(b, start(ctx, s, fetch.Enable, fetch.EnableParams{Patterns: []*fetch.RequestPattern{{ResourceType: "Document"}}}))
	case allRequests:
		add(b, start(ctx, s, fetch.Enable, fetch.EnableParams{}))
	case requestsAndAuth:
		add(b, start(ctx, s, fetch.Enable, fetch.EnableParams{HandleAuthRequests: new(true)}))
	}
}

func (t *tab) followPaused(s *session) {
	t.followAuth(s)
	watch(t, s, fetch.RequestPaused, func(e fetch.EventRequestPaused) {
		if e.ResponseStatusCode != 0 || e.ResponseErrorReason != "" {
			go t.saveInsteadOfShowing(s, e, t.url)
			return
		}
		wantsFile := t.window.downloads.wanted && e.ResourceType == "Document"
		held, g := t.holds(e), t.window.interceptor
		var answer *step.HTTP
		if !held {
			answer = t.window.mockFor(e)
		} else {
			t.window.traffic.transmissionOf(e.NetworkID).blocked = journal.HeldBack
			t.window.heldShapes = append(t.window.heldShapes[max(len(t.window.heldShapes)-100, 0):], shapeOfRequest(e.Request))
		}
		// A request that has been given up meanwhile needs no answer.
		go func() {
			ctx, isPage := context.Background(), e.ResourceType == "Document" && e.FrameID == t.mainFrame()
			refusal := g.check(ctx, e.Request.URL, isPage)
			if answer != nil && (refusal == nil || !isPage) {
				fulfil(ctx, s, e, *answer)
				return
			}
			if refusal == nil && !held {
				_ = send(ctx, s, fetch.ContinueRequest, fetch.ContinueRequestParams{RequestID: e.RequestID, InterceptResponse: &wantsFile})
				return
			}
			if refusal != nil {
				t.refuse(e, refusal, isPage)
			}
			// Unlike any other reason, this one leaves the tab on the page that it shows.
			_ = send(ctx, s, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: "Aborted"})
			if isPage && locked(t.window, func() bool { return t.opener != nil && t.url == "about:blank" }) {
				_ = send(ctx, t.window.browser.root, target.CloseTarget, target.CloseTargetParams{TargetID: t.id})
			}
		}()
	})
}

func (g interceptor) check(ctx context.Context, address string, isPage bool) (refusal error) {
	switch {
	case !strings.HasPrefix(address, "http"):
		return nil // data: and blob: reach no host, and the browser keeps a web page from the rest
	case !isPage && g.Request != nil:
		return g.Request(address)
	case isPage && g.Page != nil:
		refusal = g.Page(ctx, address)
	}
	if isPage && refusal == nil && g.bounds != nil {
		return g.bounds(address)
	}
	return refusal
}

func (t *tab) refuse(e fetch.EventRequestPaused, refusal error, isPage bool) {
	w := t.window
	w.update(func() {
		if isPage {
			w.interceptor.refusal, t.asked = refusal, time.Time{}
		}
		w.traffic.transmissionOf(e.NetworkID).blocked = refusal.Error()
		w.tellOnce(refusal.Error())
	})
}

func (w *Window) tellOnce(refusal string) {
	const most = 20
	if !w.interceptor.told[refusal] && len(w.interceptor.told) < most {
		if w.interceptor.told == nil {
			w.interceptor.told = map[string]bool{}
		}
		w.interceptor.told[refusal] = true
		w.note(journal.Noted, "stopped a request: "+refusal)
	}
}

// refusalOr returns why the filter has stopped a page since the action began, or else the error.
func (w *Window) refusalOr(err error) error {
	return cmp.Or(locked(w, func() error { return w.interceptor.refusal }), err)
}
