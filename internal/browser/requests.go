package browser

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"

	"github.com/errand/errand/internal/core/challenge"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
)

// Whether a request is the action's is told by what set it off, and never by its address.

// origin is what set off a request. The probe names the function that calls a timer's callback, and so the stack tells.
type origin int

const (
	unknownOrigin origin = iota
	// clock is a timer that repeats, or one that was running before the action and that no input led to.
	clock
	// earlierInput is a timer that an earlier action started, and ownInput one that the latest did.
	earlierInput
	ownInput
)

var origins = map[string]origin{"errandClock": clock, "errandEarlierInput": earlierInput, "errandOwnInput": ownInput}

func originOf(stack *runtime.StackTrace) origin {
	if stack != nil {
		for _, frame := range stack.CallFrames {
			if found := origins[frame.FunctionName]; found != unknownOrigin {
				return found
			}
		}
	}
	return unknownOrigin
}

var variable = regexp.MustCompile(`[0-9][0-9a-f.-]*`)

// shapeOf is equal for requests that differ only in their numbers.
func shapeOf(text string) string { return variable.ReplaceAllString(text[:min(len(text), 400)], "0") }

func shapeOfRequest(r *network.Request) string {
	return shapeOf(fmt.Sprint(r.Method, " ", r.URL, " ", string(bodyOf(r))))
}

func bodyOf(r *network.Request) (body []byte) {
	for _, entry := range r.PostDataEntries {
		body = append(body, entry.Bytes...)
	}
	return body
}

// patternOf returns what is known of requests of a shape, and counts this one.
func (t *traffic) patternOf(shape string, from origin) *pattern {
	p := t.patterns[shape]
	switch {
	case p == nil:
		p = &pattern{}
		t.patterns[shape] = p
	case p.action == t.action && !t.inputting:
		p.repeats++
	}
	byInput := from == earlierInput || from == ownInput || from == clock && t.unsaved
	p.action, p.background = t.action, p.background || !t.touched || !t.acting && !byInput
	return p
}

func longestWord(text string) (longest string) {
	for word := range strings.FieldsSeq(text) {
		if len(word) > len(longest) {
			longest = word
		}
	}
	return longest
}

// holdsInput reports whether a body holds something that was typed, which makes it a save whoever sent it.
func (t *traffic) holdsInput(body []byte) bool {
	return slices.ContainsFunc(t.typed, func(word string) bool {
		return bytes.Contains(body, []byte(word)) || bytes.Contains(body, []byte(url.QueryEscape(word)))
	})
}

// sent follows a request of a page, a frame or a worker.
func (t *traffic) sent(from *tab, s *session, e network.EventRequestWillBeSent) {
	if e.Type == "EventSource" {
		t.streams++
	}
	r := t.describe(from, s, e)
	if r == nil {
		return
	}
	switch awaited := t.attribute(r, e); {
	case !awaited:
	case r.Kind == journal.ByNavigation:
		r.waitFor, from.leaving, from.asked = r.sent.Add(navigationTimeout), r.sent, time.Time{}
		from.posted = r.Write
	case r.caused && r.Write && e.Type != "Ping":
		r.waitFor = r.sent.Add(writeTimeout)
	case r.caused && !r.Write:
		r.waitFor = r.sent.Add(readTimeout)
	default:
		r.waitFor = r.sent.Add(loadTimeout)
	}
	t.open[r.id] = r
	if r.caused {
		t.caused = append(t.caused, r)
	}
}

// describe returns nil for what no action waits for, such as an image.
func (t *traffic) describe(from *tab, s *session, e network.EventRequestWillBeSent) *request {
	u, err := url.Parse(e.Request.URL)
	scripted := e.Type == "XHR" || e.Type == "Fetch"
	// A worker's own script is announced to its page, and finishes out of that page's sight.
	loadsWorker := e.LoaderID == "" && !scripted
	if err != nil || !strings.HasPrefix(u.Scheme, "http") || loadsWorker ||
		!scripted && !slices.Contains([]network.ResourceType{"Document", "Script", "Stylesheet", "Ping"}, e.Type) {
		return nil
	}
	body := bodyOf(e.Request)
	r := &request{tab: from, session: s, id: e.RequestID, frame: e.FrameID, loader: e.LoaderID, sent: time.Now(), scripted: scripted, shape: shapeOfRequest(e.Request)}
	r.Method, r.Path, r.Write, r.HasInput = e.Request.Method, u.Path, writes(e.Request.Method, body), t.holdsInput(body)
	r.address, r.endpoint = e.Request.URL, r.Method+" "+u.Host+u.Path
	r.Content = fmt.Sprintf("%x", sha256.Sum256(slices.Concat([]byte(r.Method+e.Request.URL), body)))
	switch {
	case e.Type == "Document" && e.FrameID == from.mainFrame():
		r.Kind = journal.ByNavigation
	case e.Type == "Document":
		r.Kind = journal.InFrame
	case e.Type == "Ping":
		r.Kind = journal.Opaque
	}
	r.ThirdParty = e.Type != "Document" && isThirdPartyPost(e, from.url)
	return r
}

func isThirdPartyPost(e network.EventRequestWillBeSent, top string) bool {
	for name := range e.Request.Headers {
		if strings.EqualFold(name, "Authorization") {
			return false
		}
	}
	site := page.Site(e.Request.URL)
	return e.Request.Method == http.MethodPost && site != page.Site(top) && site != page.Site(e.DocumentURL)
}

// attribute says whether the action answers for a request, and reports whether it is worth waiting for.
func (t *traffic) attribute(r *request, e network.EventRequestWillBeSent) bool {
	from := unknownOrigin
	if e.Initiator != nil {
		from = originOf(e.Initiator.Stack)
	}
	r.pattern = t.patternOf(r.shape, from)
	r.Routine = r.pattern.background || t.failing[r.endpoint]
	if r.Kind == journal.Opaque {
		if t.beacons[r.endpoint] = t.beacons[r.endpoint] || r.Routine; t.beacons[r.endpoint] && !r.HasInput {
			return false
		}
	}
	polled := r.scripted && r.pattern.background && r.pattern.repeats > 1 && !t.inputting
	switch {
	case r.Kind == journal.ByNavigation:
		r.caused = t.acting || r.Write && t.touched
	case from == clock || polled:
		// An outbox is emptied by a clock too, and unlike a poll it has something new to say.
		says := r.Method != http.MethodPost || len(bodyOf(e.Request)) > len(`{"ping":true}`)
		r.byClock = !r.HasInput
		r.caused, r.Delayed = r.Write && (r.HasInput || t.unsaved && !r.pattern.background && says && r.Kind != journal.Opaque && !r.ThirdParty), true
		return r.caused
	case r.Write && !t.touched && r.tab.holding():
		// A rehearsal is holding back what a page sends as it loads, since an action may have left it a change to send.
		r.caused, r.Routine = true, false
	case r.Write:
		r.caused = r.HasInput || t.touched && (t.acting || from != unknownOrigin)
		r.Delayed = from == earlierInput || !t.acting
	default:
		framed := r.Kind == journal.InFrame && (t.inputting || r.tab.acted.in(r.frame))
		r.caused = t.acting && t.touched && (r.scripted || framed) && (t.inputting || !r.Routine)
	}
	return true
}

func (r *request) redirect(next *network.Request) {
	r.location, r.address = next.URL, next.URL
	if r.Kind == journal.ByNavigation {
		r.tab.redirected = next.URL
	}
	if next.Method == http.MethodGet && r.Method != http.MethodGet {
		if r.Redirects++; r.Redirects == 1 {
			r.SignInFirst = challenge.IsSignInAddress(r.location)
		}
		if r.Kind == journal.ByNavigation {
			r.tab.posted = false
		}
	}
}
