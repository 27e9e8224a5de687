package proxy

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
)

// serveSOCKS is a proxy that takes only ada's password, and leads to one site whatever it is asked for.
func serveSOCKS(t *testing.T, site string) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	serve := func(conn net.Conn) {
		defer func() { _ = conn.Close() }()
		in := bufio.NewReader(conn)
		counted := func(after int) string {
			_, _ = in.Discard(after)
			length, _ := in.ReadByte()
			text := make([]byte, length)
			_, _ = io.ReadFull(in, text)
			return string(text)
		}
		counted(1)
		_, _ = conn.Write([]byte{5, 2})
		if counted(1)+":"+counted(0) != "ada:right" {
			_, _ = conn.Write([]byte{1, 1})
			return
		}
		_, _ = conn.Write([]byte{1, 0})
		_, _ = in.Discard(10) // a request for an IPv4 address
		if far, err := net.Dial("tcp", site); err == nil {
			_, _ = conn.Write([]byte{5, 0, 0, 1, 0, 0, 0, 0, 0, 0})
			splice(conn, far)
		}
	}
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go serve(conn)
		}
	}()
	return listener.Addr().String()
}

func TestARelaySignsInToASOCKSProxyForItsBrowserAlone(t *testing.T) {
	echo := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, r.URL.RawQuery+r.Header.Get("Proxy-Authorization"))
	})
	for _, site := range []*httptest.Server{httptest.NewServer(echo), httptest.NewTLSServer(echo)} {
		defer site.Close()
		address, _ := url.Parse(site.URL + "/?a;b")
		get := func(password string, withToken bool) (body string, failure error) {
			via, _ := Parse("socks5://ada:" + password + "@" + serveSOCKS(t, address.Host))
			relay, err := StartRelay(Route{HTTP: via, HTTPS: via, Loopback: true}, func(string) bool { return true })
			if err != nil {
				t.Fatal(err)
			}
			defer relay.Close()
			through := *relay.URL
			if !withToken {
				through.User = nil
			}
			transport := site.Client().Transport.(*http.Transport).Clone()
			transport.Proxy = http.ProxyURL(&through)
			if response, err := (&http.Client{Transport: transport}).Get(address.String()); err == nil {
				defer func() { _ = response.Body.Close() }()
				content, _ := io.ReadAll(response.Body)
				body = string(content)
			}
			return body, relay.Failure(address)
		}
		if body, failure := get("right", true); body != "a;b" || failure != nil {
			t.Errorf("%s gave %q, %v", address, body, failure)
		}
		if body, _ := get("right", false); body != "" {
			t.Errorf("%s gave %q to a stranger", address, body)
		}
		if _, failure := get("wrong", true); failure == nil || !strings.Contains(failure.Error(), "authentication failed") {
			t.Errorf("with a wrong password, %s failed with %v", address, failure)
		}
	}
}
