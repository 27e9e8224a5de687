package browser

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strings"
	"sync/atomic"
	"syscall"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"

	"github.com/errand/errand/internal/browser/storagestate"
	"github.com/errand/errand/internal/core/challenge"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
)

// A step's own request is sent by errand, with the window's cookies and route. The browser would
// refuse some headers, hide the answer of another site, and send the request again if its connection broke.

const (
	mostRedirects = 10
	longestReply  = 16 << 20
)

// SendRequest sends a request once. It follows the redirects that stay on the request's origin, unless the step expects one.
// MayConnect is asked about the address that a host's name stands for. An error means that nothing was sent.
func (w *Window) SendRequest(ctx context.Context, sent step.HTTP, mayConnect func(address string) error) (*journal.Reply, error) {
	t, err := w.tab(ctx)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, writeTimeout, fmt.Errorf("no answer in %s", writeTimeout))
	defer cancel()
	var connected atomic.Bool
	request, err := w.newRequest(httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { connected.Store(true) }}), sent)
	if err != nil {
		return nil, err
	}
	transport := w.browser.route.Transport()
	transport.DialContext = dialer(mayConnect)
	reply := &journal.Reply{Request: journal.Request{Method: sent.Method, Path: request.URL.Path, Write: sent.Writes()}}
	client := http.Client{
		Transport: asBrowser{t, transport},
		CheckRedirect: func(next *http.Request, via []*http.Request) error {
			if !follows(sent, reply, next, via) {
				return http.ErrUseLastResponse
			}
			return nil
		},
	}
	response, err := client.Do(request)
	if err != nil {
		reply.Failure, reply.Unsent = failureOf(ctx, err), !connected.Load()
		return reply, nil
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(io.LimitReader(response.Body, longestReply))
	reply.Status, reply.Header, reply.Body = response.StatusCode, response.Header, string(body)
	reply.RetryAfter = retryAfter(headers{"Retry-After": response.Header.Get("Retry-After"), "Date": response.Header.Get("Date")})
	if err != nil {
		reply.Failure = failureOf(ctx, err)
	}
	if reply.Write {
		reply.Refusal, reply.Partial = refusalIn(reply.Body), tellsOfSuccess(body)
		reply.SignIn = reply.SignIn || strings.HasPrefix(response.Header.Get("Content-Type"), "text/html") && isSignInForm(body)
	}
	return reply, nil
}

func (w *Window) newRequest(ctx context.Context, sent step.HTTP) (*http.Request, error) {
	version, err := call(ctx, w.browser.root, cdpbrowser.GetVersion, cdp.Empty{})
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, sent.Method, sent.URL, strings.NewReader(sent.Body))
	if err != nil {
		return nil, fmt.Errorf("%w; correct the address", err)
	}
	request.Header, request.URL.RawQuery = headersOf(sent), strings.ReplaceAll(request.URL.RawQuery, " ", "%20")
	e := w.options.Emulation
	for name, value := range map[string]string{"Accept": "application/json, */*;q=0.8", "Accept-Language": e.Locale, "User-Agent": cmp.Or(e.UserAgent(w.options.version), version.UserAgent)} {
		if value != "" && request.Header.Get(name) == "" {
			request.Header.Set(name, value)
		}
	}
	if sent.User != "" {
		request.SetBasicAuth(sent.User, sent.Password)
	}
	return request, nil
}

// follows says whether a redirect is followed, and notes in the reply where it leads.
func follows(sent step.HTTP, reply *journal.Reply, next *http.Request, via []*http.Request) bool {
	from, status := via[len(via)-1], next.Response.StatusCode
	if challenge.IsSignInAddress(next.URL.String()) && next.Method == http.MethodGet {
		reply.SignIn, reply.SignInFirst = true, reply.Redirects == 0
		return false
	}
	// After "moved permanently" a write would go on as a GET, whose success would pass for its own.
	dropsWrite := status == http.StatusMovedPermanently && next.Method != from.Method
	if dropsWrite || sent.Status/100 == 3 || len(via) > mostRedirects || storagestate.OriginOf(next.URL.String()) != storagestate.OriginOf(sent.URL) {
		reply.Location = next.URL.Redacted()
		return false
	}
	if next.Method != from.Method {
		reply.Redirects++
	}
	return true
}

// dialer connects as a browser does, to which every name under .localhost is this machine.
func dialer(mayConnect func(address string) error) func(ctx context.Context, network, address string) (net.Conn, error) {
	direct := net.Dialer{Control: func(_, address string, _ syscall.RawConn) error { return mayConnect("http://" + address) }}
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		if host, port, _ := net.SplitHostPort(address); strings.HasSuffix(strings.ToLower(host), ".localhost") {
			address = net.JoinHostPort("localhost", port)
		}
		return direct.DialContext(ctx, network, address)
	}
}

func failureOf(ctx context.Context, err error) string {
	if wrapped, is := errors.AsType[*url.Error](err); is {
		err = wrapped.Err
	}
	if _, untrusted := errors.AsType[*tls.CertificateVerificationError](err); untrusted {
		return err.Error() + "; to trust the certificate, set ERRAND_CA_CERT to a file with it or its authority's"
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return "the connection closed by the server"
	}
	return cmp.Or(context.Cause(ctx), err).Error()
}
