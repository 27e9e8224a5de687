package browser

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
)

// How long a request is waited for.
const (
	writePatience = 30 * time.Second
	readPatience  = 10 * time.Second
	loadPatience  = 3 * time.Second
	// A body that nobody reads never finishes, so one that has stopped flowing counts as whole.
	bodyLull = 250 * time.Millisecond
)

// traffic tells the requests and messages that an action caused from those that the page sends anyway.
type traffic struct {
	open map[network.RequestID]*request
	// caused holds what has been sent since the action began.
	caused   []*request
	messages []*message
	// typing says that the action types.
	typing bool
	habits map[string]*habit
	// refused says why the gate stopped each request that it did.
	refused map[network.RequestID]string
	streams int
	// reported counts those of caused and messages that an outcome has told of.
	reported int

	action int
	// touched says that this document has had input, and inputting that it is having some now.
	acting, touched, inputting bool
	// flushing says that a change is waiting for one of the page's clocks to send it.
	flushing bool
	typed    string
	answered time.Time
}

// habit is what is known of requests that look alike.
type habit struct {
	// unasked says that one was sent with no action behind it.
	unasked bool
	// repeats counts those that followed one another with no action between.
	repeats, action int
}

type request struct {
	tab     *tab
	session *session
	id      network.RequestID
	frame   cdp.FrameID
	loader  cdp.LoaderID
	habit   *habit

	method, address string
	document, data  bool
	// ours says that the action answers for it. Others are only waited for.
	ours, write   bool
	sent, waitFor time.Time

	status   int
	json     bool
	finished bool
	failure  string
	refusal  string
}

func newTraffic() traffic {
	return traffic{open: map[network.RequestID]*request{}, habits: map[string]*habit{}, refused: map[network.RequestID]string{}}
}

func (t *traffic) begin(typed string) {
	t.action++
	clear(t.refused)
	t.caused, t.messages, t.reported, t.acting = nil, nil, 0, true
	if t.typing = typed != ""; t.typing {
		t.typed = typed
	}
}

func (t *traffic) unreported() bool { return t.count() != t.reported }

// deferred reports whether the server has only accepted a change, and has yet to make it.
func (t *traffic) deferred() bool {
	return slices.ContainsFunc(t.caused, func(r *request) bool { return r.status == http.StatusAccepted })
}

func (t *traffic) count() int { return len(t.caused) + len(t.messages) }

// writing reports whether the action has sent a change, over either kind of line.
func (t *traffic) writing() bool {
	return len(t.messages) > 0 || slices.ContainsFunc(t.caused, func(r *request) bool { return r.write })
}

func (t *traffic) newDocument() {
	clear(t.habits)
	t.messages = slices.DeleteFunc(t.messages, func(m *message) bool { return m.refusal == "" })
	t.touched, t.inputting, t.streams, t.typed = false, false, 0, ""
}

func (t *traffic) drop(gone func(*request) bool) {
	for id, r := range t.open {
		if gone(r) {
			delete(t.open, id)
		}
	}
}

// response is the part of Network.responseReceived that we read; the whole is large.
type response struct {
	RequestID network.RequestID `json:"requestId"`
	Response  struct {
		Status   int               `json:"status"`
		MimeType string            `json:"mimeType"`
		Headers  map[string]string `json:"headers"`
	} `json:"response"`
}

func (t *tab) followTraffic(s *session) {
	traffic := &t.window.traffic
	with := func(id network.RequestID, change func(*request)) {
		if r := traffic.open[id]; r != nil {
			change(r)
		}
	}
	end := func(r *request) {
		delete(traffic.open, r.id)
		if r.ours {
			traffic.answered = time.Now()
		} else if time.Since(r.sent) > loadPatience {
			r.habit.repeats += 2 // a long poll
		}
	}
	watch(t, s, network.RequestWillBeSent, func(e network.EventRequestWillBeSent) { traffic.sent(t, s, e) })
	watch(t, s, cdp.Event[response]{Method: network.ResponseReceived.Method}, func(e response) {
		with(e.RequestID, func(r *request) {
			r.status, r.json = e.Response.Status, strings.Contains(e.Response.MimeType, "json")
			if r.ours {
				traffic.answered = time.Now()
			}
			length := cmp.Or(e.Response.Headers["Content-Length"], e.Response.Headers["content-length"])
			if r.data && length != "" && len(length) <= 3 && r.status != http.StatusAccepted {
				r.waitFor = time.Now().Add(bodyLull / 5) // so short a body comes with its headers
			} else if r.data {
				r.waitFor = time.Now().Add(bodyLull)
			} else if r.document {
				t.status, r.waitFor = r.status, time.Now().Add(readPatience)
			}
			if e.Response.MimeType == "text/event-stream" {
				traffic.streams++
			}
			if r.status == http.StatusNoContent || length == "0" && r.data || e.Response.MimeType == "text/event-stream" {
				end(r)
			}
		})
	})
	watch(t, s, network.DataReceived, func(e network.EventDataReceived) {
		with(e.RequestID, func(r *request) {
			if r.data && r.status != 0 && time.Since(r.sent) < loadPatience {
				r.waitFor = time.Now().Add(bodyLull)
			}
		})
	})
	watch(t, s, network.LoadingFinished, func(e network.EventLoadingFinished) {
		with(e.RequestID, func(r *request) { r.finished = true; end(r) })
	})
	watch(t, s, network.LoadingFailed, func(e network.EventLoadingFailed) {
		with(e.RequestID, func(r *request) {
			if !e.Canceled && r.status == 0 {
				r.failure = e.ErrorText
			}
			if r.document {
				t.leaving = time.Time{}
			}
			end(r)
		})
	})
	t.followSockets(s)
}

// busyUntil is when the last request or message in flight stops being waited for.
func (t *traffic) busyUntil(onlyWrites bool) (until time.Time) {
	for _, r := range t.open {
		if r.waitFor.After(until) && (!onlyWrites || r.ours && r.write) {
			until = r.waitFor
		}
	}
	for _, m := range t.messages {
		if !m.answered && m.waitFor.After(until) {
			until = m.waitFor
		}
	}
	return until
}
