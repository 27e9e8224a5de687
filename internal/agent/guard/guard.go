// Package guard decides where a run may go, where a secret may be typed, and what needs a person's approval.
// It goes by the user's words and the page alone. Nothing that a model says counts.
package guard

import (
	"context"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// Rules are what the user has said.
type Rules struct {
	// Task is the user's own words, with the values of their variables.
	Task string
	// Sites are addresses on the task's own sites: its start, and those that it names.
	Sites []string
	// Guessed says that a model chose the start of a task that has secrets. That is then not among the Sites.
	Guessed bool
	// Allow, unless it is empty, has the only hosts that may be reached.
	Allow Hosts
	// Robots is nil unless robots.txt is to be obeyed.
	Robots *Robots
	// Yes approves every action, and Reviewed those of plans, which the user has chosen as a flow.
	Yes, Reviewed bool
}

// Guard serves one run. Only AllowRequest, Open and the function from Bounds may be used concurrently.
type Guard struct {
	rules Rules
	// been holds the sites that the run has been to.
	been map[string]bool
	// approved is what the latest action was approved to do, which a dialog may ask about again.
	approved actionLabel
}

// New returns a guard. With zero Rules it only keeps a run on the web, and a model on the sites that it has been shown.
func New(rules Rules) *Guard { return &Guard{rules: rules, been: map[string]bool{}} }

// HasAllowlist reports whether every request must pass AllowRequest.
func (g *Guard) HasAllowlist() bool { return g.rules.Allow.Patterns() != nil }

// ChecksPages reports whether every page must pass Open.
func (g *Guard) ChecksPages() bool { return g.HasAllowlist() || g.rules.Robots != nil }

// AllowRequest says why nothing may be sent to an address.
func (g *Guard) AllowRequest(address string) error {
	switch _, web := originOf(address); {
	case !web:
		return fmt.Errorf("%q is no web address; errand opens only http and https, and never a file or a page of the browser's own", page.Shorten(address, 60))
	case len(g.rules.Allow) > 0 && !g.rules.Allow.Has(address):
		return fmt.Errorf("%s is not among the allowed hosts; add --allow %[1]s if the task needs it", hostOf(address))
	}
	return nil
}

// Open says why an address may not be opened as a page.
func (g *Guard) Open(ctx context.Context, address string) error {
	if address == "about:blank" {
		return nil
	}
	if strings.Contains(address, journal.Mask) || strings.Contains(address, url.PathEscape(journal.Mask)) {
		return fmt.Errorf("the address has %s in place of a credential, so it is not opened; click the link that leads there", journal.Mask)
	}
	if err := g.AllowRequest(address); err != nil || g.rules.Robots == nil {
		return err
	}
	return g.rules.Robots.Check(ctx, address, g.AllowRequest)
}

// Bounds returns the test of every page that an action leads to, by redirects and scripts too. It is nil if it may lead anywhere.
func (g *Guard) Bounds(action journal.Action, target *page.Element, s *page.Snapshot) func(address string) error {
	g.been[siteOf(s.URL)] = true
	// A link has named where it leads, even if that is by way of a redirect, as a search result's is.
	follows := action.Verb != step.Navigate && target.Closest(func(e *page.Element) bool { return isLink(e) && documentAt(e.Href) != documentAt(s.URL) }) != nil
	travels := action.Verb.Is(step.History)
	if action.By == "" && !action.FromPage || follows || travels {
		return nil
	}
	named := maps.Clone(g.been)
	for _, address := range g.rules.Sites {
		named[siteOf(address)] = true
	}
	return func(address string) error {
		site := siteOf(address)
		linked := func(e *page.Element) bool { return isLink(e) && siteOf(e.Href) == site }
		if site != "" && (named[site] || g.rules.Allow.Has(address) || slices.ContainsFunc(s.Elements, linked)) {
			return nil
		}
		if action.FromPage {
			return fmt.Errorf("the address was read from a page, and leads to %s, which neither the task nor a link on this page names; list the run's hosts with --allow, this one among them", hostOf(address))
		}
		return fmt.Errorf("neither the task nor a link on the page names %s, so the run may not go there; add its address to the task if that needs it", hostOf(address))
	}
}

// documentAt drops the fragment, by which a link leads nowhere new.
func documentAt(address string) string {
	document, _, _ := strings.Cut(address, "#")
	return document
}

func isLink(e *page.Element) bool {
	_, web := originOf(e.Href)
	return web && !e.Is(page.VisuallyHidden)
}

// AddToTask adds to the task what the user has said since, and the addresses in that.
func (g *Guard) AddToTask(words string, sites ...string) {
	g.rules.Task += "\n" + words
	g.rules.Sites = append(slices.Clip(g.rules.Sites), sites...)
}

// Sites returns addresses on the task's own sites.
func (g *Guard) Sites() []string { return g.rules.Sites }

// Guessed reports whether the run started where a model chose, so that no secret belongs where its steps lead.
func (g *Guard) Guessed() bool { return g.rules.Guessed }
