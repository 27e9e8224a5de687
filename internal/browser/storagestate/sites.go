package storagestate

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/page"
)

func (s State) owners() []string {
	owners := map[string]bool{}
	for _, c := range s.Cookies {
		owners[page.SiteOfHost(c.Domain)] = true
	}
	for origin := range s.Origins {
		owners[page.Site(origin)] = true
	}
	return slices.Sorted(maps.Keys(owners))
}

// Serves reports whether the state has anything for the owner of an address.
func (s State) Serves(address string) bool { return slices.Contains(s.owners(), page.Site(address)) }

// Hosts names some of those that it has something for.
func (s State) Hosts() string {
	owners := s.owners()
	return strings.Join(owners[:min(len(owners), 5)], ", ")
}

// Within returns the state less the cookies of all but the owners of these addresses.
func (s State) Within(addresses []string) State {
	owners := map[string]bool{}
	for _, address := range addresses {
		owners[page.Site(address)] = true
	}
	s.Cookies = except(s.Cookies, func(c Cookie) bool { return !owners[page.SiteOfHost(c.Domain)] && !owners[page.Site(c.Partition.Site)] })
	return s
}

// Split returns what the state has for the owner of an address, and all the rest.
func (s State) Split(address string) (own, rest State) {
	owner := page.Site(address)
	own, rest = s, s
	own.Cookies = except(s.Cookies, func(c Cookie) bool { return page.SiteOfHost(c.Domain) != owner })
	rest.Cookies = except(s.Cookies, func(c Cookie) bool { return page.SiteOfHost(c.Domain) == owner })
	own.Origins, rest.Origins = maps.Clone(s.Origins), maps.Clone(s.Origins)
	maps.DeleteFunc(own.Origins, func(origin string, _ Origin) bool { return page.Site(origin) != owner })
	maps.DeleteFunc(rest.Origins, func(origin string, _ Origin) bool { return page.Site(origin) == owner })
	return own, rest
}

// OfHost returns the cookies that only the host of an address gets.
func (s State) OfHost(address string) State {
	host := hostOf(address)
	return State{Began: s.Began, Cookies: except(s.Cookies, func(c Cookie) bool { return c.Domain != host })}
}

// Beside returns what of a site's state to add to a window that holds another. The site's own cookies and storage win.
// For any other host, such as that of a shared sign-in service, what the window holds is newer.
func (s State) Beside(held State, address string) State {
	host := hostOf(address)
	_, has := contents(held.Cookies, cookieEntry)
	s.Cookies = except(s.Cookies, func(c Cookie) bool {
		key, _ := cookieEntry(c)
		sent := c.Domain == host || strings.HasPrefix(c.Domain, ".") && strings.HasSuffix("."+host, c.Domain)
		return !sent && has[key] != ""
	})
	s.Origins = maps.Clone(s.Origins)
	maps.DeleteFunc(s.Origins, func(origin string, _ Origin) bool {
		return origin != OriginOf(address) && !held.Origins[origin].Empty()
	})
	return s
}

func hostOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.ToLower(u.Hostname())
}
