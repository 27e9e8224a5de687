package engine

import (
	"net/url"
	"strings"
	"testing"

	"github.com/errand/errand/internal/platform/config"
)

func TestTheBrowserAndTheRelayTakeOneRoute(t *testing.T) {
	for _, c := range []struct {
		proxy           config.Proxy
		server, bypass  string
		proxied, direct []string
	}{
		{direct: []string{"https://shop.test"}},
		{proxy: config.Proxy{URL: "None", HTTPS: "gate:1"}, server: "direct://", direct: []string{"https://shop.test"}},
		{
			proxy:  config.Proxy{HTTPS: "ada:p%23ss@gate:3128/", Bypass: "Own.test, 10.0.0.0/8 ::1"},
			server: "https=http://gate:3128", bypass: "own.test;*.own.test;10.0.0.0/8;[::1]",
			proxied: []string{"https://shop.test"}, direct: []string{"http://shop.test", "https://a.own.test", "https://10.1.2.3", "https://localhost"},
		},
		{
			proxy:  config.Proxy{URL: "socks5h://gate", HTTP: "other:1", Bypass: "127.0.0.1"},
			server: "http=socks5://gate:1080;https=socks5://gate:1080", bypass: "<-loopback>;127.0.0.1",
			proxied: []string{"http://localhost:3000", "https://shop.test"}, direct: []string{"http://127.0.0.1:3000"},
		},
	} {
		route, err := routeOf(config.Settings{Proxy: c.proxy})
		if server, bypass := route.Rules(); err != nil || server != c.server || bypass != c.bypass {
			t.Errorf("%+v gives %q, %q, %v", c.proxy, server, bypass, err)
		}
		for i, address := range append(c.proxied, c.direct...) {
			if u, _ := url.Parse(address); (route.For(u) != nil) != (i < len(c.proxied)) {
				t.Errorf("%+v reaches %s by %v", c.proxy, address, route.For(u))
			}
		}
	}
}

func TestABadRouteIsNamedWithoutItsPassword(t *testing.T) {
	for want, s := range map[string]config.Settings{
		"ERRAND_PROXY":         {Proxy: config.Proxy{URL: "http://ada:hunter#2@gate"}},
		"HTTPS_PROXY":          {Proxy: config.Proxy{HTTPS: "ftp://ada:hunter2@gate"}},
		"holds no certificate": {CACert: "route_test.go"},
		"ERRAND_CA_CERT":       {CACert: "absent.pem"},
	} {
		if _, err := routeOf(s); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter") {
			t.Errorf("got %v; want it to say %s", err, want)
		}
	}
}
