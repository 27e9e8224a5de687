package agent

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/challenge"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/core/verify"
	"github.com/errand/errand/internal/planner"
)

// A rehearsal stops at the first action that would commit a change. It tells that from the action where it can;
// where it cannot, the browser holds back the request, and the action is known by that.

// errRehearsed unwinds the step. It is no failure.
var errRehearsed = errors.New("the rehearsal has reached the action that would commit the change")

func (s *runState) commits(action journal.Action, target *page.Element) bool {
	name := ""
	if target != nil {
		name = target.Caption()
	}
	switch {
	case !action.Verb.MayCommit() || s.signsIn(action, target):
		return false
	case action.Commits, action.Verb == step.Accept:
		return true
	case lexicon.IsHarmless(name):
		return false
	case planner.Submits(action, target, s.page):
		return s.entered || target != nil && (target.Is(page.Submits) || target.Closest(func(e *page.Element) bool { return e.Has("dialog", "alertdialog") }) != nil)
	}
	// A link leads to a page that asks first.
	return action.Verb == step.Click && target != nil && lexicon.IsDestructive(name) && (target.Href == "" || strings.HasSuffix(target.Href, "#"))
}

// signsIn reports whether the action is part of signing in, without which there would be nothing to rehearse.
func (s *runState) signsIn(action journal.Action, target *page.Element) bool {
	if challenge.AsksToSignIn(s.page) && action.Verb.Types() {
		return true
	}
	fields := s.page.All(func(e *page.Element) bool { return e.Is(page.Editable) && !e.IsSearch() && e.Value != "" })
	passwords := page.Filter(fields, func(e *page.Element) bool { return e.Type == "password" })
	// A name and a password are also what a form for a new user takes, so the page or the button must say more.
	alone := challenge.AsksToSignIn(s.page) || challenge.AsksForPassword(s.page) && challenge.IsSignInAddress(s.page.URL)
	button := target
	if len(passwords) == 1 && (target == nil || target.Is(page.Editable)) && passwords[0].HasSubmit() {
		button = page.Filter(passwords[0].Form().Within(), func(e *page.Element) bool { return e.Is(page.Submits) })[0]
	}
	name := ""
	if button != nil && !button.Is(page.Editable) {
		name = button.Caption()
	}
	named := lexicon.IsSignInButton(name) || alone && lexicon.Continues(name)
	// Some sites ask for the name on a page of its own.
	given := len(passwords) == 1 && len(fields) <= 2 || len(fields) == 1 && challenge.AsksToSignIn(s.page)
	return given && named && (planner.Submits(action, target, s.page) || action.Verb == step.Click && target != nil && !target.Is(page.Editable))
}

// pointAt turns an action into the pointer at it.
func pointAt(action journal.Action) journal.Action {
	action.Verb, action.Value = step.PointAt, strings.ReplaceAll(string(action.Verb), "_", " ")
	return action
}

// stopBefore ends the rehearsal at an action whose start is journaled, and lights up its target on the page as it was.
func (s *runState) stopBefore(action journal.Action, before *page.Snapshot, screenshot []byte) error {
	target := before.Element(action.Element)
	if target == nil {
		target = before.Focused()
	}
	seen := journal.Event{Kind: journal.Observed, URL: before.URL, Screenshot: screenshot, Width: before.Viewport.Width}
	if screenshot != nil {
		seen.Texts = before.Texts(s.options.FullPage)
	}
	if action.At != nil {
		seen.TargetBox = &page.Box{X: action.At.X, Y: action.At.Y}
	} else if target != nil {
		seen.TargetBox = new(target.Box)
	}
	if seen.TargetBox != nil && s.options.FullPage {
		seen.TargetBox.X, seen.TargetBox.Y = seen.TargetBox.X+before.Viewport.X, seen.TargetBox.Y+before.Viewport.Y
	}
	s.Record(journal.Event{Kind: journal.ActionFinished, Action: new(pointAt(action)), Verdict: new(verify.Seen("it is ready, and was not carried out"))})
	s.Record(seen)
	return s.rehearsed(action)
}

func (s *runState) rehearsed(action journal.Action) error {
	s.Record(journal.Event{Kind: journal.Rehearsed, Text: action.String()})
	s.stopped = true
	return errRehearsed
}

// rehearse shows the page as an action would find it, and stops there if the action is known to commit.
// Otherwise it returns that page, in case the action turns out to.
func (s *runState) rehearse(ctx context.Context, action journal.Action) (screenshot []byte, err error) {
	if err := s.look(ctx, s.window.Snapshot); err != nil {
		return nil, err
	}
	if s.options.Screenshots {
		screenshot, _ = s.window.Screenshot(ctx, s.options.FullPage) // there is none behind a prompt
	}
	if screenshot == nil {
		screenshot = s.screenshot
	}
	target := s.page.Element(action.Element)
	s.window.AllowWrites(s.signsIn(action, target))
	if s.commits(action, target) {
		return nil, s.stopBefore(action, s.page, screenshot)
	}
	return screenshot, nil
}

// heldWrite returns what an action sent and a rehearsal kept from the server, or nil.
func heldWrite(decision verify.Decision) *journal.Write {
	if at := slices.IndexFunc(decision.Writes, func(w journal.Write) bool { return w.Held && w.Role != journal.Incidental }); at >= 0 {
		return &decision.Writes[at]
	}
	return nil
}
