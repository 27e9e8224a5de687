package task

import (
	"net"
	"net/url"
	"path"
	"strings"

	"golang.org/x/net/idna"

	"github.com/errand/errand/internal/platform/weburl"
)

// PageOf returns one text for all the ways to write the address of a page. It is for comparing, and cannot be opened.
func PageOf(address string) string {
	whole, err := weburl.Parse(address)
	if strings.HasPrefix(address, "/") {
		whole, err = address, nil
	}
	u, parseErr := url.Parse(whole)
	if err != nil || parseErr != nil || u.Opaque != "" {
		return address
	}
	host := strings.TrimPrefix(strings.TrimSuffix(strings.ToLower(u.Hostname()), "."), "www.")
	if ascii, err := idna.Punycode.ToASCII(host); err == nil {
		host = ascii
	}
	if host == "127.0.0.1" || host == "::1" {
		host = "localhost"
	}
	if port := u.Port(); port != "" && port != map[string]string{"http": "80", "https": "443"}[u.Scheme] {
		host = net.JoinHostPort(host, port)
	}
	query := u.RawQuery
	if values, err := url.ParseQuery(query); err == nil {
		query = values.Encode()
	}
	// The fragment stays, as many apps keep their route in it.
	page := url.URL{User: u.User, Host: host, Path: path.Clean("/" + u.Path), RawQuery: query, Fragment: strings.TrimRight(u.Fragment, "/")}
	return page.String()
}
