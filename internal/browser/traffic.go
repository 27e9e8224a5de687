package browser

import (
	"net/http"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"

	"github.com/errand/errand/internal/core/journal"
)

// How long a request is waited for.
const (
	writeTimeout = 30 * time.Second
	readTimeout  = 10 * time.Second
	loadTimeout  = 3 * time.Second
)

// traffic tells the requests and messages that an action caused from those that the page sends anyway.
type traffic struct {
	open map[network.RequestID]*request
	// caused and messages hold what the action answers for, and reported counts those that an outcome has told of.
	caused   []*request
	messages []*message
	reported int
	// wire has what the network service said of each request, which can come before the page has announced it.
	wire     map[network.RequestID]*transmission
	patterns map[string]*pattern
	// beacons are the endpoints that pages have sent beacons to with no input, and failing those that have failed such a request.
	beacons, failing map[string]bool
	sockets          map[network.RequestID]string
	streams          int
	// clockZero is when the browser's monotonic clock began.
	clockZero time.Time

	action int
	// touched says that this document has had input, inputting that it is having some now, and typing that this is text.
	acting, touched, inputting, typing bool
	// unsaved says that a change may be waiting for one of the page's clocks to send it.
	unsaved bool
	// typed holds the longest word of each text that was typed in this document.
	typed    []string
	answered time.Time
}

// pattern is what is known of requests that look alike.
type pattern struct {
	// background says that one was sent with no action behind it.
	background bool
	// repeats counts those that followed one another with no action between.
	repeats, action int
}

type request struct {
	journal.Request
	tab     *tab
	session *session
	id      network.RequestID
	frame   cdp.FrameID
	loader  cdp.LoaderID
	// endpoint is its method and its address, less the query.
	shape, endpoint string
	pattern         *pattern

	// scripted is true of a fetch or an XMLHttpRequest.
	scripted bool
	// caused says that the action answers for it. Others are only waited for.
	caused bool
	// byClock says that nothing but its timing ties it to the run.
	byClock       bool
	sent, waitFor time.Time
	// location is where its last redirect led, and address that or else its own.
	location, address string
	// body is so much of its answer as was read.
	body    []byte
	reading bool
}

// transmission is how a request went over the network.
type transmission struct {
	// sent is when the browser said that it had gone out.
	sent   time.Time
	noCORS bool
	// blocked is why errand stopped it.
	blocked string
	mocked  bool
}

func newTraffic() traffic {
	return traffic{
		open: map[network.RequestID]*request{}, wire: map[network.RequestID]*transmission{},
		patterns: map[string]*pattern{}, beacons: map[string]bool{}, failing: map[string]bool{},
		sockets: map[network.RequestID]string{},
	}
}

// begin starts an action. The writes that no outcome has told of stay, as those of an earlier one.
func (t *traffic) begin(typed string, unsaved bool) {
	t.action++
	t.forgetReported()
	t.acting, t.touched, t.inputting, t.typing, t.unsaved = true, true, true, typed != "", unsaved
	if word := longestWord(typed); len(word) > 3 {
		t.typed = append(t.typed, word)
	}
}

func (t *traffic) forgetReported() {
	t.caused = slices.DeleteFunc(t.caused[min(t.reported, len(t.caused)):], func(r *request) bool { return !r.Write })
	t.messages = slices.DeleteFunc(t.messages, func(m *message) bool { return m.reported })
	t.reported = 0
	for _, r := range t.caused {
		r.Delayed = true
	}
	for _, m := range t.messages {
		m.Delayed = true
	}
	for id := range t.wire {
		if t.open[id] == nil && !t.wire[id].mocked && !slices.ContainsFunc(t.caused, func(r *request) bool { return r.id == id }) {
			delete(t.wire, id)
		}
	}
}

func (t *traffic) transmissionOf(id network.RequestID) *transmission {
	if t.wire[id] == nil {
		t.wire[id] = &transmission{}
	}
	return t.wire[id]
}

// deferred reports whether the server has only accepted a change, and has yet to make it.
func (t *traffic) deferred() bool {
	return slices.ContainsFunc(t.caused, func(r *request) bool { return r.Status == http.StatusAccepted })
}

func (t *traffic) count() int { return len(t.caused) + len(t.messages) }

// writing reports whether a change has been sent, over either kind of line.
func (t *traffic) writing() bool {
	return slices.ContainsFunc(t.messages, func(m *message) bool { return m.Write }) ||
		slices.ContainsFunc(t.caused, func(r *request) bool { return r.Write && r.Kind != journal.Opaque })
}

func (t *traffic) newDocument() {
	clear(t.patterns)
	for _, m := range t.messages {
		m.Aborted, m.waitFor = !m.Answered, time.Time{}
	}
	t.touched, t.inputting, t.unsaved, t.streams, t.typed = false, false, false, 0, nil
}

// drop gives up the requests whose page, frame or worker has gone.
func (t *traffic) drop(gone func(*request) bool) {
	for id, r := range t.open {
		if gone(r) {
			r.Aborted = r.Status == 0
			delete(t.open, id)
		}
	}
}

// busyUntil is when the last request or message in flight stops being waited for.
func (t *traffic) busyUntil(onlyWrites bool) (until time.Time) {
	for _, r := range t.open {
		// A beacon decides nothing beside another write, so its answer is not worth a wait.
		needless := r.Kind == journal.Opaque && t.writing()
		if r.waitFor.After(until) && !needless && (!onlyWrites || r.caused && r.Write) {
			until = r.waitFor
		}
	}
	for _, m := range t.messages {
		if !m.settled && m.waitFor.After(until) {
			until = m.waitFor
		}
	}
	return until
}
