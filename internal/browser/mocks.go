package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/fetch"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/step"
)

// mock answers some of the page's requests in the server's place.
type mock struct {
	step.HTTP
	pattern *regexp.Regexp
	used    bool
}

// Mock answers the requests that match from now on, in every tab, frame and worker. Of several that match, the latest answers.
func (w *Window) Mock(ctx context.Context, answer step.HTTP) error {
	pattern, err := regexp.Compile(answer.Pattern())
	if err != nil {
		return fmt.Errorf("%q cannot stand for addresses (%w); write a path such as /api/projects/*", answer.URL, err)
	}
	return w.repause(ctx, func() {
		w.interceptor.mocks = slices.Insert(w.interceptor.mocks, 0, &mock{HTTP: answer, pattern: pattern})
	})
}

// Unmock ends the mocks of an address, or all of them if none is given.
func (w *Window) Unmock(ctx context.Context, which step.HTTP) error {
	var others []string
	ended := false
	err := w.repause(ctx, func() {
		w.interceptor.mocks = slices.DeleteFunc(w.interceptor.mocks, func(m *mock) bool {
			meant := (which.URL == "" || which.Pattern() == m.Pattern()) && (which.Method == "" || which.Method == m.Method)
			ended, others = ended || meant, append(others, m.String())
			return meant
		})
	})
	switch {
	case err != nil || ended || which.URL == "":
		return err
	case others == nil:
		return errors.New("no request is being answered in the server's place, so there is nothing to stop; take this step out")
	}
	return fmt.Errorf("no step answers %s; name one that is being answered: %s", which, strings.Join(others, ", "))
}

// UnusedMocks names those that no request has matched.
func (w *Window) UnusedMocks() (unused []string) {
	w.update(func() {
		for _, m := range w.interceptor.mocks {
			if !m.used {
				unused = append(unused, m.String())
			}
		}
	})
	return unused
}

// mockFor returns the answer to a paused request, or nil if it is the server's to give. It notes which, for the request's fate.
func (w *Window) mockFor(e fetch.EventRequestPaused) *step.HTTP {
	g, asked := &w.interceptor, headerOf(e, "Access-Control-Request-Method")
	at := slices.IndexFunc(g.mocks, func(m *mock) bool {
		return (m.Method == "" || m.Method == cmp.Or(asked, e.Request.Method)) && (!m.Once || !m.used) && m.pattern.MatchString(e.Request.URL)
	})
	// The browser asks another site for leave before it sends the request itself.
	if at >= 0 && asked != "" {
		return &step.HTTP{Status: http.StatusNoContent, Headers: []step.Header{
			{Name: "Access-Control-Allow-Methods", Value: asked}, {Name: "Access-Control-Max-Age", Value: "0"},
			{Name: "Access-Control-Allow-Headers", Value: headerOf(e, "Access-Control-Request-Headers")},
		}}
	}
	// The page that a write leads to says nothing of who got the write.
	if e.RedirectedRequestID == "" || writes(e.Request.Method, nil) {
		w.traffic.transmissionOf(e.NetworkID).mocked = at >= 0
	}
	if delete(g.mocked, e.Request.Method+e.Request.URL); at < 0 {
		return nil
	}
	if g.mocked == nil {
		g.mocked = map[string]bool{}
	}
	g.mocks[at].used, g.mocked[e.Request.Method+e.Request.URL] = true, true
	return &g.mocks[at].HTTP
}

// noteRelayed takes an answer that came from a service worker, whose own request for it may have been mocked.
func (w *Window) noteRelayed(e response) {
	if x := w.exchanges[e.RequestID]; x != nil && e.Response.FromServiceWorker && w.interceptor.mocked[x.Method+x.URL] {
		w.traffic.transmissionOf(e.RequestID).mocked = true
	}
}

func headerOf(e fetch.EventRequestPaused, name string) string {
	for key, value := range e.Request.Headers {
		if text, is := value.(string); is && strings.EqualFold(key, name) {
			return text
		}
	}
	return ""
}

// fulfil answers a paused request so that the page may read the answer, whichever site it is from.
func fulfil(ctx context.Context, s *session, e fetch.EventRequestPaused, answer step.HTTP) {
	if answer.Status != 0 {
		headers := headersOf(answer)
		if origin := headerOf(e, "Origin"); origin != "" && answer.Header("Access-Control-Allow-Origin") == "" {
			headers.Set("Access-Control-Allow-Origin", origin)
			headers.Set("Access-Control-Allow-Credentials", "true")
		}
		// A browser has no name for some statuses, and refuses those without one.
		params := fetch.FulfillRequestParams{RequestID: e.RequestID, ResponseCode: int64(answer.Status), ResponsePhrase: cmp.Or(http.StatusText(answer.Status), "Unknown"), Body: []byte(answer.Body)}
		for name, values := range headers {
			for _, value := range values {
				params.ResponseHeaders = append(params.ResponseHeaders, &fetch.HeaderEntry{Name: name, Value: value})
			}
		}
		if send(ctx, s, fetch.FulfillRequest, params) == nil {
			return
		}
	}
	_ = send(ctx, s, fetch.FailRequest, fetch.FailRequestParams{RequestID: e.RequestID, ErrorReason: "ConnectionFailed"}) // it may have been given up meanwhile
}

// headersOf returns a step's headers, and the type of its body if they do not say it.
func headersOf(h step.HTTP) http.Header {
	headers := http.Header{}
	for _, header := range h.Headers {
		headers.Add(header.Name, header.Value)
	}
	if kind := english.MediaType(h.Body); h.Body != "" && h.Header("Content-Type") == "" {
		headers.Set("Content-Type", kind)
	}
	return headers
}
