package proxy

import (
	"bufio"
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"

	socks "golang.org/x/net/proxy"
)

// tunnel answers a CONNECT. Only a site that the route's Trust covers is decrypted; all others are the browser's to check.
func (r *Relay) tunnel(w http.ResponseWriter, request *http.Request) {
	ctx, cancel := context.WithTimeout(request.Context(), connectTimeout)
	defer cancel()
	host := request.URL.Host
	site, err := r.route.dial(ctx, host)
	if r.note(r.failures, host, err); err != nil {
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	defer func() { _ = site.Close() }()
	conn, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	defer func() { _ = conn.Close() }()
	defer context.AfterFunc(request.Context(), func() { _ = conn.Close() })()
	_, _ = io.WriteString(conn, "HTTP/1.1 200 OK\r\n\r\n") // a browser that has left sends nothing either
	browser := buffered(conn)
	const tlsHandshake = 0x16
	if first, err := browser.reader.Peek(1); err != nil || first[0] != tlsHandshake || r.route.Trust == nil {
		splice(browser, site)
		return
	}
	// The browser may open a connection long before it uses it.
	ctx, cancel = context.WithTimeout(request.Context(), connectTimeout)
	defer cancel()
	if !r.trusts(ctx, host) {
		splice(browser, site)
	} else if near, far, err := r.route.Trust.bridge(ctx, browser, site, host); err == nil {
		splice(near, far)
	}
}

// trusts finds out on a connection of its own, since one that has failed the check is of no more use to the browser.
func (r *Relay) trusts(ctx context.Context, host string) bool {
	r.mu.Lock()
	distrust, known := r.distrust[host]
	r.mu.Unlock()
	if known {
		return distrust == nil
	}
	site, err := r.route.dial(ctx, host)
	if err != nil {
		return false
	}
	defer func() { _ = site.Close() }()
	_, err = r.route.Trust.verify(ctx, site, host, nil)
	if refusal, refused := errors.AsType[*tls.CertificateVerificationError](err); refused {
		r.note(r.distrust, host, refusal.Err)
	} else if err == nil {
		r.note(r.distrust, host, nil)
	}
	return err == nil
}

// splice copies both ways until either side ends.
func splice(a, b net.Conn) {
	pass := func(to, from net.Conn) {
		_, _ = io.Copy(to, from)
		_ = to.Close()
	}
	go pass(a, b)
	pass(b, a)
}

type bufferedConn struct {
	net.Conn
	reader *bufio.Reader
}

func buffered(conn net.Conn) bufferedConn { return bufferedConn{conn, bufio.NewReader(conn)} }

func (c bufferedConn) Read(data []byte) (int, error) { return c.reader.Read(data) }

// dial connects to a host and port by the proxy for HTTPS, as a browser does for WebSockets too.
func (r Route) dial(ctx context.Context, host string) (net.Conn, error) {
	var direct net.Dialer
	proxy := r.For(&url.URL{Scheme: "https", Host: host})
	if proxy == nil {
		conn, err := direct.DialContext(ctx, "tcp", host)
		if err != nil {
			return nil, siteDown(host, err)
		}
		return conn, nil
	}
	conn, err := direct.DialContext(ctx, "tcp", proxy.Host)
	if err != nil {
		return nil, Unreachable(proxy, err)
	}
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	through, err := r.connect(conn, proxy, host)
	if err != nil {
		_ = conn.Close()
	}
	return through, err
}

// connect asks a proxy, on a connection to it, for one to a host.
func (r Route) connect(conn net.Conn, proxy *url.URL, host string) (net.Conn, error) {
	switch proxy.Scheme {
	case "socks5":
		dialer, err := socks.FromURL(proxy, connected{conn})
		if err == nil {
			conn, err = dialer.Dial("tcp", host)
		}
		if err != nil {
			return nil, Refused(proxy, host, err)
		}
		return conn, nil
	case "https":
		conn = tls.Client(conn, r.tlsConfig(proxy.Hostname()))
	}
	request := &http.Request{Method: http.MethodConnect, URL: &url.URL{Opaque: host}, Host: host, Header: http.Header{}}
	if proxy.User != nil {
		request.Header.Set("Proxy-Authorization", basic(proxy.User))
	}
	if err := request.Write(conn); err != nil {
		return nil, Unreachable(proxy, err)
	}
	through := buffered(conn)
	response, err := http.ReadResponse(through.reader, request) //nolint:bodyclose // its body is the tunnel
	switch {
	case err != nil:
		return nil, Refused(proxy, host, err)
	case response.StatusCode == http.StatusProxyAuthRequired:
		return nil, Unauthorized(proxy)
	case response.StatusCode != http.StatusOK:
		return nil, Refused(proxy, host, errors.New(http.StatusText(response.StatusCode)))
	}
	return through, nil
}

// connected is a dialer whose connection is made already.
type connected struct{ conn net.Conn }

func (c connected) Dial(string, string) (net.Conn, error) { return c.conn, nil }

func basic(user *url.Userinfo) string {
	password, _ := user.Password()
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password))
}
