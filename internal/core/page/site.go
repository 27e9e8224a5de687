package page

import (
	"net"
	"net/url"
	"strings"

	"golang.org/x/net/publicsuffix"
)

// Site returns the domain that someone registered for an address's host, or else the host itself.
func Site(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return SiteOfHost(u.Hostname())
}

// SiteOfHost is Site for a host name or a cookie's domain.
func SiteOfHost(host string) string {
	host = strings.ToLower(strings.Trim(host, ".[]"))
	if site, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil && net.ParseIP(host) == nil {
		return site
	}
	return host
}
