package agent

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/planner"
)

// retryState is the struggle to reach one target.
type retryState struct {
	since            time.Time
	escaped, hovered bool
	// declined holds the consent buttons that have been pressed, so that none is pressed twice.
	declined []int
}

// dismissOverlay deals with an obstacle or waits a moment for it to go, and fails when patience has run out.
func (s *runState) dismissOverlay(ctx context.Context, action journal.Action, obstacle *journal.ActionabilityError, way *retryState) error {
	if err := s.look(ctx, s.window.Snapshot); err != nil {
		return err
	}
	timeout := planner.Timeout
	if obstacle.Problem == journal.Covered {
		timeout *= 2 // a spinner stays for as long as the server takes
		cover := s.page.Element(obstacle.Cover)
		if button := privateChoice(s.page, cover); button != nil && !slices.Contains(way.declined, button.Number) {
			way.declined, way.since = append(way.declined, button.Number), time.Now()
			return s.clear(ctx, obstacle, journal.Action{Verb: step.Click, Reason: "Decline the consent banner, which is in the way"}, button)
		}
		if !way.escaped && s.isLeftOpen(cover) && time.Since(way.since) > 300*time.Millisecond {
			way.escaped = true
			return s.clear(ctx, obstacle, journal.Action{Verb: step.Press, Value: "Escape", Reason: "Close the list that is in the way"}, nil)
		}
	}
	if holder := holderInSight(s.page.Element(action.Element)); obstacle.Problem == journal.Hidden && holder != nil && !way.hovered && action.Verb != step.Hover {
		way.hovered = true
		return s.aside(ctx, journal.Action{Verb: step.Hover, Reason: "Hover over it to show its controls"}, holder)
	}
	if time.Since(way.since) > timeout {
		return fmt.Errorf("after %s, %s", timeout, obstacle.Error())
	}
	s.window.Pause(ctx, pollInterval)
	return context.Cause(ctx)
}

func (s *runState) clear(ctx context.Context, obstacle *journal.ActionabilityError, remedy journal.Action, target *page.Element) error {
	if err := s.Retry(fmt.Sprintf("%s is covered by %q", obstacle.Target, page.Shorten(obstacle.CoverText, 60))); err != nil {
		return err
	}
	return s.aside(ctx, remedy, target)
}

func (s *runState) aside(ctx context.Context, remedy journal.Action, target *page.Element) error {
	remedy.Aside = true
	last := s.last
	defer func() { s.last = last }() // "it" still means what the task was about
	return planner.Do(ctx, s, remedy, target)
}

// holderInSight returns the row or card of a control that is kept off the page until the pointer is on that.
func holderInSight(control *page.Element) *page.Element {
	const tallest = 400 // pixels; the middle of anything larger is far from the control
	if control == nil || !control.Is(page.VisuallyHidden) {
		return nil
	}
	return control.Closest(func(e *page.Element) bool {
		return !e.Is(page.VisuallyHidden) && e.Box.Width > 0 && e.Box.Height > 0 && e.Box.Height < tallest
	})
}

// isLeftOpen reports whether the cover is a list or calendar that entering a value brought up.
func (s *runState) isLeftOpen(cover *page.Element) bool {
	if cover == nil || !s.last.Verb.Types() && s.last.Verb != step.Choose {
		return false
	}
	popup := locator.PopupOf(cover)
	return popup != nil && popup.Born() > 0 && (popup.Fresh() || !popup.Is(page.Modal) && popup.Role != "dialog")
}

// privateChoice returns the most private way out of the consent banner that covers the page, if one does.
func privateChoice(s *page.Snapshot, cover *page.Element) *page.Element {
	for _, banner := range s.All(func(e *page.Element) bool {
		layer := e.Is(page.Floating) || e.Has("dialog", "alertdialog") || e == cover
		// A banner's backdrop is often its sibling.
		covers := cover == nil || cover.Contains(e) || e.Contains(cover) || len(cover.Within()) == 0
		return layer && covers && !e.Is(page.Inert) && len(e.Within()) < 200 && lexicon.AsksForConsent(e.Name+" "+e.Hints+" "+e.Content())
	}) {
		// Saving the settings is private only while nothing optional is switched on.
		optedIn := slices.ContainsFunc(banner.Within(), func(e *page.Element) bool { return e.Is(page.Checked) && !e.Is(page.Disabled) })
		for choice := range lexicon.NoChoice {
			for _, e := range banner.Within() {
				if e.Is(page.Control) && !e.Is(page.Checkable|page.Disabled) && lexicon.ConsentChoiceOf(e.Caption()) == choice && (choice != lexicon.SaveSettings || !optedIn) {
					return e
				}
			}
		}
	}
	return nil
}
