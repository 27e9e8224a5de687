package agent

import (
	"errors"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/planner"
)

// Some writes decide no action: drafts, and changes that a page sends a while after the input. The run answers for them all the same.

// draftFailure is typed text that the server did not accept. A later save makes up for it.
type draftFailure struct {
	step  int
	write journal.Write
}

// account takes the writes that were seen during an action. It fails for a delayed change that was not accepted.
func (s *runState) account(writes []journal.Write, result planner.ActionResult) error {
	l := &s.pendingInputs
	l.saved = l.saved && !result.Verb.Types()
	for _, w := range writes {
		submits := w.Role == "" && !result.Verb.Types() && (w.HasInput || planner.Submits(result.Action, result.On, result.Before))
		switch accepted := w.Fate == journal.Accepted; {
		case w.Role == journal.Incidental, w.Fate == journal.Mocked:
		case submits:
			// What became of it is the action's own verdict.
			l.failedDraft, l.saved = nil, true
		case accepted && w.HasInput:
			l.failedDraft = nil
		case w.Role == journal.Draft && !accepted && !l.saved:
			l.failedDraft = &draftFailure{max(l.step, result.Step), w}
		case w.Role == journal.Delayed && !accepted:
			return s.failLate(l.step, "the page sent a change a while after the input, and ", w)
		}
	}
	return nil
}

// unsavedDraft fails for a draft that no save has made up for.
func (s *runState) unsavedDraft() error {
	if draft := s.pendingInputs.failedDraft; draft != nil {
		return s.failLate(draft.step, "what was typed was not saved: ", draft.write)
	}
	return nil
}

func (s *runState) failLate(step int, opening string, w journal.Write) error {
	text := opening + w.Problem()
	switch {
	case w.SignIn:
		return lateFailure{step, needsUserError(text + "\n" + s.signInAgain())}
	case w.Fate == journal.Unknown:
		s.uncertain = true
		text += "; it may have taken effect, so look at the site before you run this again"
	}
	return lateFailure{step, errors.New(text)}
}
