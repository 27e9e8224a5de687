package browser

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"

	"github.com/errand/errand/internal/page"
	"github.com/errand/errand/internal/run"
)

func (r *request) String() string { return r.method + " " + page.Shorten(r.address, 80) }

// report says what came of the action's requests and messages.
func (w *Window) report(ctx context.Context, o *run.Outcome) {
	var requests []request
	w.update(func() {
		t := &w.traffic
		for _, r := range t.caused {
			r.refusal = t.refused[r.id]
			requests = append(requests, *r)
			if r.write && r.status == 0 && t.open[r.id] != nil {
				o.Unanswered = r.String()
			}
		}
		if w.gate.refusal != nil {
			o.Failures = append(o.Failures, w.gate.refusal.Error())
		}
		t.reportMessages(o)
		t.reported = t.count()
		o.Lively = o.Lively || t.streams > 0
	})
	causes := make([]string, len(requests))
	for i, r := range requests {
		causes[i] = r.cause(ctx, len(requests) == 1)
	}
	for i, r := range requests {
		o.Requested, o.Wrote = true, o.Wrote || r.write && r.refusal == ""
		// Clients send a request again after renewing a token, and the second answer is the one that counts.
		repeated := false
		for j, later := range requests[i+1:] {
			repeated = repeated || later.habit == r.habit && later.status > 0 && later.status < 400 && causes[i+1+j] == ""
		}
		if causes[i] != "" && !repeated {
			o.Failures = append(o.Failures, fmt.Sprintf("%s %s", &r, causes[i]))
		}
		gateway := r.status == http.StatusBadGateway || r.status == http.StatusGatewayTimeout
		if r.write && (gateway || r.failure != "" && r.failure != "net::ERR_CONNECTION_REFUSED") {
			o.Unanswered = r.String() // the line broke, and the server may have heard all the same
		}
	}
}

// cause says how the request failed. A read counts only when it is all that the action did: pages fetch much that they can do without.
func (r *request) cause(ctx context.Context, alone bool) string {
	vital := r.write || r.document
	switch {
	case r.refusal != "" && (vital || alone):
		return "was stopped: " + r.refusal
	case r.failure != "" && (vital || alone):
		return "failed with " + r.failure
	case r.status >= 400 && (vital || r.method == http.MethodPost && alone), r.status >= 500 && alone:
		return strings.TrimSpace(fmt.Sprintf("was answered %d %s", r.status, http.StatusText(r.status)))
	case r.json && r.data && r.finished && (r.write || r.method == http.MethodPost && alone):
		type text struct {
			Body string `json:"body"`
		}
		body, _ := ask(ctx, r.tab, r.session, cdp.Command[network.GetResponseBodyParams, text]{Method: network.GetResponseBody.Method},
			network.GetResponseBodyParams{RequestID: r.id})
		if reason := refusalIn(body.Body); reason != "" {
			return "was refused: " + reason
		}
	}
	return ""
}
