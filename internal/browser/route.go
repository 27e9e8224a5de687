package browser

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/chromedp/cdproto/target"

	"github.com/errand/errand/internal/browser/proxy"
)

// setRoute gives a window's context its proxy: the user's, or a relay if the allowed hosts or the route need one.
func (w *Window) setRoute(context *target.CreateBrowserContextParams) (err error) {
	route := w.browser.route
	if w.options.Only == nil && !route.NeedsRelay() {
		context.ProxyServer, context.ProxyBypassList = route.Rules()
		w.auth.signInToProxies(route.Proxies()...)
		return nil
	}
	if w.relay, err = proxy.StartRelay(route, w.mayConnect); err != nil {
		return err
	}
	go func() {
		<-w.closed
		w.relay.Close()
	}()
	w.auth.signInToProxies(w.relay.URL)
	bypass := []string{proxy.NoLoopbackBypass}
	if len(route.Proxies()) == 0 && !route.NeedsRelay() {
		bypass = append(bypass, w.options.Only...) // it is there only to stop the others
	}
	context.ProxyServer, context.ProxyBypassList = proxy.Name(w.relay.URL), strings.Join(bypass, ";")
	return nil
}

func (w *Window) mayConnect(host string) bool {
	allow := locked(w, func() RequestFilter { return w.interceptor.RequestFilter }).Request
	if w.options.Only == nil || allow == nil {
		return w.options.Only == nil
	}
	refusal := allow("http://" + host)
	if refusal != nil {
		w.update(func() { w.tellOnce(refusal.Error()) })
	}
	return refusal == nil
}

// routeFailure says what to do about a request that failed for its proxy or its certificate. It is nil for any other failure.
func (w *Window) routeFailure(address, code string, status int) error {
	u, err := url.Parse(address)
	if err != nil || code == "" && status != http.StatusProxyAuthRequired {
		return nil
	}
	via := w.browser.route.For(u)
	switch {
	case strings.Contains(code, "ERR_CERT_"):
		return w.untrusted(u, code)
	case w.relay != nil:
		return w.relay.Failure(u)
	case via == nil && (strings.Contains(code, "PROXY") || strings.Contains(code, "TUNNEL")):
		return fmt.Errorf("the browser's proxy did not connect to %s (%s); check the system's proxy settings, or set ERRAND_PROXY", u.Host, code)
	case via == nil:
		return nil
	case strings.Contains(code, "ERR_PROXY_CONNECTION_FAILED"), strings.Contains(code, "ERR_PROXY_CERTIFICATE_INVALID"):
		return proxy.Unreachable(via, errors.New(code))
	case status == http.StatusProxyAuthRequired, strings.Contains(code, "AUTH"), locked(w, func() bool { return w.auth.proxyRefused }):
		return proxy.Unauthorized(via)
	case strings.Contains(code, "TUNNEL"), strings.Contains(code, "SOCKS"):
		return proxy.Refused(via, u.Host, errors.New(code))
	}
	return nil
}

func (w *Window) untrusted(address *url.URL, code string) error {
	refusal := fmt.Sprintf("the certificate of %s is not trusted (%s)", address.Host, code)
	switch {
	case w.context == "":
		return errors.New(refusal + "; add it, or its authority's, to those of the attached browser")
	case w.relay != nil && w.relay.Distrust(address) != nil:
		return fmt.Errorf("%s, and ERRAND_CA_CERT does not cover it: %w; correct the certificate, or add its authority's to that file", refusal, w.relay.Distrust(address))
	case strings.Contains(code, "AUTHORITY"):
		return errors.New(refusal + "; to trust it, set ERRAND_CA_CERT to a file with that certificate or its authority's")
	}
	return errors.New(refusal + "; the site needs one that is in date and has its name, and if its authority is your own, set ERRAND_CA_CERT to that one's certificate")
}

// routeFlags are for a browser that has no context of ours.
func (o Options) routeFlags() []string {
	if server, bypass := o.Route.Rules(); server != "" {
		return []string{"--proxy-server=" + server, "--proxy-bypass-list=" + bypass}
	}
	return nil
}
