package browser

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/target"

	"github.com/errand/errand/internal/browser/storagestate"
	"github.com/errand/errand/internal/core/page"
)

// Afresh loads an address out of sight, with every write held back, and returns the page that the server gives.
// A field whose value is in the site's local storage is emptied, since that may be a draft which the server never got.
func (w *Window) Afresh(ctx context.Context, address string) (fresh *page.Snapshot, err error) {
	err = w.outOfSight(ctx, address, func(hidden *Window, stored webStorage) error {
		if fresh, err = hidden.Snapshot(ctx); err != nil {
			return err
		}
		for _, field := range fresh.All(func(e *page.Element) bool { return e.Is(page.Editable) }) {
			if word := longestWord(field.Value); len(word) > 3 && slices.ContainsFunc(stored.Local, func(item storagestate.Item) bool { return strings.Contains(item[1], word) }) {
				field.Value = ""
			}
		}
		return nil
	})
	return fresh, err
}

// sendsAnyway reports whether the page sends a request like this one when nobody touches it.
// A page that keeps things in the browser could be sending the run's change again, so it is never said to.
func (w *Window) sendsAnyway(ctx context.Context, r request) (sends bool) {
	_ = w.outOfSight(ctx, w.Address(), func(hidden *Window, stored webStorage) error {
		sends = len(stored.Local) == 0 && !stored.Indexed &&
			hidden.await(ctx, forEvidence+time.Second, func() bool { return slices.Contains(hidden.heldShapes, r.shape) })
		return nil
	})
	w.update(func() { r.pattern.background = sends })
	return sends
}

// outOfSight opens an address in a hidden tab that has a Window of its own, so that the run's traffic and recording know nothing of it.
func (w *Window) outOfSight(ctx context.Context, address string, use func(hidden *Window, stored webStorage) error) error {
	s, id, err := w.openHidden(ctx)
	if id != "" {
		defer func() {
			_ = send(context.WithoutCancel(ctx), w.browser.root, target.CloseTarget, target.CloseTargetParams{TargetID: id})
		}()
	}
	if err != nil {
		return err
	}
	now := w.sized()
	hidden := w.browser.newWindow(WindowOptions{
		Width: now.Width, Height: now.Height, Emulation: w.options.Emulation, version: w.options.version, Redactor: w.options.Redactor,
	})
	defer hidden.markClosed()
	gates, closes := locked(w, func() RequestFilter { return w.interceptor.RequestFilter }), locked(w, func() bool { return w.closesConnections })
	hidden.update(func() {
		// It must leave no connection behind for the run's next write.
		hidden.closesConnections = closes
		hidden.blocker, hidden.interceptor = writeBlocker{on: true, always: true}, interceptor{RequestFilter: gates}
		hidden.current = newTab(hidden, s, id, nil)
		hidden.tabs = []*tab{hidden.current}
	})
	t, err := hidden.tab(ctx)
	if err != nil {
		return err
	}
	// A service worker could answer from its cache, and would send what the tab does not.
	err = errors.Join(
		send(ctx, s, network.SetBypassServiceWorker, network.SetBypassServiceWorkerParams{Bypass: true}),
		send(ctx, s, network.SetCacheDisabled, network.SetCacheDisabledParams{CacheDisabled: true}),
	)
	if err == nil {
		err = hidden.Visit(ctx, address)
	}
	if err != nil {
		return err
	}
	top, err := t.top(ctx)
	if err != nil {
		return err
	}
	stored, err := script[webStorage](ctx, top, "storage")
	if err != nil {
		return err
	}
	return use(hidden, stored)
}

func sameOrigin(a, b string) bool {
	return storagestate.OriginOf(a) != "" && storagestate.OriginOf(a) == storagestate.OriginOf(strings.TrimPrefix(b, "blob:"))
}
