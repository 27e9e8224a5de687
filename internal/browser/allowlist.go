package browser

import (
	"fmt"
	"net"
	"net/http"
	"strings"

	"github.com/chromedp/cdproto/target"
)

// startAllowlistProxy gives a window's context a proxy that forwards nothing, and that only the allowed hosts bypass.
// It stops what a RequestFilter never sees: WebSockets, workers, and connections that the browser opens ahead of time.
func (w *Window) startAllowlistProxy(context *target.CreateBrowserContextParams) error {
	if w.options.Only == nil {
		return nil
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return fmt.Errorf("could not enforce the allowed hosts: %w; allow errand to listen on 127.0.0.1", err)
	}
	proxy := &http.Server{ReadHeaderTimeout: commandTimeout, Handler: http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		if reach := locked(w, func() RequestFilter { return w.interceptor.RequestFilter }).Request; reach != nil {
			if refusal := reach("http://" + r.Host); refusal != nil {
				w.update(func() { w.tellOnce(refusal.Error()) })
			}
		}
		panic(http.ErrAbortHandler)
	})}
	go func() { _ = proxy.Serve(listener) }()
	go func() {
		<-w.closed
		_ = proxy.Close()
	}()
	// The first rule takes back the browser's own, which lets all of this machine bypass any proxy.
	context.ProxyServer, context.ProxyBypassList = "http://"+listener.Addr().String(), "<-loopback>;"+strings.Join(w.options.Only, ";")
	return nil
}
