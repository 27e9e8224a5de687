package rules

import (
	"context"
	"fmt"

	"github.com/errand/errand/internal/core/challenge"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
)

// asksBrowser reports whether signing in is done by HTTP. A page of which only a part asks may have a way of its own, which comes first.
func (h *stepExecutor) asksBrowser(s *page.Snapshot) bool {
	if s.Auth == nil || !s.Auth.Partial {
		return challenge.AsksBrowserToSignIn(s)
	}
	user, password := credentials(s)
	return user == nil && password == nil && len(h.finder(s).All(signInName, locator.Click)) == 0
}

func (h *stepExecutor) authenticate(ctx context.Context, c grammar.Command) error {
	origin, user := h.Page().Auth.Origin, c.Values[0]
	err := h.do(ctx, journal.Action{Verb: step.Authenticate, Target: origin, Phrase: user, Value: c.Values[1]}, nil)
	if still := h.Page().Auth; still != nil && still.Origin == origin && h.Last().Verb == step.Authenticate {
		return planner.FatalError{Err: fmt.Errorf("%s refused the password for %s (HTTP %s authentication); check the name and the password", origin, user, still.Scheme)}
	}
	return err
}
