// Package proxy says how the browser reaches a site: by which proxy, and trusting which certificates.
// Where Chromium cannot be told that, a [Relay] on this machine does it for the browser.
package proxy

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/http/httpproxy"
)

// Route is the way to all sites. The zero value leaves it to the browser and its system.
type Route struct {
	// HTTP and HTTPS are the proxies for addresses of each scheme, or nil.
	HTTP, HTTPS *url.URL
	// Bypass has the hosts that are reached directly, as NO_PROXY writes them. This machine is one, unless Loopback is set.
	Bypass   []string
	Loopback bool
	// Direct says that not even the system's proxy is used.
	Direct bool
	Trust  *Trust
}

var defaultPorts = map[string]string{"http": "80", "https": "443", "socks5": "1080"}

// Parse reads a proxy's address, and is nil for none. Its error does not repeat the text, which may hold a password.
func Parse(text string) (*url.URL, error) {
	if text == "" {
		return nil, nil
	}
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" || strings.ContainsAny(u.Host, ";,=") || strings.Trim(u.Path, "/")+u.RawQuery+u.Fragment != "" {
		return nil, errors.New("write it like http://NAME:PASSWORD@proxy.example.com:3128, with any of / ? # % in the password escaped, as in %23")
	}
	if u.Scheme == "socks5h" || u.Scheme == "socks" {
		u.Scheme = "socks5" // the proxy looks up names in either case
	}
	if defaultPorts[u.Scheme] == "" {
		return nil, errors.New("use a proxy that speaks http, https or socks5")
	}
	return &url.URL{Scheme: u.Scheme, User: u.User, Host: hostPort(u)}, nil
}

func hostPort(u *url.URL) string {
	return net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), defaultPorts[u.Scheme]))
}

// Name is a proxy's address without its password.
func Name(proxy *url.URL) string { return proxy.Scheme + "://" + proxy.Host }

// For returns the proxy for an address, or nil.
func (r Route) For(address *url.URL) *url.URL {
	proxy, host := r.HTTP, address.Hostname()
	if address.Scheme == "https" {
		proxy = r.HTTPS
	}
	if proxy == nil {
		return nil
	}
	// The library never has a proxy for this machine.
	if r.Loopback && (host == "localhost" || net.ParseIP(host).IsLoopback()) {
		if slices.ContainsFunc(r.Bypass, func(rule string) bool { return rule == "*" || rule == host || rule == hostPort(address) }) {
			return nil
		}
		return proxy
	}
	rules := httpproxy.Config{HTTPProxy: Name(proxy), HTTPSProxy: Name(proxy), NoProxy: strings.Join(r.Bypass, ",")}
	if chosen, _ := rules.ProxyFunc()(address); chosen == nil { // it fails only for a CGI program
		return nil
	}
	return proxy
}

// Proxies lists those that are set.
func (r Route) Proxies() []*url.URL {
	return slices.DeleteFunc([]*url.URL{r.HTTP, r.HTTPS}, func(proxy *url.URL) bool { return proxy == nil })
}

// HasPassword reports whether a proxy is signed in to.
func (r Route) HasPassword() bool {
	return slices.ContainsFunc(r.Proxies(), func(proxy *url.URL) bool { return proxy.User != nil })
}

// NeedsRelay reports whether Chromium cannot take the route by itself. It has no way to sign in to a SOCKS proxy.
func (r Route) NeedsRelay() bool {
	return r.Trust != nil || slices.ContainsFunc(r.Proxies(), func(proxy *url.URL) bool { return proxy.Scheme == "socks5" && proxy.User != nil })
}

// NoLoopbackBypass takes back Chromium's own rule, which lets all of this machine bypass any proxy.
const NoLoopbackBypass = "<-loopback>"

// Rules writes the route as Chromium's --proxy-server and --proxy-bypass-list do. Both are empty for the zero value.
func (r Route) Rules() (server, bypass string) {
	var servers, direct []string
	if r.HTTP != nil {
		servers = append(servers, "http="+Name(r.HTTP))
	}
	if r.HTTPS != nil {
		servers = append(servers, "https="+Name(r.HTTPS))
	}
	switch {
	case r.Direct:
		return "direct://", ""
	case servers == nil:
		return "", ""
	case r.Loopback:
		direct = append(direct, NoLoopbackBypass)
	}
	for _, rule := range r.Bypass {
		switch ip := net.ParseIP(rule); {
		case ip != nil && ip.To4() == nil:
			direct = append(direct, "["+rule+"]")
		case ip != nil, strings.ContainsAny(rule, "*/["), strings.HasPrefix(rule, "."):
			direct = append(direct, rule)
		default:
			direct = append(direct, rule, "*."+rule)
		}
	}
	return strings.Join(servers, ";"), strings.Join(direct, ";")
}

// Transport takes the route for a request of errand's own. It uses no connection twice, so it never sends a request again.
func (r Route) Transport() *http.Transport {
	return &http.Transport{
		Proxy:           func(request *http.Request) (*url.URL, error) { return r.For(request.URL), nil },
		TLSClientConfig: r.tlsConfig(""), DisableKeepAlives: true, DisableCompression: true,
	}
}

func (r Route) tlsConfig(host string) *tls.Config {
	config := &tls.Config{ServerName: host}
	if r.Trust != nil {
		config.RootCAs = r.Trust.withSystem
	}
	return config
}

// Unreachable is the error of a proxy that is dead.
func Unreachable(proxy *url.URL, cause error) error {
	return fmt.Errorf("the proxy %s cannot be reached (%w); check that it is up, or correct ERRAND_PROXY, HTTPS_PROXY or HTTP_PROXY", Name(proxy), cause)
}

// Unauthorized is the error of a proxy that answers 407.
func Unauthorized(proxy *url.URL) error {
	if proxy.User != nil {
		return fmt.Errorf("the proxy %s refused the name and password in its address; correct them", Name(proxy))
	}
	return fmt.Errorf("the proxy %s asks for a name and password; set ERRAND_PROXY to %s://NAME:PASSWORD@%s", Name(proxy), proxy.Scheme, proxy.Host)
}

// Refused is the error of a proxy that does not connect to a host.
func Refused(proxy *url.URL, host string, cause error) error {
	return fmt.Errorf("the proxy %s did not connect to %s (%w); check that the site is up and the proxy allows it, or add the host to NO_PROXY", Name(proxy), host, cause)
}
