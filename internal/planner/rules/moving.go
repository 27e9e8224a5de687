package rules

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/platform/weburl"
)

func (h *stepExecutor) visit(ctx context.Context, c grammar.Command) error {
	here := h.Page()
	filled, fromPage, err := h.fillAddress(c.Value)
	if err != nil {
		return planner.FatalError{Err: err}
	}
	address, err := weburl.Parse(filled)
	if base, baseErr := url.Parse(here.URL); strings.HasPrefix(filled, "/") && baseErr == nil && base.Host != "" {
		var to *url.URL
		if to, err = base.Parse(filled); err == nil {
			address = to.String()
		}
	}
	if err != nil {
		return err
	}
	if c.IfElsewhere && isOn(here.URL, address) || h.Last().Verb == "" && !h.networked && here.Status < 400 && strings.TrimSuffix(here.URL, "/") == strings.TrimSuffix(address, "/") {
		return h.do(ctx, journal.Action{Verb: step.Assert, Value: "the page is " + address}, nil)
	}
	return h.do(ctx, journal.Action{Verb: step.Navigate, Value: address, FromPage: fromPage}, nil)
}

func (h *stepExecutor) scroll(ctx context.Context, c grammar.Command) error {
	if c.Target.Empty() || c.Target.Is(locator.Page) {
		return h.do(ctx, journal.Action{Verb: step.Scroll, Value: c.Side}, nil)
	}
	return h.Act(ctx, func(s *page.Snapshot) (journal.Action, error) {
		finder := h.finder(s)
		// A table of contents repeats the headings, and is not where they are.
		finder.Only = func(e *page.Element) bool { return !strings.Contains(e.Href, "#") }
		if c.Intent == grammar.Scroll && c.Target.Is(locator.List, locator.Table, locator.Section, locator.Menu, locator.Dialog) {
			finder.Only = func(e *page.Element) bool {
				return e.Closest(isScrollable) != nil || slices.ContainsFunc(e.Within(), isScrollable)
			}
		}
		found, err := finder.Find(c.Target, locator.Place)
		if _, missing := errors.AsType[*locator.Missing](err); missing {
			found, err = h.finder(s).Find(c.Target, locator.Place)
		}
		if err != nil {
			return journal.Action{}, err
		}
		return journal.Action{Verb: step.Scroll, Element: found.Number, Value: c.Side}, nil
	})
}

func isScrollable(e *page.Element) bool { return e.Is(page.Scrollable) }
