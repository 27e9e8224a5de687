package browser

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/challenge"
	"github.com/errand/errand/internal/core/journal"
)

// report adds the action's requests and messages to its outcome. What they mean is for package verify to say.
func (w *Window) report(ctx context.Context, o *journal.Observation) {
	var requests []request
	var messages []journal.Request
	w.update(func() {
		t := &w.traffic
		for _, r := range t.caused {
			seen, sent := *r, t.transmissionOf(r.id)
			// A connection that is refused may be the second that the browser tried.
			seen.Blocked, seen.Unsent, seen.Mocked = sent.blocked, r.Unsent && sent.sent.IsZero(), sent.mocked && sent.blocked == ""
			if sent.noCORS && r.scripted && !r.HasInput {
				seen.Kind = journal.Opaque
			}
			requests = append(requests, seen)
		}
		for _, m := range t.messages {
			m.reported, messages = true, append(messages, m.Request)
		}
		if w.interceptor.refusal != nil {
			o.Failures = append(o.Failures, w.interceptor.refusal.Error())
		}
		t.reported = len(t.caused)
		o.HasBackgroundActivity = o.HasBackgroundActivity || t.streams > 0
	})
	for _, r := range requests {
		switch failure := w.routeFailure(r.address, r.Failure, r.Status); {
		case failure == nil || r.Blocked != "":
		case r.Kind == journal.ByNavigation:
			o.Failures = append(o.Failures, failure.Error())
		case r.Failure != "":
			r.Failure += ", as " + failure.Error()
		}
		if r.scripted && r.Write && r.Status != 0 && !r.reading {
			r.body = fetchBody(ctx, &r) // the page has not read it
		}
		r.Refusal, r.Partial = refusalIn(string(r.body)), tellsOfSuccess(r.body)
		r.SignIn = r.scripted && (r.Redirects > 0 && challenge.IsSignInAddress(r.location) || r.HTML && isSignInForm(r.body))
		o.Requests = append(o.Requests, r.Request)
	}
	o.Requests = append(o.Requests, messages...)
	w.dropTimerWrites(ctx, o, requests)
	if slices.ContainsFunc(o.Requests, func(r journal.Request) bool {
		return r.Write && r.Kind != journal.Opaque && r.Blocked == "" && !r.Mocked && (r.Status >= 500 || r.Status == 0 && !r.Answered)
	}) {
		o.Stored = w.localStorage(ctx)
	}
	for _, r := range o.Requests {
		o.Requested = o.Requested || r.Kind != journal.Opaque && !r.Delayed || r.Method == journal.Message
		o.Wrote = o.Wrote || r.Write && (r.Kind != journal.Opaque || r.Method == journal.Message) && (r.Blocked == "" || r.Blocked == journal.HeldBack)
	}
}

// dropTimerWrites takes out the writes of the page's clocks that are not the run's after all: those beside a write of
// the action's own, and those that went wrong and that the page also sends when it is left alone.
func (w *Window) dropTimerWrites(ctx context.Context, o *journal.Observation, requests []request) {
	wrote := slices.ContainsFunc(o.Requests, func(r journal.Request) bool { return r.Write && !r.Delayed && r.Kind != journal.Opaque })
	for i, r := range slices.Backward(requests) {
		failed := r.Status == 0 || r.Status >= 400 || o.Requests[i].Refusal != ""
		if r.byClock && (wrote || locked(w, func() bool { return r.pattern.background }) || failed && w.sendsAnyway(ctx, r)) {
			o.Requests = slices.Delete(o.Requests, i, i+1)
		}
	}
}

var (
	passwordInput = regexp.MustCompile(`(?i)<input\b[^>]*\btype=["']?password\b`)
	anyField      = regexp.MustCompile(`(?i)<(input|textarea|select)\b[^>]*`)
	notTyped      = regexp.MustCompile(`(?i)^<select|\btype=["']?(hidden|submit|button|checkbox|search)\b`)
)

// isSignInForm reports whether some HTML asks for one password, and at most a name besides.
func isSignInForm(html []byte) bool {
	fields := slices.DeleteFunc(anyField.FindAllString(string(html), -1), notTyped.MatchString)
	return len(passwordInput.FindAllString(string(html), 2)) == 1 && len(fields) <= 2
}

// localStorage returns all that the current page keeps there, as one text.
func (w *Window) localStorage(ctx context.Context) string {
	var stored webStorage
	if t, err := w.tab(ctx); err == nil {
		if top, err := t.top(ctx); err == nil {
			stored, _ = script[webStorage](ctx, top, "storage") // a page that cannot be read keeps nothing that we could find
		}
	}
	var text strings.Builder
	for _, item := range stored.Local {
		text.WriteString(item[1] + "\n")
	}
	return text.String()
}
