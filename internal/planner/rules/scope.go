package rules

import (
	"context"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
)

// A clause that first says where: "In Products, open Desk Lamp".

// fitScoped is the fit of the rest of the clause if the page is that of its scope, and else that of the way there.
func (h *stepExecutor) fitScoped(s *page.Snapshot, c grammar.Command) (float64, error) {
	scope := c.Scope
	if c.Scope = (locator.Query{}); h.finder(s).IsPageOf(scope) {
		fit, err := h.fit(s, c)
		return fit - 0.03, err
	}
	if _, err := h.wayTo(s, scope); err != nil {
		return 0, err
	}
	return indirect, nil
}

// wayTo finds the link or tab that leads to a part of the app.
func (h *stepExecutor) wayTo(s *page.Snapshot, scope locator.Query) (locator.Match, error) {
	finder := h.finder(s)
	finder.Only = func(e *page.Element) bool {
		return e.Has("link", "tab", "menuitem", "treeitem") && locator.HeaderOf(e) == nil && !e.Is(page.Inert)
	}
	found, err := finder.Find(scope, locator.Click)
	if err == nil && (found.Score < locator.Sure || found.Reading.Name == "" || found.Reading.Kind == locator.Row) {
		return locator.Match{}, &locator.Missing{Words: scope.Words, What: "link"}
	}
	return found, err
}

func (h *stepExecutor) goTo(ctx context.Context, scope locator.Query) error {
	if h.finder(h.Page()).IsPageOf(scope) {
		return nil
	}
	link, err := h.find(ctx, func(s *page.Snapshot) (locator.Match, error) { return h.wayTo(s, scope) })
	if err != nil {
		return err
	}
	return h.do(ctx, journal.Action{Verb: step.Click, Reason: "Go to " + scope.Words}, link)
}
