package browser

import (
	"context"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
)

// HandOverToUser leaves the window to a person until takeBack is called. Meanwhile nothing is recorded, and a rehearsal holds nothing back.
func (w *Window) HandOverToUser(ctx context.Context) (takeBack func()) {
	var paused *recorder
	w.update(func() { paused, w.recorder, w.blocker.lifted = w.recorder, nil, true })
	if locked(w, func() bool { return w.blocker.on }) {
		w.holdMessages(ctx)
	}
	// Whatever fails here shows when the page is next read.
	_ = w.Bound(ctx, nil)
	if t, err := w.tab(ctx); err == nil {
		_ = send(ctx, t.session, cdppage.BringToFront, cdp.Empty{})
	}
	return func() {
		w.update(func() { w.recorder, w.blocker.lifted, w.notes = paused, false, nil })
		for _, t := range locked(w, func() []*tab { return slices.Clone(w.tabs) }) {
			if paused != nil {
				_, _ = ask(ctx, t, t.session, runtime.Evaluate, runtime.EvaluateParams{Expression: `dispatchEvent(new Event("errand:record"))`})
			}
		}
	}
}
