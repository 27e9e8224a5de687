package e2e

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// gateway is a proxy that wants a password, and remembers the hosts that it has connected to.
type gateway struct {
	mu    sync.Mutex
	hosts []string
}

const gatewayUser = "ada:slate-harbour-8"

func (g *gateway) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Header.Get("Proxy-Authorization") != "Basic "+base64.StdEncoding.EncodeToString([]byte(gatewayUser)) {
		w.Header().Set("Proxy-Authenticate", `Basic realm="Gateway"`)
		http.Error(w, "Who is there?", http.StatusProxyAuthRequired)
		return
	}
	if r.URL.Hostname() != "127.0.0.1" {
		http.Error(w, "Only this machine", http.StatusForbidden)
		return
	}
	g.mu.Lock()
	g.hosts = append(g.hosts, r.URL.Host)
	g.mu.Unlock()
	if r.Method != http.MethodConnect {
		(&httputil.ReverseProxy{Rewrite: func(*httputil.ProxyRequest) {}}).ServeHTTP(w, r)
		return
	}
	site, err := net.Dial("tcp", r.URL.Host)
	if err != nil {
		w.WriteHeader(http.StatusBadGateway)
		return
	}
	defer func() { _ = site.Close() }()
	if client, _, err := http.NewResponseController(w).Hijack(); err == nil {
		_, _ = io.WriteString(client, "HTTP/1.1 200 OK\r\n\r\n")
		go func() { _, _ = io.Copy(client, site); _ = client.Close() }()
		_, _ = io.Copy(site, client)
	}
}

func (g *gateway) reached(address string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Contains(g.hosts, hostIn(address))
}

func hostIn(address string) string { return address[strings.Index(address, "//")+2:] }

func (u user) withEnv(settings ...string) user {
	u.env = slices.Concat(u.env, []string{"no_proxy=", "NO_PROXY="}, settings)
	return u
}

// issue makes a certificate for an address, or without one an authority. Without an issuer it signs itself.
func issue(t *testing.T, issuer *tls.Certificate, ip string, until time.Duration) tls.Certificate {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	check(t, err)
	template := &x509.Certificate{Subject: pkix.Name{CommonName: rand.Text()}, NotBefore: time.Now().AddDate(0, 0, -2), NotAfter: time.Now().Add(until), BasicConstraintsValid: true}
	if template.IsCA = ip == ""; ip != "" {
		template.IPAddresses = []net.IP{net.ParseIP(ip)}
	}
	if issuer == nil {
		issuer = &tls.Certificate{Leaf: template, PrivateKey: key}
	}
	der, err := x509.CreateCertificate(rand.Reader, template, issuer.Leaf, key.Public(), issuer.PrivateKey)
	check(t, err)
	leaf, err := x509.ParseCertificate(der)
	check(t, err)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key, Leaf: leaf}
}

func serveSecurely(t *testing.T, handler http.Handler, certificate tls.Certificate) string {
	server := httptest.NewUnstartedServer(handler)
	server.TLS, server.EnableHTTP2, server.Config.ErrorLog = &tls.Config{Certificates: []tls.Certificate{certificate}}, true, log.New(io.Discard, "", 0)
	server.StartTLS()
	t.Cleanup(server.Close)
	return server.URL
}

// trusting returns the setting that trusts a certificate.
func trusting(t *testing.T, certificate tls.Certificate) string {
	path := filepath.Join(t.TempDir(), "trusted.pem")
	check(t, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate.Leaf.Raw}), 0o600))
	return "ERRAND_CA_CERT=" + path
}

func TestProxy(t *testing.T) {
	t.Parallel()
	own := issue(t, nil, "127.0.0.1", time.Hour)
	for name, c := range map[string]struct{ secure, confined bool }{"alone": {}, "with-allow": {confined: true}, "secure-with-allow": {true, true}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g, other := new(gateway), serveHandler(t, http.NotFoundHandler())
			o := &office{extra: `<script>new WebSocket('ws://` + hostIn(other) + `')</script><script src="` + other + `"></script>`}
			u, address := newUser(t).withEnv("ERRAND_PROXY=http://"+gatewayUser+"@"+hostIn(serveHandler(t, g))), serveHandler(t, o)
			if c.secure {
				u, address = u.withEnv(trusting(t, own)), serveSecurely(t, o, own)
			}
			flags := []string{"--evidence", "none"}
			if c.confined {
				flags = append(flags, "--respect-robots", "--allow", hostIn(address))
			}
			u.run(t, address, "Click Stamp", flags...).wantSuccess(t)
			if o.wantPresses(t, 1); !g.reached(address) || g.reached(other) == c.confined {
				t.Errorf("the proxy reached the site: %t, and the other host: %t", g.reached(address), g.reached(other))
			}
			u.wantNowhere(t, "slate-harbour")
		})
	}
	live := hostIn(serveHandler(t, new(gateway)))
	// A connection's own end holds its port, so that no other test's server can take it, and accepts nothing.
	dead, err := net.Dial("tcp", live)
	check(t, err)
	t.Cleanup(func() { _ = dead.Close() })
	for name, c := range map[string]struct{ proxy, fails string }{
		"dead":           {dead.LocalAddr().String(), `the proxy http://\S+ cannot be reached`},
		"no-password":    {live, "asks for a name and password"},
		"wrong-password": {"ada:wrong@" + live, "refused the name and password"},
	} {
		for _, allow := range []string{"*", "127.0.0.1"} {
			t.Run(name+"/"+allow, func(t *testing.T) {
				t.Parallel()
				newUser(t).withEnv("ERRAND_PROXY="+c.proxy).run(t, serveHandler(t, new(office)), "Click Stamp", "--evidence", "none", "--allow", allow).wantFailure(t, c.fails)
			})
		}
	}
	t.Run("usual-variables-spare-this-machine", func(t *testing.T) {
		t.Parallel()
		newUser(t).withEnv("http_proxy="+live).run(t, serveHandler(t, new(office)), "Click Stamp", "--evidence", "none").wantSuccess(t)
	})
}

func TestCertificates(t *testing.T) {
	t.Parallel()
	authority, stranger := issue(t, nil, "", time.Hour), issue(t, nil, "127.0.0.1", time.Hour)
	good, padded := issue(t, &authority, "127.0.0.1", time.Hour), stranger
	padded.Certificate = slices.Concat(stranger.Certificate, authority.Certificate)
	for name, c := range map[string]struct {
		served  tls.Certificate
		trusted *tls.Certificate
		fails   string
	}{
		"untrusted":                {good, nil, "is not trusted .* set ERRAND_CA_CERT"},
		"by-authority":             {good, &authority, ""},
		"by-itself":                {good, &good, ""},
		"not-signed-by-its-parent": {padded, &authority, "ERRAND_CA_CERT does not cover it.*unknown authority"},
		"other-name":               {issue(t, &authority, "127.0.0.2", time.Hour), &authority, "does not cover it.*valid for 127.0.0.2"},
		"expired":                  {issue(t, &authority, "127.0.0.1", -time.Hour), &authority, "does not cover it.*expired"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u, o := newUser(t), new(office)
			if c.trusted != nil {
				u = u.withEnv(trusting(t, *c.trusted))
			}
			got := u.run(t, serveSecurely(t, o, c.served), "Click Stamp", "--evidence", "none")
			if c.fails != "" {
				got.wantFailure(t, c.fails)
				return
			}
			got.wantSuccess(t)
			o.wantPresses(t, 1)
		})
	}
}
