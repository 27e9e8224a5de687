package proxy

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"sync"
	"time"
)

const connectTimeout = 30 * time.Second

// Relay is a proxy on this machine for one window. It sees what no filter in the browser does: WebSockets, workers,
// and connections that are opened ahead of time.
type Relay struct {
	// URL has a password if the route does, so that the machine's other users cannot borrow the route's.
	URL *url.URL

	route  Route
	allows func(host string) bool
	server *http.Server
	stop   context.CancelFunc

	mu sync.Mutex
	// failures say why the latest connection to a host failed, and distrust why the route's Trust does not cover it, or nil if it does.
	failures, distrust map[string]error
}

// StartRelay starts a relay that takes a route to the hosts that are allowed, and connects to no other.
func StartRelay(route Route, allows func(host string) bool) (*Relay, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("could not start the browser's relay: %w; allow errand to listen on 127.0.0.1", err)
	}
	ctx, stop := context.WithCancel(context.Background())
	r := &Relay{
		URL: &url.URL{Scheme: "http", Host: listener.Addr().String()}, route: route, allows: allows, stop: stop,
		failures: map[string]error{}, distrust: map[string]error{},
	}
	if route.HasPassword() {
		r.URL.User = url.UserPassword("errand", rand.Text())
	}
	r.server = &http.Server{Handler: http.HandlerFunc(r.serve), ReadHeaderTimeout: connectTimeout, BaseContext: func(net.Listener) context.Context { return ctx }}
	// The browser sends a request again when a connection that it has used before breaks.
	r.server.SetKeepAlivesEnabled(false)
	go func() { _ = r.server.Serve(listener) }()
	return r, nil
}

// Close ends the relay and its connections.
func (r *Relay) Close() {
	r.stop()
	_ = r.server.Close()
}

// Failure says why the relay could not connect to an address, or is nil.
func (r *Relay) Failure(address *url.URL) error { return r.recall(r.failures, hostPort(address)) }

// Distrust says why the route's Trust does not cover an address, or is nil.
func (r *Relay) Distrust(address *url.URL) error { return r.recall(r.distrust, hostPort(address)) }

func (r *Relay) recall(known map[string]error, host string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return known[host]
}

func (r *Relay) note(known map[string]error, host string, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	known[host] = err
}

func (r *Relay) serve(w http.ResponseWriter, request *http.Request) {
	switch given := request.Header.Get("Proxy-Authorization"); {
	case request.URL.Host == "" || !r.allows(request.URL.Host):
		panic(http.ErrAbortHandler)
	case r.URL.User != nil && subtle.ConstantTimeCompare([]byte(given), []byte(basic(r.URL.User))) == 0:
		w.Header().Set("Proxy-Authenticate", `Basic realm="errand"`)
		w.WriteHeader(http.StatusProxyAuthRequired)
	case request.Method == http.MethodConnect:
		r.tunnel(w, request)
	default:
		r.forward(w, request)
	}
}

// forward passes on a request in plain HTTP. If that fails it gives no answer, which would pass for the site's.
func (r *Relay) forward(w http.ResponseWriter, request *http.Request) {
	host, proxy := hostPort(request.URL), r.route.For(request.URL)
	r.note(r.failures, host, nil)
	forwarder := httputil.ReverseProxy{
		Transport: r.route.Transport(), FlushInterval: -1, ErrorLog: log.New(io.Discard, "", 0),
		Rewrite: func(p *httputil.ProxyRequest) { p.Out.URL.RawQuery = p.In.URL.RawQuery },
		ModifyResponse: func(response *http.Response) error {
			if response.StatusCode == http.StatusProxyAuthRequired && proxy != nil {
				return Unauthorized(proxy)
			}
			return nil
		},
		ErrorHandler: func(_ http.ResponseWriter, _ *http.Request, err error) {
			if op, ok := errors.AsType[*net.OpError](err); ok && proxy != nil && op.Op == "proxyconnect" {
				err = Unreachable(proxy, op.Err)
			} else if ok && proxy != nil && op.Op == "socks connect" {
				err = Refused(proxy, host, op.Err)
			} else if ok && op.Op == "dial" {
				err = siteDown(host, err)
			}
			r.note(r.failures, host, err)
			panic(http.ErrAbortHandler)
		},
	}
	forwarder.ServeHTTP(w, request)
}

func siteDown(host string, cause error) error {
	return fmt.Errorf("%s cannot be reached (%w); check the address, and that the site is up", host, cause)
}
