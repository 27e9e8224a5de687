package browser

import (
	"bytes"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"

	"github.com/errand/errand/internal/lazy"
)

// What a request is for: a change, a read, or something that the page sends anyway.

var (
	telemetryHost = lazy.Regexp(`analytics|telemetry|metrics|sentry|doubleclick|segment\.|mixpanel|amplitude|datadog|hotjar|posthog`)
	telemetryPath = lazy.Regexp(`(?i)/[_.]*(analytics|telemetry|collect|beacon|metrics|stats|track|pixel|rum|envelope|monitoring|logs?|heartbeat|ping|presence)(/|\.|$)`)
	variable      = lazy.Regexp(`[0-9][0-9a-f.-]*`)
	// Many reads travel by POST: GraphQL queries, and calls named for getting something.
	queryBody = lazy.Regexp(`"query"\s*:\s*"\s*(query\b|\{)`)
	queryPath = lazy.Regexp(`[/.]((get|list|load|fetch|find)[A-Z_-][\w-]*|(search|query|lookup|suggest|autocomplete|preview|poll)([A-Z_-][\w-]*)?)/?$`)
	mutation  = lazy.Regexp(`"\s*mutation\b`)
)

func isTelemetry(u *url.URL) bool {
	return telemetryHost.MatchString(u.Hostname()) || telemetryPath.MatchString(u.Path)
}

func writes(method, path string, body []byte) bool {
	if method == http.MethodPost && !mutation.Match(body) {
		return !queryBody.Match(body) && !queryPath.MatchString(path)
	}
	return method != http.MethodGet && method != http.MethodHead && method != http.MethodOptions
}

// habitOf returns what is known of requests like this one, and counts it.
func (t *traffic) habitOf(shape string) *habit {
	key := variable.ReplaceAllString(shape[:min(len(shape), 400)], "0")
	h := t.habits[key]
	switch {
	case h == nil:
		h = &habit{}
		t.habits[key] = h
	case h.action == t.action && !t.inputting:
		h.repeats++
	}
	h.action, h.unasked = t.action, h.unasked || !t.acting || !t.touched
	return h
}

// carries reports whether a body holds what was last typed, which makes it a save whoever sent it.
func (t *traffic) carries(body []byte) bool {
	longest := ""
	for word := range strings.FieldsSeq(t.typed) {
		if len(word) > len(longest) {
			longest = word
		}
	}
	return len(longest) > 3 && bytes.Contains(body, []byte(longest))
}

func (t *traffic) sent(from *tab, s *session, e network.EventRequestWillBeSent) {
	if redirected := t.open[e.RequestID]; redirected != nil || e.Request == nil {
		return
	}
	u, err := url.Parse(e.Request.URL)
	if err != nil || !strings.HasPrefix(u.Scheme, "http") || e.LoaderID == "" {
		return
	}
	now := time.Now()
	r := &request{
		tab: from, session: s, id: e.RequestID, frame: e.FrameID, loader: e.LoaderID, sent: now,
		method: e.Request.Method, address: u.Path, data: e.Type == "XHR" || e.Type == "Fetch",
		document: e.Type == "Document" && e.FrameID == from.mainFrame(),
	}
	if e.Type == "EventSource" {
		t.streams++
	}
	if !r.data && e.Type != "Document" && e.Type != "Script" && e.Type != "Stylesheet" {
		return
	}
	body := bodyOf(e.Request)
	r.write = writes(r.method, u.Path, body)
	r.habit = t.habitOf(fmt.Sprint(r.method, u.Host, u.Path, u.RawQuery, string(body)))
	telemetry := r.data && isTelemetry(u)
	polled := r.data && (fromRepeatingTimer(e.Initiator) || r.habit.repeats > 1 && r.habit.unasked && !t.inputting)
	// An outbox is emptied by a clock too, and unlike a poll it has something new to say.
	flushes := t.flushing && !telemetry && !r.habit.unasked && len(body) > len(`{"ping":true}`)
	saves := r.write && (t.carries(body) || flushes)
	if (polled || telemetry) && !saves {
		return
	}
	framed := e.Type == "Document" && (t.inputting || from.acted.in(e.FrameID))
	asked := t.touched && (t.inputting || !r.habit.unasked)
	r.ours = saves || t.acting && (r.document || (r.data || r.write || framed) && asked)
	switch {
	case r.document:
		r.waitFor, from.leaving, from.asked = now.Add(navigationTimeout), now, time.Time{}
	case r.ours && r.write:
		r.waitFor = now.Add(writePatience)
	case r.ours:
		r.waitFor = now.Add(readPatience)
	default:
		r.waitFor = now.Add(loadPatience)
	}
	t.open[r.id] = r
	if r.ours {
		t.caused = append(t.caused, r)
	}
}

func fromRepeatingTimer(initiator *network.Initiator) bool {
	return initiator != nil && initiator.Stack != nil &&
		slices.ContainsFunc(initiator.Stack.CallFrames, func(f *runtime.CallFrame) bool { return f.FunctionName == "errandRepeatingTimer" })
}
