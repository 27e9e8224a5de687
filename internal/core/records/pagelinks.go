package records

import (
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/page"
)

// A link's address says which page of a list it leads to, whatever language its words are in.

var pageInPath = regexp.MustCompile(`/page/(\d+)/?$`)

// pageAddress is an address, taken apart into that of its list and a place in that.
type pageAddress struct {
	list string
	// page and offset are the numbers of the pages and of the records before it.
	page, offset int
}

func readPageAddress(address string) (a pageAddress) {
	u, err := url.Parse(address)
	if err != nil {
		return pageAddress{list: address}
	}
	query, pageNumber := u.Query(), 1
	if found := pageInPath.FindStringSubmatch(u.Path); found != nil {
		u.Path, pageNumber = strings.TrimSuffix(u.Path, found[0]), number(found[1])
	}
	for name := range query {
		n, err := strconv.Atoi(query.Get(name))
		switch lower := strings.ToLower(name); {
		case err != nil:
			continue
		case lower == "page" || lower == "paged" || lower == "pg":
			pageNumber = n
		case lower == "offset" || lower == "skip":
			a.offset = n
		default:
			continue
		}
		query.Del(name)
	}
	a.list, a.page = u.Host+strings.TrimSuffix(u.Path, "/")+"?"+query.Encode(), pageNumber-1
	return a
}

// linksByAddress returns the links to the next page of the address that is open, and to the one before it.
func linksByAddress(controls []*page.Element) (forward, backward *page.Element) {
	links := page.Filter(controls, (*page.Element).Leads)
	if len(links) == 0 {
		return nil, nil
	}
	here, nearest := readPageAddress(links[0].Snapshot().URL), 0
	for _, link := range links {
		there := readPageAddress(link.Href)
		switch pages, rows := there.page-here.page, there.offset-here.offset; {
		case there.list != here.list:
		case pages == 1 && rows == 0:
			forward = link
		case pages == 0 && rows > 0 && (nearest == 0 || rows < nearest):
			forward, nearest = link, rows
		case pages < 0 || rows < 0:
			backward = link
		}
	}
	return forward, backward
}
