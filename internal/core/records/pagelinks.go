package records

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/page"
)

// The links that say which page they lead to in any language: by a number, or by their address.

var pageInPath = regexp.MustCompile(`/page/(\d+)/?$`)

// pageAddress is an address, taken apart into that of its list and a place in that.
type pageAddress struct {
	list string
	// page is its number, or 0 if it has none, and offset counts the records before it.
	page, offset int
}

func readPageAddress(address string) (a pageAddress) {
	u, err := url.Parse(address)
	if err != nil {
		return pageAddress{list: address}
	}
	query := u.Query()
	if found := pageInPath.FindStringSubmatch(u.Path); found != nil {
		u.Path, a.page = strings.TrimSuffix(u.Path, found[0]), number(found[1])
	}
	for name := range query {
		n, err := strconv.Atoi(query.Get(name))
		switch lower := strings.ToLower(name); {
		case err != nil:
			continue
		case lower == "page" || lower == "paged" || lower == "pg":
			a.page = n
		case lower == "offset" || lower == "skip":
			a.offset = n
		default:
			continue
		}
		query.Del(name)
	}
	a.list = u.Host + strings.TrimSuffix(u.Path, "/") + "?" + query.Encode()
	return a
}

// pageLinks are the links to other pages of the address that is open. Later leads to any that comes after it.
type pageLinks struct{ next, back, later *page.Element }

func linksByAddress(s *page.Snapshot, controls []*page.Element) (found pageLinks) {
	here, nearest := readPageAddress(s.URL), 0
	ahead := map[int]*page.Element{}
	for _, link := range page.Filter(controls, (*page.Element).Leads) {
		there := readPageAddress(link.Href)
		switch pages, rows := there.page-here.page, there.offset-here.offset; {
		case there.list != here.list:
		case pages > 0 && rows == 0:
			ahead[pages], found.later = link, link
		case pages == 0 && rows > 0 && (nearest == 0 || rows < nearest):
			found.next, nearest = link, rows
		case pages < 0 || rows < 0:
			found.back = link
		}
	}
	// A first page with no number is 0 on some sites and 1 on others, so links to both 1 and 2 settle nothing.
	if here.page > 0 {
		found.next = cmp.Or(ahead[1], found.next)
	} else if ahead[1] == nil || ahead[2] == nil {
		found.next = cmp.Or(ahead[1], ahead[2], found.next)
	}
	return found
}

// pageNumbers returns the controls that lead to pages by their numbers, and the number of the page that is shown.
func pageNumbers(around []*page.Element) (numbers map[int]*page.Element, current int) {
	var run []*page.Element
	for _, e := range around {
		if n, err := strconv.Atoi(e.Shown()); err != nil || n < 1 || e.Is(page.Editable) || e.Has("option", "combobox") || len(run) > 0 && run[len(run)-1].Contains(e) {
			continue
		}
		if len(run) > 0 && (!run[len(run)-1].Box.Level(e.Box) || run[len(run)-1].Box.Gap(e.Box) > 90) {
			if isPageRun(run) {
				break
			}
			run = nil
		}
		run = append(run, e)
	}
	if !isPageRun(run) {
		return nil, 0
	}
	numbers = map[int]*page.Element{}
	for _, e := range run {
		control := e.Closest(isControl)
		if numbers[number(e.Shown())] = control; control == nil || isCurrent(e) || isCurrent(control) || !isEnabled(control) {
			current = number(e.Shown())
		}
	}
	return numbers, current
}

// isPageRun tells "1 2 3" from the "10 25 50" that sets how many rows a page has.
func isPageRun(run []*page.Element) bool {
	for i := 1; i < len(run); i++ {
		if number(run[i].Shown()) == number(run[i-1].Shown())+1 {
			return slices.ContainsFunc(run, func(e *page.Element) bool { return e.Closest(isControl) != nil })
		}
	}
	return false
}

// PageLink returns the control for a page's number. It serves a pager that does not mark which page is shown.
func (l *List) PageLink(n int) *page.Element {
	numbers, _ := pageNumbers(l.ownSection(l.surroundings()))
	return numbers[n]
}
