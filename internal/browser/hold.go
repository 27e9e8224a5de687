package browser

import (
	"context"
	"net/url"

	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"github.com/errand/errand/internal/page"
)

// hold keeps changes from reaching the server during a rehearsal.
type hold struct {
	on bool
	// lifted lets the current action through, and held is the first request that was stopped.
	lifted bool
	held   string
}

// HoldWrites stops every request that input causes and that would change something, or lets them go again.
// WebSocket messages cannot be stopped.
func (w *Window) HoldWrites(ctx context.Context, on bool) error {
	return w.repause(ctx, func() { w.hold = hold{on: on} })
}

// LiftHold says whether the next action may write all the same, as signing in must.
func (w *Window) LiftHold(lifted bool) { w.update(func() { w.hold.lifted, w.hold.held = lifted, "" }) }

// Held names the first request that was stopped since then, if one was.
func (w *Window) Held() string { return locked(w, func() string { return w.hold.held }) }

// holds reports whether a request is to be stopped.
func (w *Window) holds(e fetch.EventRequestPaused) bool {
	u, err := url.Parse(e.Request.URL)
	// What a page sends as it loads is no change that the task made.
	stop := w.hold.on && err == nil && w.traffic.touched && !w.hold.lifted && writes(e.Request.Method, u.Path, bodyOf(e.Request))
	if stop && w.hold.held == "" && !isTelemetry(u) && e.ResourceType != "Ping" {
		w.hold.held = e.Request.Method + " " + page.Shorten(u.Path, 80)
	}
	return stop
}

func bodyOf(r *network.Request) (body []byte) {
	for _, entry := range r.PostDataEntries {
		body = append(body, entry.Bytes...)
	}
	return body
}
