package storagestate

import (
	"maps"
	"net"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"
)

// Owner returns the domain that someone registered for an address's host, or else the host itself.
func Owner(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return ownerOfHost(u.Hostname())
}

func ownerOfHost(host string) string {
	host = strings.ToLower(strings.Trim(host, ".[]"))
	if owner, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil && net.ParseIP(host) == nil {
		return owner
	}
	return host
}

func (s State) owners() []string {
	owners := map[string]bool{}
	for _, c := range s.Cookies {
		owners[ownerOfHost(c.Domain)] = true
	}
	for origin := range s.Origins {
		owners[Owner(origin)] = true
	}
	return slices.Sorted(maps.Keys(owners))
}

// Serves reports whether the state has anything for the owner of an address.
func (s State) Serves(address string) bool { return slices.Contains(s.owners(), Owner(address)) }

// Hosts names some of those that it has something for.
func (s State) Hosts() string {
	owners := s.owners()
	return strings.Join(owners[:min(len(owners), 5)], ", ")
}

// Within returns the state less the cookies of all but the owners of these addresses.
func (s State) Within(addresses []string) State {
	owners := map[string]bool{}
	for _, address := range addresses {
		owners[Owner(address)] = true
	}
	s.Cookies = except(s.Cookies, func(c Cookie) bool { return !owners[ownerOfHost(c.Domain)] && !owners[Owner(c.Partition.Site)] })
	return s
}
