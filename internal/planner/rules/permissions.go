package rules

import (
	"context"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

func isPermission(c grammar.Command) bool {
	return c.Intent == grammar.Allow || c.Intent == grammar.Block
}

// permitAhead settles the permissions that the clauses just after this one answer, since the browser must know before the page asks.
func (h *stepExecutor) permitAhead(ctx context.Context, now grammar.Parsed, later [][]grammar.Parsed) error {
	// The site that is about to be left is not the one that is meant.
	if isPermission(now.Command) || now.Intent == grammar.Visit {
		return nil
	}
	for _, readings := range append([][]grammar.Parsed{now.Then}, later...) {
		for ; len(readings) > 0; readings = grammar.Plainest(readings).Then {
			next := grammar.Plainest(readings)
			if next.Intent == grammar.Pause {
				continue
			} else if !isPermission(next.Command) {
				return nil
			}
			// What an earlier step has said of a permission holds until the next one's turn.
			next.Values = slices.DeleteFunc(slices.Clone(next.Values), func(name string) bool { return slices.Contains(h.permissions, name) })
			if err := h.setPermissions(ctx, next.Command, journal.Action{Reason: next.Text, Aside: true}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (h *stepExecutor) permit(ctx context.Context, c grammar.Command) error {
	if err := h.setPermissions(ctx, c, journal.Action{}); err != nil {
		return err
	}
	if name := h.askedEarlier(c); name != "" && c.Intent == grammar.Allow && !h.isUntouched() {
		return planner.FatalError{Err: fmt.Errorf("the page asked for the %s permission at an earlier step, and did not get it; "+
			"move %q to before the step that makes it ask, or to just after", name, h.clause)}
	}
	return nil
}

// setPermissions also loads the page again if it has asked as it loaded, and nothing would be lost.
func (h *stepExecutor) setPermissions(ctx context.Context, c grammar.Command, action journal.Action) error {
	for _, name := range c.Values {
		if action.Verb, action.Value, action.Phrase = c.Intent.Verb(), name, ""; page.Permission(name) == page.Location {
			action.Phrase = c.Phrase
		}
		if err := h.do(ctx, action, nil); err != nil {
			return err
		}
		h.permissions = append(h.permissions, name)
	}
	if h.askedEarlier(c) == "" || !h.isUntouched() {
		return nil
	}
	return h.do(ctx, journal.Action{Verb: step.Reload, Reason: "Load the page again, so that it asks again"}, nil)
}

// askedEarlier returns one of a command's permissions that the page has asked for in vain, or "".
func (h *stepExecutor) askedEarlier(c grammar.Command) string {
	for _, name := range c.Values {
		if slices.Contains(h.Page().Unanswered, page.Permission(name)) {
			return name
		}
	}
	return ""
}

// isUntouched reports whether the page has had no input since it loaded.
func (h *stepExecutor) isUntouched() bool {
	last := h.Last()
	return last.Verb == "" || last.Before.Document != last.After.Document && last.Verb != step.SwitchTab && last.Verb != step.CloseTab
}
