package engine

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/errand/errand/internal/browser/proxy"
	"github.com/errand/errand/internal/platform/config"
)

// routeOf says how the settings have sites reached.
func routeOf(s config.Settings) (route proxy.Route, err error) {
	if s.CACert != "" {
		if route.Trust, err = proxy.LoadTrust(s.CACert); err != nil {
			return route, fmt.Errorf("ERRAND_CA_CERT cannot be used: %w", err)
		}
	}
	route.Bypass = strings.FieldsFunc(strings.ToLower(s.Proxy.Bypass), func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
	switch {
	case strings.EqualFold(s.Proxy.URL, "none"):
		route.Direct = true
	case s.Proxy.URL != "":
		if route.HTTP, err = proxy.Parse(s.Proxy.URL); err != nil {
			return route, fmt.Errorf("ERRAND_PROXY cannot be used: %w", err)
		}
		route.HTTPS, route.Loopback = route.HTTP, true
	default:
		if route.HTTP, err = proxy.Parse(s.Proxy.HTTP); err != nil {
			return route, fmt.Errorf("HTTP_PROXY or ALL_PROXY cannot be used: %w, or set ERRAND_PROXY=none", err)
		}
		if route.HTTPS, err = proxy.Parse(s.Proxy.HTTPS); err != nil {
			return route, fmt.Errorf("HTTPS_PROXY or ALL_PROXY cannot be used: %w, or set ERRAND_PROXY=none", err)
		}
	}
	return route, nil
}
