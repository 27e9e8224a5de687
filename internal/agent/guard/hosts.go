package guard

import (
	"cmp"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"
)

// AnyHost, in a list of hosts, stands for all.
const AnyHost = "*"

// Hosts is a list that the user wrote. A name covers its subdomains, and without a port every port.
type Hosts []host

type host struct{ name, port string }

var hostName = regexp.MustCompile(`^[a-z0-9_-]+(\.[a-z0-9_-]+)*$`)

// ParseHosts reads hosts as people write them: alone, as addresses, or several with commas between.
func ParseHosts(texts ...string) (hosts Hosts, err error) {
	for _, list := range texts {
		for text := range strings.SplitSeq(list, ",") {
			h, ok := parseHost(strings.TrimSpace(text))
			if !ok {
				return nil, fmt.Errorf("%q is not a host; write one like example.com or localhost:3000", text)
			}
			hosts = append(hosts, h)
		}
	}
	return hosts, nil
}

func parseHost(text string) (host, bool) {
	if text == AnyHost || net.ParseIP(text) != nil {
		return host{name: canonical(text)}, true
	}
	if !strings.Contains(text, "://") {
		text = "//" + text
	}
	u, err := url.Parse(strings.NewReplacer("//*.", "//", "//.", "//").Replace(text))
	if err != nil {
		return host{}, false
	}
	h := host{canonical(u.Hostname()), u.Port()}
	_, err = strconv.ParseUint(cmp.Or(h.port, "0"), 10, 16)
	return h, err == nil && u.User == nil && (hostName.MatchString(h.name) || net.ParseIP(h.name) != nil)
}

// canonical spells a name as the browser will.
func canonical(name string) string {
	if ip := net.ParseIP(name); ip != nil {
		return ip.String()
	}
	name = strings.TrimSuffix(strings.ToLower(name), ".")
	if ascii, err := idna.Punycode.ToASCII(name); err == nil {
		return ascii
	}
	return name
}

// hasSubdomains is false for an IP address, and for a name such as "localhost" or "com".
func (h host) hasSubdomains() bool {
	return strings.Contains(h.name, ".") && net.ParseIP(h.name) == nil
}

func (h host) String() string {
	if h.port == "" && !strings.Contains(h.name, ":") {
		return h.name
	}
	return strings.TrimSuffix(net.JoinHostPort(h.name, h.port), ":")
}

// Has reports whether the list covers an address.
func (hosts Hosts) Has(address string) bool {
	at, ok := originOf(address)
	return ok && slices.ContainsFunc(hosts, func(h host) bool {
		named := at.name == h.name || h.hasSubdomains() && strings.HasSuffix(at.name, "."+h.name)
		return h.name == AnyHost || named && (h.port == "" || h.port == at.port)
	})
}

// With adds the hosts of some addresses. An empty list limits nothing, and so stays empty.
func (hosts Hosts) With(addresses ...string) Hosts {
	for _, address := range addresses {
		if at, ok := originOf(address); ok && len(hosts) > 0 {
			hosts = append(slices.Clip(hosts), at.written())
		}
	}
	return hosts
}

// Strings returns the hosts as ParseHosts reads them.
func (hosts Hosts) Strings() (texts []string) {
	for _, h := range hosts {
		texts = append(texts, h.String())
	}
	return texts
}

// Patterns spells the list out as a browser's proxy rules do. It is nil for a list that limits nothing.
func (hosts Hosts) Patterns() (patterns []string) {
	for _, h := range hosts {
		if h.name == AnyHost {
			return nil
		}
		if patterns = append(patterns, h.String()); h.hasSubdomains() {
			patterns = append(patterns, "*."+h.String())
		}
	}
	return patterns
}

// origin is where a web address leads.
type origin struct {
	host
	secure bool
}

func originOf(address string) (origin, bool) {
	// The rest may be such as only a browser would take.
	scheme, rest, _ := strings.Cut(address, "://")
	if end := strings.IndexAny(rest, `/\?#`); end >= 0 {
		rest = rest[:end]
	}
	u, err := url.Parse(scheme + "://" + rest[strings.LastIndex(rest, "@")+1:])
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return origin{}, false
	}
	secure := u.Scheme == "https"
	usualPort := "80"
	if secure {
		usualPort = "443"
	}
	return origin{host{canonical(u.Hostname()), cmp.Or(u.Port(), usualPort)}, secure}, true
}

// written is its host as a person would write it, without a usual port.
func (o origin) written() host {
	if o.port == "80" || o.port == "443" {
		o.port = ""
	}
	return o.host
}

func (o origin) String() string { return o.written().String() }

// site is what one owner registers, so that app.example.com and login.example.com are one. On another port is another program.
func (o origin) site() string {
	if domain, err := publicsuffix.EffectiveTLDPlusOne(o.name); err == nil && o.hasSubdomains() {
		o.name = domain
	}
	return o.String()
}

// siteOf is "" for what is no web address.
func siteOf(address string) string {
	if at, ok := originOf(address); ok {
		return at.site()
	}
	return ""
}

// hostOf names an address's host for a message.
func hostOf(address string) string {
	if at, ok := originOf(address); ok {
		return at.String()
	}
	return "a page with no web address"
}
