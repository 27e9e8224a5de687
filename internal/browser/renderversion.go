package browser

import (
	"context"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"

	"github.com/errand/errand/internal/core/page"
)

// A page need not be read again if nothing has happened to it. The script knows of changes to its tree, fields, focus and
// scrolling. A rule added to a style sheet, a hover or a picture that loads shows only in the browser's own counts.

// renderVersion ties a snapshot to how often its document had been styled and laid out by then.
type renderVersion struct {
	of      *page.Snapshot
	redraws float64
}

// countRedraws starts to ask for that count, which is 0 if the browser does not give it.
func (t *tab) countRedraws(ctx context.Context) func() float64 {
	asked := start(ctx, t.session, performance.GetMetrics, cdp.Empty{})
	return func() (count float64) {
		counts, _ := asked()
		for _, metric := range counts.Metrics {
			if metric.Name == "RecalcStyleCount" || metric.Name == "LayoutCount" {
				count += metric.Value
			}
		}
		return count
	}
}

// isUnchanged reports whether reading the tab would give this snapshot again.
func (t *tab) isUnchanged(ctx context.Context, last *page.Snapshot) bool {
	w := t.window
	top := locked(w, func() *world { return t.worlds[t.mainFrame()] })
	if top == nil || top.version.of != last || top.version.redraws == 0 {
		return false
	}
	if same, err := script[bool](ctx, top, "isUnchanged"); err != nil || !same {
		return false
	}
	// The browser answers this out of turn, so it is asked only now.
	return t.countRedraws(ctx)() == top.version.redraws && locked(w, func() bool {
		return last.Status == t.status && last.Prompt == t.prompt && slices.Equal(last.Tabs, w.listTabs(t)) &&
			last.Auth == t.pendingAuth() && slices.Equal(last.Unanswered, t.unanswered) && last.Copied == w.copied
	})
}
