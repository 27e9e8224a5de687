package agent

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/errand/errand/internal/core/challenge"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// What is the browser's business and not the page's: HTTP's own sign-in, permissions, and tabs that show a file.

func authAdvice(auth *page.Auth) needsUserError {
	return needsUserError(fmt.Sprintf(`%s asks the browser for a name and password (HTTP %s authentication); `+
		`where that page opens, add the step: Sign in as NAME with password "…"`, auth.Origin, auth.Scheme))
}

// passAuth is passChallenge for HTTP's own sign-in.
func (s *runState) passAuth(ctx context.Context) error {
	return s.awaitPerson(ctx, "Sign in in the browser", authAdvice(s.page.Auth), 0, challenge.AsksBrowserToSignIn)
}

// endsAtAuth reports whether the task would end before a page that it has not got into. One that only checks that it is kept out may.
func (s *runState) endsAtAuth() bool {
	checked := len(s.results) > 0 && s.results[len(s.results)-1].Claim != nil
	return challenge.AsksBrowserToSignIn(s.page) && !checked
}

func (s *runState) setPermission(ctx context.Context, action journal.Action) error {
	if err := s.window.SetPermission(ctx, action); err != nil {
		return err
	}
	if action.Verb == step.Allow && page.Permission(action.Value) == page.Location && action.Phrase == "" && !action.Aside && !s.options.Attended {
		s.Record(journal.Event{Kind: journal.Noted, Text: `a headless browser may not know where it is; to give it a position, write "Allow location at 52.52, 13.40"`})
	}
	return s.recordAssertion(ctx, action, nil)
}

// leaveFile goes back from a tab that shows a file to the one that opened it, where the next step's target must be.
func (s *runState) leaveFile(ctx context.Context) error {
	return s.attempt(ctx, journal.Action{Verb: step.SwitchTab, Value: strconv.Itoa(s.page.FileFrom), Reason: "Go back to the tab that opened the file"})
}

var errFileTab = errors.New(`this tab shows a file, whose text errand cannot read; to check the page that opened it, add "Switch to the first tab"`)
