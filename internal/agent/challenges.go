package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/challenge"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/lexicon"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/planner"
)

// A sign-in page or a CAPTCHA is a person's to get past. In a visible browser the run waits for them, and otherwise it ends.

const (
	userTimeout = 10 * time.Minute
	// challengeTimeout lets a sign-in page pass by on the way to another, and an answer be typed to its end.
	challengeTimeout = 2 * time.Second
)

// needsUserError is the error of a run that needs a person at its browser.
type needsUserError string

func (b needsUserError) Error() string { return string(b) }

// errPassed has an action decided again, on the page that the person has left.
var errPassed = errors.New("a person has got past what was in the way")

var aboutSigningIn = regexp.MustCompile(`(?i)(^|\b(and|then|to|i|please) )((sign|log)( me)?[ -]?(in|into|on|up)|register|create an account)\b|(reset|forgot)\w* (\w+ )?password|\b(sign|log)[ -]?in (page|form|screen)`)

var credentials = regexp.MustCompile(`(?i)password|passphrase|\b(sign|log)[ -]?in`)

// signsInOrOut reports whether a sign-in page is the task's own business.
func signsInOrOut(t task.Task) bool {
	return slices.ContainsFunc(t.Steps, func(step string) bool {
		return aboutSigningIn.MatchString(step) || lexicon.MentionsSignOut(step) ||
			(len(t.Secrets) > 0 || journal.SecretSlot.MatchString(step)) && credentials.MatchString(step)
	})
}

func (s *runState) atSignIn() bool {
	asked := s.last.Verb == "" && challenge.IsSignInAddress(s.options.URL)
	return s.page != nil && !s.signsItself && !s.entered && !asked && challenge.AsksToSignIn(s.page)
}

// siteAddress is where the run began, or the address by which it has gone on to another site.
func (s *runState) siteAddress() string {
	start, _ := url.Parse(s.options.URL)
	if visited, err := url.Parse(s.watch.visited); err == nil && visited.Host != "" && (start == nil || start.Host != visited.Host) {
		return s.watch.visited
	}
	return cmp.Or(s.options.URL, s.page.URL)
}

const testSignInAdvice = "Check that the test has the right sign_in, and that no other test signs out of that one."

func (s *runState) signInAdvice() needsUserError {
	if s.options.Test {
		return "the site asks to sign in. " + testSignInAdvice
	}
	return needsUserError(fmt.Sprintf(`the site asks you to sign in first; run "errand login %s%s", or start the task with: Sign in as NAME with password "…"`,
		s.siteAddress(), s.options.LoginFlags))
}

// signInAgain is the advice for a sign-in that has run out on the way.
func (s *runState) signInAgain() string {
	if s.page.Auth != nil {
		return string(authAdvice(s.page.Auth))
	} else if s.options.Test {
		return testSignInAdvice
	}
	return fmt.Sprintf(`Run "errand login %s%s", and then this again.`, s.siteAddress(), s.options.LoginFlags)
}

// passChallenge returns errPassed once a page that was all wall has gone, and nil if there is none.
func (s *runState) passChallenge(ctx context.Context) error {
	switch {
	case s.page.Prompt != nil || s.closed:
		return nil
	case challenge.AsksBrowserToSignIn(s.page):
		return s.passAuth(ctx)
	case challenge.IsChallenge(s.page):
		return s.passCaptcha(ctx, challenge.IsChallenge)
	case !s.atSignIn():
		return nil
	case s.clears(ctx, challengeTimeout, 0, challenge.AsksToSignIn):
		return errPassed
	}
	tabs, home := len(s.page.Tabs), page.Site(s.siteAddress())
	err := s.awaitPerson(ctx, "Sign in in the browser", s.signInAdvice(), challengeTimeout/2, func(now *page.Snapshot) bool {
		// A new tab on another site is the person's mail, or their provider's pop-up.
		return challenge.IsSigningIn(now) || len(now.Tabs) > tabs && page.Site(now.URL) != home
	})
	if errors.Is(err, errPassed) && s.last.Verb == "" && s.options.URL != "" && s.page.URL != s.options.URL {
		return cmp.Or(s.window.Visit(ctx, s.options.URL), s.look(ctx, s.window.Snapshot), err)
	}
	return err
}

func (s *runState) passCaptcha(ctx context.Context, stands func(*page.Snapshot) bool) error {
	// Some let a browser through by themselves.
	if !s.options.Attended && s.clears(ctx, planner.Timeout, 0, stands) {
		return errPassed
	}
	const advice = `the site shows a CAPTCHA, which errand leaves to a person; run the task again with "errand run --headed", and solve it in the browser`
	return s.awaitPerson(ctx, "Solve the CAPTCHA in the browser, and leave the rest to errand", advice, challengeTimeout, stands)
}

func (s *runState) awaitPerson(ctx context.Context, request string, otherwise needsUserError, steady time.Duration, stands func(*page.Snapshot) bool) error {
	if !s.options.Attended {
		return planner.FatalError{Err: otherwise}
	}
	s.Record(journal.Event{Kind: journal.Paused, Text: request + "; the run goes on when you are through."})
	s.window.NoteSignIn()
	takeBack := s.window.HandOverToUser(ctx)
	through := s.clears(ctx, userTimeout, steady, stands)
	takeBack()
	switch {
	case errors.Is(ctx.Err(), context.Canceled):
		return planner.FatalError{Err: context.Cause(ctx)}
	case !through:
		return planner.FatalError{Err: "nobody got through in the browser: " + otherwise}
	}
	s.Record(journal.Event{Kind: journal.Noted, Text: "a person has got through; going on"})
	return errPassed
}

// clears waits until a wall has gone and the page has stayed so for a while, and only then takes that page up.
func (s *runState) clears(ctx context.Context, timeout, steady time.Duration, stands func(*page.Snapshot) bool) bool {
	since, was := time.Now(), ""
	for deadline := since.Add(timeout); time.Now().Before(deadline) && ctx.Err() == nil; {
		s.window.Pause(ctx, maxPollInterval)
		now, err := s.window.Snapshot(ctx)
		if err != nil && s.window.Address() == "" || s.window.IsClosed() {
			return false
		}
		if err != nil || now.Prompt != nil || stands(now) {
			since = time.Now()
			continue
		}
		state := now.URL
		if typed := now.Focused(); typed != nil {
			state += typed.Value
		}
		if state != was {
			since, was = time.Now(), state
		}
		if time.Since(since) >= steady {
			s.see(now, false)
			return true
		}
	}
	return false
}

// handleChallenges comes before every action, whoever chose it. None that is aimed at a CAPTCHA gets past it: done says that a person has stood in.
func (s *runState) handleChallenges(ctx context.Context, action journal.Action, target *page.Element) (done bool, err error) {
	aims := []*page.Element{target, s.page.Element(action.Destination)}
	for _, point := range []*journal.Point{action.At, action.To} {
		if point != nil {
			aims = append(aims, s.page.At(point.X, point.Y))
		}
	}
	blind := target == nil && (action.Verb == step.Type || action.Verb == step.Press && !strings.HasSuffix(action.Value, "Tab"))
	if blind {
		aims[0] = s.page.Focused()
	}
	gives := action.Verb != step.Assert && action.Verb != step.Scroll
	aimed := gives && slices.ContainsFunc(aims, func(e *page.Element) bool { return e != nil && e.Closest(challenge.IsCaptcha) != nil })
	unsolved := func(now *page.Snapshot) bool { return len(challenge.Unsolved(now)) > 0 }
	switch {
	case aimed && blind:
		return false, planner.FatalError{Err: needsUserError("the keys would go to a CAPTCHA, which errand leaves to a person; name the field or the button that they are for")}
	case aimed:
		if unsolved(s.page) {
			if err := s.passCaptcha(ctx, unsolved); !errors.Is(err, errPassed) {
				return false, err
			}
		}
		return true, s.recordAssertion(ctx, journal.Action{Verb: step.Assert, Value: "the CAPTCHA is passed, with no input from errand", Aside: true}, nil)
	case aims[0] != nil && planner.Submits(action, target, s.page) && challenge.Guards(aims[0]):
		return false, s.passCaptcha(ctx, unsolved)
	case (action.Element != 0 || action.At != nil || blind) && challenge.IsChallenge(s.page),
		// That something is absent would hold on any wall.
		action.Verb == step.Assert && target == nil && (s.last.Verb == "" || action.Claim != nil && challenge.AsksBrowserToSignIn(s.page)):
		return false, s.passChallenge(ctx)
	case aims[0] != nil && aims[0].Type == "password" && action.Verb.Types():
		s.signsItself = true
		s.window.NoteSignIn()
	}
	return false, nil
}

// passChallenges keeps a model from being shown a wall, and a task from ending on a challenge that holds its last action back.
func (s *runState) passChallenges(ctx context.Context) error {
	for {
		if err := s.passChallenge(ctx); !errors.Is(err, errPassed) {
			return err
		}
	}
}
