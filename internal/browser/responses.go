package browser

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"

	"github.com/errand/errand/internal/core/journal"
)

const (
	// A body that nobody reads never finishes, so one that has stopped flowing counts as whole.
	bodyLull = 250 * time.Millisecond
	// longestBody is how much of an answer is kept to look for a refusal in.
	longestBody = 1 << 20
)

type headers map[string]string

func (h headers) get(name string) string {
	for key, value := range h {
		if strings.EqualFold(key, name) {
			return value
		}
	}
	return ""
}

// These are the parts that we read of some large events.
type (
	answer struct {
		Status   int     `json:"status"`
		MimeType string  `json:"mimeType"`
		Headers  headers `json:"headers"`
		Timing   timing  `json:"timing"`

		FromServiceWorker bool `json:"fromServiceWorker"`
	}
	response struct {
		RequestID network.RequestID `json:"requestId"`
		Response  answer            `json:"response"`
	}
	announcement struct {
		network.EventRequestWillBeSent
		Redirect *answer `json:"redirectResponse"`
	}
	outgoing struct {
		RequestID network.RequestID `json:"requestId"`
		Headers   headers           `json:"headers"`
	}
)

// enableNetwork has a new tab, frame or worker tell of its requests, and treat connections as the others do.
func (w *Window) enableNetwork(ctx context.Context, b *batch, s *session) {
	add(b, start(ctx, s, network.Enable, network.EnableParams{MaxPostDataSize: new(int64(64 << 10))}))
	// Otherwise there is no reading an answer that the page ignores, or leaves on. An older browser does without.
	durable := start(ctx, s, network.ConfigureDurableMessages, network.ConfigureDurableMessagesParams{
		MaxTotalBufferSize: new(int64(4 * longestBody)), MaxResourceBufferSize: new(int64(longestBody)),
	})
	*b = append(*b, func() error { _, _ = durable(); return nil })
	if locked(w, func() bool { return w.closesConnections }) {
		add(b, start(ctx, s, network.SetExtraHTTPHeaders, noReuse))
	}
}

// followTraffic listens to the requests and messages of a page, a frame or a worker.
func (t *tab) followTraffic(s *session) {
	traffic := &t.window.traffic
	with := func(id network.RequestID, change func(*request)) {
		if r := traffic.open[id]; r != nil {
			change(r)
		}
	}
	watch(t, s, cdp.Event[announcement]{Method: network.RequestWillBeSent.Method}, func(e announcement) {
		if e.Request != nil {
			t.window.beginExchange(e)
		}
		if r := traffic.open[e.RequestID]; r == nil && e.Request != nil {
			traffic.noteClock(e.EventRequestWillBeSent)
			traffic.sent(t, s, e.EventRequestWillBeSent)
		} else if r != nil && e.Redirect != nil {
			t.window.noteResending(r, *e.Redirect)
			r.redirect(e.Request)
		}
	})
	watch(t, s, cdp.Event[outgoing]{Method: network.RequestWillBeSentExtraInfo.Method}, func(e outgoing) {
		if sent := traffic.transmissionOf(e.RequestID); sent.sent.IsZero() {
			sent.sent, sent.noCORS = time.Now(), e.Headers.get("Sec-Fetch-Mode") == "no-cors"
		}
	})
	watch(t, s, cdp.Event[response]{Method: network.ResponseReceived.Method}, func(e response) {
		t.window.noteRelayed(e)
		t.window.answerExchange(e.RequestID, e.Response.Status)
		with(e.RequestID, func(r *request) { t.received(r, e) })
	})
	watch(t, s, network.DataReceived, func(e network.EventDataReceived) {
		with(e.RequestID, func(r *request) {
			if r.scripted && r.Status != 0 && !r.reading && time.Since(r.sent) < loadTimeout {
				r.waitFor = time.Now().Add(bodyLull)
			}
		})
	})
	watch(t, s, network.LoadingFinished, func(e network.EventLoadingFinished) {
		delete(t.window.exchanges, e.RequestID)
		with(e.RequestID, func(r *request) {
			if r.reading = r.caused && r.scripted && r.Method != http.MethodGet; r.reading {
				r.waitFor = time.Now().Add(loadTimeout)
				go t.readBody(r)
			} else {
				traffic.end(r)
			}
		})
	})
	watch(t, s, network.LoadingFailed, func(e network.EventLoadingFailed) {
		t.window.failExchange(e)
		with(e.RequestID, func(r *request) {
			if r.Aborted = e.Canceled && r.Status == 0; !e.Canceled && r.Status == 0 {
				r.Failure = e.ErrorText
				r.Unsent = e.BlockedReason != "" || e.CorsErrorStatus != nil && strings.Contains(string(e.CorsErrorStatus.CorsError), "Preflight") ||
					slices.ContainsFunc(beforeSending, func(kind string) bool { return strings.Contains(e.ErrorText, kind) })
			}
			if r.Kind == journal.ByNavigation {
				t.leaving = time.Time{}
			}
			traffic.end(r)
		})
	})
	t.followSockets(s)
}

// beforeSending are the network's errors that leave a connection unmade.
var beforeSending = []string{"CONNECTION_REFUSED", "NAME_NOT_RESOLVED", "ADDRESS_UNREACHABLE", "INTERNET_DISCONNECTED", "ERR_CERT_", "PROXY_CONNECTION_FAILED", "TUNNEL_CONNECTION_FAILED", "BLOCKED_BY_CLIENT"}

func (t *tab) received(r *request, e response) {
	traffic, answer := &t.window.traffic, e.Response
	r.Status, r.HTML, r.RetryAfter = answer.Status, answer.MimeType == "text/html", retryAfter(answer.Headers)
	t.noteAuth(r, answer)
	if t.window.noteResending(r, answer); r.caused {
		traffic.answered = time.Now()
	}
	length, streams := answer.Headers.get("Content-Length"), answer.MimeType == "text/event-stream"
	switch {
	case r.waitFor.IsZero():
		traffic.end(r)
	case r.scripted && length != "" && len(length) <= 3 && r.Status != http.StatusAccepted && !r.Write:
		r.waitFor = time.Now().Add(bodyLull / 5) // so short a body comes with its headers
	case r.scripted:
		r.waitFor = time.Now().Add(bodyLull)
	case r.Kind == journal.ByNavigation:
		t.status, t.isFile, r.waitFor = r.Status, answer.MimeType == "application/pdf", time.Now().Add(readTimeout)
		t.refreshes = answer.Headers.get("Refresh") != ""
	}
	if streams {
		traffic.streams++
	}
	if r.Status == http.StatusNoContent || length == "0" && r.scripted || streams {
		traffic.end(r)
	}
}

func (t *traffic) end(r *request) {
	delete(t.open, r.id)
	if r.caused {
		t.answered = time.Now()
		return
	}
	if time.Since(r.sent) > loadTimeout {
		r.pattern.repeats += 2 // a long poll
	}
	if r.Write {
		t.failing[r.endpoint] = r.Status >= 400 || r.Failure != ""
	}
}

// readBody takes an answer at once, since the page may be about to leave and take it along.
func (t *tab) readBody(r *request) {
	body := fetchBody(context.Background(), r)
	t.window.update(func() {
		r.body = body
		t.window.traffic.end(r)
	})
}

func fetchBody(ctx context.Context, r *request) []byte {
	type text struct {
		Body string `json:"body"`
	}
	// An answer that is gone, or binary, holds no refusal that we could read.
	reply, _ := call(allowing(ctx, loadTimeout), r.session, cdp.Command[network.GetResponseBodyParams, text]{Method: network.GetResponseBody.Method},
		network.GetResponseBodyParams{RequestID: r.id})
	return []byte(reply.Body[:min(len(reply.Body), longestBody)])
}

// retryAfter reads the header in either of its forms: seconds, or a time by the server's clock.
func retryAfter(h headers) time.Duration {
	value := h.get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 31); err == nil {
		return time.Duration(seconds) * time.Second
	}
	until, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	now, err := http.ParseTime(h.get("Date"))
	if err != nil {
		now = time.Now()
	}
	return max(until.Sub(now), 0)
}
