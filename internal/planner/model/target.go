package model

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

// stale says that a tool call was meant for a page that is no longer there. That ends the batch, and is nobody's fault.
type stale string

func (s stale) Error() string { return string(s) }

// target finds what a tool call is aimed at. It is nil for a tool call with no target, or with coordinates.
func (p *goalLoop) target(ctx context.Context, o toolCall) (*page.Element, error) {
	now := p.executor.Page()
	switch {
	case now.Prompt != nil && p.seen.Prompt == nil:
		return nil, stale("the browser has opened a dialog")
	case o.Element != 0:
		return p.numbered(o.Element)
	case o.Target != "":
		return p.described(ctx, o)
	case o.onPoint() && (now.Viewport != p.seen.Viewport || now.URL != p.seen.URL || shifted(p.seen, now, p.point(*o.X, *o.Y))):
		return nil, stale("the page has changed at that point")
	case o.tool().Verb.Is(step.Keyboard) && p.lost:
		return nil, stale("the page has changed")
	}
	return nil, nil
}

func shifted(before, now *page.Snapshot, at *journal.Point) bool {
	return now.Refind(before.At(at.X, at.Y)) != now.At(at.X, at.Y)
}

// numbered returns the element that had a number when the model saw the page, if it is still the same thing.
func (p *goalLoop) numbered(n number) (*page.Element, error) {
	meant := cmp.Or(p.shown[int(n)], cmp.Or(p.listed, p.seen).Element(int(n)))
	if meant == nil {
		return nil, fmt.Errorf("the page has no element [%.0f]; use a number from the latest page", n)
	}
	now := p.executor.Page().Refind(meant)
	switch {
	case now == nil && p.executor.Page().Document != meant.Snapshot().Document:
		return nil, stale(fmt.Sprintf("[%.0f] was a number of the page before", n))
	case now == nil:
		return nil, stale(meant.Hinted() + " has left the page")
	case now.Is(page.Inert) && !meant.Is(page.Inert):
		return nil, stale("a dialog has opened over " + meant.Hinted())
	// A list may give an element to another of its rows, and a button may turn into its opposite.
	case now.Row() != meant.Row(), now.Name != meant.Name && now.Has("button", "link", "menuitem", "option") && !now.Is(page.HasPopup) && locator.HeaderOf(now) == nil:
		return nil, stale(fmt.Sprintf("%s has become %s %s", meant.Hinted(), now.Hinted(), now.Row()))
	}
	return now, nil
}

// described has the locator find a target. The model may not have seen this page, so only a sure match will do.
func (p *goalLoop) described(ctx context.Context, o toolCall) (*page.Element, error) {
	var found locator.Match
	description := grammar.Target(string(o.Target))
	// A user's "Delete link" may be for deleting one; a model's names a role.
	if strings.HasSuffix(string(o.Target), " link") {
		description = description.Or(grammar.Target("the "+string(o.Target)), 0.01)
	}
	// A guess at the name of a page's one text area is seldom right, and seldom needed.
	if slices.ContainsFunc(description.Alternatives, func(r locator.Alternative) bool { return r.Kind == locator.Body && len(r.Relations) == 0 }) {
		description = description.Or(locator.Some(locator.Body), 0.15)
	}
	if err := planner.MatchSelectors(ctx, p.executor, description.Markups()); err != nil {
		return nil, err
	}
	err := p.executor.Await(ctx, time.Second, func(s *page.Snapshot) (err error) {
		finder := locator.Finder{Snapshot: s, Only: func(e *page.Element) bool { return !e.Is(page.Inert) }}
		if found, err = finder.Find(description, o.tool().Tool.Purpose); err != nil && o.tool().Verb == step.Set {
			if box, noBox := finder.Find(description, locator.Toggle); noBox == nil {
				found, err = box, nil
			}
		}
		if err == nil && found.Score < sure {
			return &locator.Missing{Words: string(o.Target), What: "element", Nearest: []*page.Element{found.Element}}
		}
		return err
	})
	if err != nil && p.acted && p.executor.Recoverable(ctx, err) {
		return nil, stale(err.Error())
	}
	return found.Element, err
}

const sure = 0.72

// point turns a place on the picture into one on the page.
func (p *goalLoop) point(x, y number) *journal.Point {
	return &journal.Point{X: float64(x) * p.scale, Y: float64(y) * p.scale}
}
