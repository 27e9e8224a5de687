package apps

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/platform/weburl"
)

// Within reports whether an address is on a site as a person writes it. A name covers its subdomains, and without a port every port.
// Two paths disagree only if neither leads to the other, as those of two projects on one host do.
func Within(address, site string) bool {
	at, named := parsed(address), parsed(site)
	host, wanted := hostName(at), hostName(named)
	sameHost := strings.TrimPrefix(host, "www.") == strings.TrimPrefix(wanted, "www.") || strings.HasSuffix(host, "."+wanted)
	samePort := named.Port() == "" || named.Port() == cmp.Or(at.Port(), map[string]string{"http": "80", "https": "443"}[at.Scheme])
	path, wantedPath := folder(at), folder(named)
	return sameHost && samePort && (strings.HasPrefix(path, wantedPath) || strings.HasPrefix(wantedPath, path))
}

// Covers reports whether an address is an app's. A built-in app stands for a product, which has other hosts
// under its domain or with its name in them: one for each country, and those of people who run it themselves.
func Covers(a App, address string) bool {
	home, host := parsed(a.URL), hostName(parsed(address))
	if a.Own {
		return Within(address, Origin(a.URL))
	}
	domain, _ := publicsuffix.EffectiveTLDPlusOne(home.Hostname()) // the built-in addresses all have one
	labels := strings.FieldsFunc(host, func(r rune) bool { return r == '.' || r == '-' })
	return Within(address, domain) || slices.Contains(labels, key(a.Name))
}

// Origin is an address's scheme, host and port.
func Origin(address string) string {
	at := parsed(address)
	return at.Scheme + "://" + at.Host
}

// Plain is an address's host and path, which is all that a message needs of it.
func Plain(address string) string {
	at := parsed(address)
	return at.Host + strings.TrimSuffix(at.Path, "/")
}

// parsed is empty for what is no address.
func parsed(text string) *url.URL {
	address, _ := weburl.Parse(task.WithSecrets(text, nil))
	if at, err := url.Parse(address); err == nil {
		return at
	}
	return new(url.URL)
}

func hostName(at *url.URL) string {
	name := strings.TrimSuffix(strings.ToLower(at.Hostname()), ".")
	if name == "127.0.0.1" || name == "::1" {
		return "localhost"
	}
	return name
}

func folder(at *url.URL) string { return strings.ToLower(strings.TrimSuffix(at.Path, "/")) + "/" }
