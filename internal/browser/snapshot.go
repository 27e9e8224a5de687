package browser

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/errand/errand/internal/core/page"
)

// Snapshot reads the current tab, over all its frames and shadow roots.
func (w *Window) Snapshot(ctx context.Context) (*page.Snapshot, error) { return w.read(ctx, false) }

// FullSnapshot is Snapshot with a closer and slower look, which also finds controls
// that have only a listener, and closed shadow roots on ordinary elements.
func (w *Window) FullSnapshot(ctx context.Context) (*page.Snapshot, error) { return w.read(ctx, true) }

// FastSnapshot is Snapshot, except that it returns the latest again if the page is as that has it. That mostly needs no reading.
func (w *Window) FastSnapshot(ctx context.Context) (*page.Snapshot, error) {
	t, err := w.tab(ctx)
	if err != nil {
		return nil, err
	}
	last := locked(w, func() *page.Snapshot { return t.last })
	if last != nil && t.isUnchanged(ctx, last) {
		return last, nil
	}
	now, err := w.Snapshot(ctx)
	if err != nil || last == nil || !now.Equal(last) {
		return now, err
	}
	w.update(func() {
		if top := t.worlds[t.mainFrame()]; t.last == now && top != nil && top.subtrees != nil {
			t.last, top.subtrees.elements, top.version.of = last, last.Elements, last
		}
		now = t.last
	})
	return now, nil
}

func (w *Window) read(ctx context.Context, closely bool) (*page.Snapshot, error) {
	for deadline := time.Now().Add(commandTimeout); ; {
		t, err := w.tab(ctx)
		if err != nil {
			return nil, err
		}
		// A very large page on a busy machine is slow, and not stuck.
		snapshot, err := t.read(allowing(ctx, 9*commandTimeout), closely)
		switch {
		case errors.Is(err, errStale) && time.Now().Before(deadline):
			w.awaitArrival(ctx)
			continue
		case errors.Is(err, errPrompt):
			snapshot = t.behindPrompt()
		case err != nil:
			return nil, err
		}
		w.update(func() {
			t.title, t.last = snapshot.Title, snapshot
			snapshot.Status, snapshot.Prompt, snapshot.Tabs = t.status, t.prompt, w.listTabs(t)
			snapshot.Auth, snapshot.Unanswered, snapshot.Copied, snapshot.FileFrom = t.pendingAuth(), t.unanswered, w.copied, t.fileFrom()
			snapshot.Downloading, snapshot.Fetching = time.Now().Before(w.downloads.busyUntil()), w.isFetching()
		})
		return snapshot, nil
	}
}

func (w *Window) listTabs(current *tab) (tabs []page.Tab) {
	for _, t := range w.tabs {
		tabs = append(tabs, page.Tab{Title: t.title, URL: t.url, Current: t == current})
	}
	return tabs
}

func (t *tab) fileFrom() int {
	if !t.isFile {
		return 0
	}
	return slices.Index(t.window.tabs, t.opener) + 1
}

// behindPrompt is the page as it was last seen, since it cannot be read now.
func (t *tab) behindPrompt() *page.Snapshot {
	return locked(t.window, func() *page.Snapshot {
		if t.last == nil || t.last.Document != string(t.document) {
			return &page.Snapshot{URL: t.url, Document: string(t.document)}
		}
		return new(*t.last)
	})
}
