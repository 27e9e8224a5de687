package rules

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/lang/task"
)

// Addresses that hold what an earlier step has read.

// asVisit reads "Go to {{link}}" as a visit, if what was read is an address. Any other value names something to click.
func (h *stepExecutor) asVisit(c grammar.Command) (visit grammar.Command, is bool) {
	words := english.Read(c.Target.Words)
	if c.Intent != grammar.Open || c.Modifier != "" || len(words) != 1 || !strings.HasPrefix(words[0].Text, "{{") {
		return c, false
	}
	// A record may well be named "shop.test" or "/home".
	address := h.fillIn(words[0].Text)
	return grammar.Command{Intent: grammar.Visit, Value: words[0].Text}, strings.Contains(address, "://") && grammar.IsAddress(address)
}

var writtenHost = regexp.MustCompile(`^(\w+://)?[^/?#]*`)

// fillAddress puts in what has been read. A value that starts the address goes in as it is, and any other as one part of it,
// which cannot add a folder or a parameter. fromPage says that a value has had a say in the host.
func (h *stepExecutor) fillAddress(written string) (address string, fromPage bool, err error) {
	whole := strings.HasPrefix(written, "{{")
	address = task.Fill(written, func(name string) (string, bool) {
		variable := "{{" + name + "}}"
		value := strings.TrimSpace(h.fillIn(variable))
		switch {
		case whole:
			whole = false
			return value, true
		case strings.Trim(value, ".") == "":
			err = fmt.Errorf("%s is %q, so the address would be that of another page; check the step that reads it", variable, value)
		}
		return strings.ReplaceAll(url.QueryEscape(value), "+", "%20"), value != variable
	})
	return address, task.HasBraces(writtenHost.FindString(written)), err
}

// isOn reports whether an address is on a site as a step writes it, and within any folder that the step gives.
func isOn(address, site string) bool {
	at, err := url.Parse(address)
	named, namedErr := url.Parse(site)
	if err != nil || namedErr != nil {
		return false
	}
	host, wanted := "."+strings.ToLower(at.Host), "."+strings.TrimPrefix(strings.ToLower(named.Host), "www.")
	return strings.HasSuffix(host, wanted) && strings.HasPrefix(at.Path+"/", strings.TrimSuffix(named.Path, "/")+"/") &&
		(named.RawQuery == "" || named.RawQuery == at.RawQuery) && strings.HasPrefix(at.Fragment, named.Fragment)
}

func hrefOf(link *page.Element) (string, error) {
	const longest = 500 // a snapshot cuts an address there
	switch {
	case link.Href == "":
		return "", fmt.Errorf("%s has no address; click it, and then read the URL", link)
	case len(link.Href) >= longest:
		return "", fmt.Errorf("the address of %s is too long to be read whole; click it, and then read the URL", link)
	}
	return link.Href, nil
}
