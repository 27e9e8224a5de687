package browser

import (
	"context"
	"errors"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
)

// Screenshot returns a PNG of the viewport or of the whole page.
func (w *Window) Screenshot(ctx context.Context, wholePage bool) ([]byte, error) {
	t, err := w.tab(ctx)
	if err != nil {
		return nil, err
	}
	// The browser would never answer.
	if locked(w, func() bool { return t.isFile && t.url == "about:blank" }) {
		return nil, errors.New("the tab was opened for a download, and has nothing to show")
	}
	t.fitToScreen(ctx)
	params := cdppage.CaptureScreenshotParams{OptimizeForSpeed: new(true)}
	if wholePage {
		layout, err := ask(ctx, t, t.session, cdppage.GetLayoutMetrics, cdp.Empty{})
		if err != nil {
			return nil, err
		}
		// The browser cannot draw a taller picture.
		const tallest = 16000
		params.CaptureBeyondViewport = new(true)
		params.Clip = &cdppage.Viewport{
			Width: float64(layout.CSSLayoutViewport.ClientWidth), Height: min(layout.CSSContentSize.Height, tallest), Scale: 1,
		}
	}
	shot, err := ask(ctx, t, t.session, cdppage.CaptureScreenshot, params)
	if err != nil {
		return nil, err
	}
	return t.cover(ctx, shot.Data, wholePage)
}
