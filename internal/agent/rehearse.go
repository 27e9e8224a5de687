package agent

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/run"
	"github.com/errand/errand/internal/core/verify"
	"github.com/errand/errand/internal/core/wall"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/platform/lazy"
)

// A rehearsal stops at the first action that would commit a change. It tells that from the action where it can;
// where it cannot, the browser holds back the request, and the action is known by that.

// errRehearsed unwinds the step. It is no failure.
var errRehearsed = errors.New("the rehearsal has reached the action that would commit the change")

var harmless = lazy.Regexp(`^(cancel|reset|search|go|find|filter|preview|show|next|continue|apply filters?)\b`)

func (s *stage) commits(action run.Action, target *page.Element) bool {
	name := ""
	if target != nil {
		name = english.Fold(target.Caption())
	}
	switch {
	case !action.Verb.MayCommit() || s.signsIn(action, target):
		return false
	case action.Commits, action.Verb == run.Accept:
		return true
	case harmless.MatchString(name):
		return false
	case planner.HandsIn(action, target, s.page):
		return s.entered || target != nil && (target.Is(page.Submits) || target.Closest(func(e *page.Element) bool { return e.Has("dialog", "alertdialog") }) != nil)
	}
	// A link leads to a page that asks first.
	return action.Verb == run.Click && target != nil && english.Destructive(name) && (target.Href == "" || strings.HasSuffix(target.Href, "#"))
}

// signsIn reports whether the action is part of signing in, without which there would be nothing to rehearse.
func (s *stage) signsIn(action run.Action, target *page.Element) bool {
	if wall.AsksToSignIn(s.page) && (action.Verb.Types() || planner.HandsIn(action, target, s.page) && wall.IsSignInAddress(s.page.URL)) {
		return true
	}
	fields := s.page.All(func(e *page.Element) bool { return e.Is(page.Editable) && !e.IsSearch() && e.Value != "" })
	passwords := page.Filter(fields, func(e *page.Element) bool { return e.Type == "password" })
	// A name and a password are also what a form for a new user takes, so the page or the button must say more.
	alone := wall.AsksToSignIn(s.page) || wall.AsksForPassword(s.page)
	button := target
	if len(passwords) == 1 && (target == nil || target.Is(page.Editable)) && passwords[0].HasSubmit() {
		button = page.Filter(passwords[0].Form().Within(), func(e *page.Element) bool { return e.Is(page.Submits) })[0]
	}
	name := ""
	if button != nil && !button.Is(page.Editable) {
		name = english.Fold(button.Caption())
	}
	named := signingIn.MatchString(name) || alone && goingOn.MatchString(name)
	return len(passwords) == 1 && len(fields) <= 2 && named && (planner.HandsIn(action, target, s.page) || action.Verb == run.Click && target != nil && !target.Is(page.Editable))
}

var (
	signingIn = lazy.Regexp(`^((sign|log) ?(in|on)|anmelden|se connecter|connexion|iniciar sesion|accedi|inloggen|entrar)\b`)
	goingOn   = lazy.Regexp(`^$|^(continue|next|submit)\b`)
)

// pointAt turns an action into the pointer at it.
func pointAt(action run.Action) run.Action {
	action.Verb, action.Value = run.PointAt, strings.ReplaceAll(string(action.Verb), "_", " ")
	return action
}

// stopBefore ends the rehearsal at an action whose start is journaled, and lights up its target on the page as it was.
func (s *stage) stopBefore(action run.Action, before *page.Snapshot, screenshot []byte) error {
	target := before.Element(action.Element)
	if target == nil {
		target = before.Focused()
	}
	seen := run.Event{Kind: run.Observed, URL: before.URL, Screenshot: screenshot, Width: before.Viewport.Width}
	if screenshot != nil {
		seen.Texts = before.Texts(s.options.FullPage)
	}
	if action.At != nil {
		seen.Spot = &page.Box{X: action.At.X, Y: action.At.Y}
	} else if target != nil {
		seen.Spot = new(target.Box)
	}
	if seen.Spot != nil && s.options.FullPage {
		seen.Spot.X, seen.Spot.Y = seen.Spot.X+before.Viewport.X, seen.Spot.Y+before.Viewport.Y
	}
	s.Record(run.Event{Kind: run.ActionFinished, Action: new(pointAt(action)), Verdict: new(verify.Seen("it is ready, and was not carried out"))})
	s.Record(seen)
	return s.rehearsed(action)
}

func (s *stage) rehearsed(action run.Action) error {
	s.Record(run.Event{Kind: run.Rehearsed, Text: action.String()})
	s.stopped = true
	return errRehearsed
}

// rehearse shows the page as an action would find it, and stops there if the action is known to commit.
// Otherwise it returns that page, in case the action turns out to.
func (s *stage) rehearse(ctx context.Context, action run.Action) (screenshot []byte, err error) {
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
	s.window.LiftHold(s.signsIn(action, target))
	if s.commits(action, target) {
		return nil, s.stopBefore(action, s.page, screenshot)
	}
	return screenshot, nil
}

// heldWrite returns what an action sent and a rehearsal kept from the server, or nil.
func heldWrite(decision verify.Decision) *run.Write {
	if at := slices.IndexFunc(decision.Writes, func(w run.Write) bool { return w.Held && w.Role != run.Incidental }); at >= 0 {
		return &decision.Writes[at]
	}
	return nil
}
