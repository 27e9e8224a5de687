package memory

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/template"
)

var identifier = regexp.MustCompile(`[^/]*\d[^/]*`)

// kindOf is a page's path with its ids left open, and whether a dialog is over it.
func kindOf(s *page.Snapshot) string {
	address, err := url.Parse(s.URL)
	if err != nil {
		return ""
	}
	kind := "/" + strings.Trim(address.Path, "/")
	if route, _, _ := strings.Cut(address.Fragment, "?"); strings.Contains(route, "/") {
		kind += "#" + route
	}
	if kind = identifier.ReplaceAllString(kind, "*"); slices.ContainsFunc(s.Elements, func(e *page.Element) bool { return e.Is(page.Modal) }) {
		kind += " (dialog)"
	}
	return kind
}

// relative leaves out of an address what it shares with the page that it is gone to from,
// so that the plan serves a copy of the site, and stays within whichever project it starts in.
func relative(base, address string) string {
	from, fromErr := url.Parse(base)
	to, toErr := url.Parse(address)
	if fromErr != nil || toErr != nil || from.Host != to.Host {
		return address
	}
	to.Scheme, to.Host, to.User = "", "", nil
	here, there := strings.Split(strings.Trim(from.EscapedPath(), "/"), "/"), strings.Split(strings.TrimPrefix(to.EscapedPath(), "/"), "/")
	shared := 0
	for shared < min(len(here), len(there)-1) && here[shared] == there[shared] {
		shared++
	}
	if shared == 0 {
		return cmp.Or(to.String(), "/")
	}
	return "./" + strings.Repeat("../", len(here)-shared) + strings.TrimPrefix(to.String(), "/"+strings.Join(here[:shared], "/")+"/")
}

// resolve undoes relative.
func resolve(base, reference string) (string, error) {
	address, err := url.Parse(base)
	if err == nil {
		address, err = address.JoinPath("/").Parse(reference)
	}
	if err != nil || address.Scheme != "http" && address.Scheme != "https" {
		return "", fmt.Errorf("the plan goes to %q, which is no http or https address; correct it in the flow, or learn the task again with --clear-cache", reference)
	}
	return address.String(), nil
}

// escaped returns the values as an address has them, with this for each space.
func escaped(values template.Values, space string) (all template.Values) {
	for _, value := range values {
		all = append(all, strings.ReplaceAll(url.QueryEscape(value), "+", space))
	}
	return all
}

// abstractAddress puts parameters in an address for the values, and says how it writes a space.
func abstractAddress(address string, values template.Values) (text, space string) {
	for _, space := range []string{"%20", "+", "_"} {
		if in := escaped(values, space); in.Abstract(address) != address && in.Fill(in.Abstract(address)) == address {
			return in.Abstract(address), space
		}
	}
	return address, ""
}
