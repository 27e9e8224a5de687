package agent

import (
	"errors"

	"github.com/errand/errand/internal/core/run"
	"github.com/errand/errand/internal/planner"
)

// Some writes decide no action: drafts, and changes that a page sends a while after the input. The run answers for them all the same.

// failedDraft is typed text that the server did not accept. A later save makes up for it.
type failedDraft struct {
	step  int
	write run.Write
}

// account takes the writes that were seen during a deed. It fails for a delayed change that was not accepted.
func (s *stage) account(writes []run.Write, deed planner.Deed) error {
	l := &s.ledger
	l.saved = l.saved && !deed.Verb.Types()
	for _, w := range writes {
		submits := w.Role == "" && !deed.Verb.Types() && (w.HasInput || planner.HandsIn(deed.Action, deed.On, deed.Before))
		switch accepted := w.Fate == run.Accepted; {
		case w.Role == run.Incidental:
		case submits:
			// What became of it is the deed's own verdict.
			l.owed, l.saved = nil, true
		case accepted && w.HasInput:
			l.owed = nil
		case w.Role == run.Draft && !accepted && !l.saved:
			l.owed = &failedDraft{max(l.step, deed.Step), w}
		case w.Role == run.Delayed && !accepted:
			return s.lateFailure(l.step, "the page sent a change a while after the input, and ", w)
		}
	}
	return nil
}

// unsavedDraft fails for a draft that no save has made up for.
func (s *stage) unsavedDraft() error {
	if draft := s.ledger.owed; draft != nil {
		return s.lateFailure(draft.step, "what was typed was not saved: ", draft.write)
	}
	return nil
}

func (s *stage) lateFailure(step int, opening string, w run.Write) error {
	text := opening + w.Problem()
	switch {
	case w.SignIn:
		return overruled{step, barred(text + "\n" + s.signInAgain())}
	case w.Fate == run.Unknown:
		s.uncertain = true
		text += "; it may have taken effect, so look at the site before you run this again"
	}
	return overruled{step, errors.New(text)}
}
