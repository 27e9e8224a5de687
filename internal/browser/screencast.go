package browser

import (
	"context"
	"time"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
)

const (
	framePause   = 100 * time.Millisecond
	frameQuality = 60
	widestFrame  = 1280
)

// Screencast sends a JPEG of the tab in front whenever it changes, up to ten a second, until the context ends or the window closes.
func (w *Window) Screencast(ctx context.Context, send func(jpeg []byte)) {
	for ctx.Err() == nil && !w.IsClosed() {
		t, err := w.tab(ctx)
		if err != nil {
			return
		}
		t.screencast(ctx, send)
	}
}

// screencast returns when another tab has come to the front, or if it could not begin.
func (t *tab) screencast(ctx context.Context, show func([]byte)) {
	w, frames := t.window, make(chan cdppage.EventScreencastFrame, 8)
	on(t.session, cdppage.ScreencastFrame, func(e cdppage.EventScreencastFrame) {
		select {
		case frames <- e:
		default: // the screencast has stopped: the browser sends only a few that are not acknowledged
		}
	})
	err := send(ctx, t.session, cdppage.StartScreencast, cdppage.StartScreencastParams{
		Format: cdppage.StartScreencastFormatJpeg, Quality: new(int64(frameQuality)), MaxWidth: widestFrame, MaxFramesInFlight: 1, SendLastFrame: new(true),
	})
	defer func() {
		stopping, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		_ = send(stopping, t.session, cdppage.StopScreencast, cdp.Empty{})
	}()
	// The browser refuses while one document is giving way to the next.
	if err != nil {
		w.Pause(ctx, framePause)
		return
	}
	for {
		w.mu.Lock()
		inFront, changed := w.current == t, w.changed
		w.mu.Unlock()
		if !inFront {
			return
		}
		select {
		case frame := <-frames:
			show(frame.Data)
			w.Pause(ctx, framePause)
			_ = send(ctx, t.session, cdppage.ScreencastFrameAck, cdppage.ScreencastFrameAckParams{SessionID: frame.SessionID})
		case <-changed:
		case <-w.closed:
			return
		case <-ctx.Done():
			return
		}
	}
}
