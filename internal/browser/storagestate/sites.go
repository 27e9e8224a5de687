package storagestate

import (
	"maps"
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
