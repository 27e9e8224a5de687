package browser

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/network"
)

// When a connection that was used before closes with no answer, Chromium sends the request again by itself,
// even a POST, and no event says so. On plain HTTP errand prevents that, by having no connection used twice.
// With TLS that would cost a handshake for each request, and HTTP/2 ignores it, so there errand only detects it.

var noReuse = network.SetExtraHTTPHeadersParams{Headers: network.Headers{"Connection": "close"}}

// preventResending comes before a tab goes to an address. A user's own browser is left
// as it is: it has connections open already, and its NTLM sign-ins need them.
func (w *Window) preventResending(ctx context.Context, address string) {
	var sessions []*session
	w.update(func() {
		if w.closesConnections || w.context == "" || !strings.HasPrefix(strings.ToLower(address), "http:") {
			return
		}
		w.closesConnections, sessions = true, w.workerSessions(false)
		for _, t := range w.tabs {
			sessions = slices.AppendSeq(append(sessions, t.session), maps.Values(t.remote))
		}
	})
	var b batch
	for _, s := range sessions {
		add(&b, start(allowing(ctx, workerTimeout), s, network.SetExtraHTTPHeaders, noReuse))
	}
	_ = b.wait() // detection remains
}

// timing is when a request began, in seconds on the browser's clock, and how many milliseconds later it was last sent.
type timing struct {
	RequestTime float64 `json:"requestTime"`
	SendStart   float64 `json:"sendStart"`
}

// resendMargin allows for the error in relating the browser's clock to ours.
const resendMargin = 20 * time.Millisecond

// noteClock relates the two clocks by a request that has the time on both. A busy machine
// can part those readings, so the pair that is closest counts.
func (t *traffic) noteClock(e network.EventRequestWillBeSent) {
	zero := time.UnixMicro(int64((e.WallTime.Float64() - e.Timestamp.Float64()) * 1e6))
	if t.clockZero.IsZero() || zero.Before(t.clockZero) || zero.Sub(t.clockZero) > time.Second {
		t.clockZero = zero
	}
}

// noteResending takes a write's first answer, and compares when it was last sent with when the browser told us of sending it.
// The telling takes a moment, so a connection that drops at once goes unseen.
func (w *Window) noteResending(r *request, answer answer) {
	t := &w.traffic
	told := t.transmissionOf(r.id).sent
	lastSent := t.clockZero.Add(time.Duration((answer.Timing.RequestTime + answer.Timing.SendStart/1000) * float64(time.Second)))
	// The legs of an NTLM or Kerberos sign-in are sent in the same way, and the clock of another machine may be ahead.
	unsure := answer.Headers.get("Persistent-Auth")+answer.Headers.get("WWW-Authenticate") != "" || lastSent.After(time.Now())
	if r.Write && r.location == "" && !told.IsZero() && !unsure {
		r.Resent = lastSent.Sub(told) > resendMargin
	}
}
