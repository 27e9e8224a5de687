package agent

import (
	"cmp"
	"context"
	"errors"

	"github.com/errand/errand/internal/core/challenge"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/core/verify"
	"github.com/errand/errand/internal/planner"
)

// leave ends the task: no question may be left open, and no save still to come.
func (s *runState) leave(ctx context.Context) error {
	if s.page.Prompt != nil {
		return unanswered(s.page.Prompt)
	}
	if !s.closed {
		if err := s.flushPendingSaves(ctx); err != nil {
			return err
		}
	}
	if s.unconfirmed != nil {
		return s.unconfirmed.err()
	}
	if !s.closed && (challenge.IsChallenge(s.page) || s.endsAtAuth()) {
		return cmp.Or(s.passChallenges(ctx), s.unsavedDraft())
	}
	return s.unsavedDraft()
}

// flushPendingSaves lets what earlier actions put off happen, and holds them to account for it.
func (s *runState) flushPendingSaves(ctx context.Context) error {
	if s.last.Verb == "" {
		return nil
	}
	defer s.clock.spend(acting)()
	outcome, err := s.window.FlushPendingSaves(ctx, s.pendingInputs.unsaved, s.pendingInputs.typed && s.pendingInputs.autosaves())
	s.pendingInputs.unsaved, s.pendingInputs.typed = false, false
	if err != nil || outcome == nil {
		if s.uncertain = err != nil; outcome != nil {
			s.Record(journal.Event{Kind: journal.Saved, Wrote: outcome.Wrote, Writes: verify.Interrupted(*outcome)})
		}
		return err
	}
	decision := verify.Judge(journal.Action{Verb: step.Wait, Value: "for the page to save", Upcoming: s.last.Upcoming}, *outcome)
	if held := heldWrite(decision); held != nil {
		return s.rehearsed(journal.Action{Verb: "save", Target: "by " + held.String()})
	}
	s.see(outcome.After, false)
	if len(decision.Writes) > 0 {
		s.Record(journal.Event{Kind: journal.Saved, Wrote: outcome.Wrote && !journal.AllMocked(decision.Writes), Writes: decision.Writes})
	}
	if err := s.account(decision.Writes, planner.ActionResult{}); err != nil {
		return err
	}
	if !decision.Success {
		_, s.uncertain = journal.MayHaveChanged(decision.Writes)
		return lateFailure{s.pendingInputs.step, errors.New(decision.Error)}
	}
	return s.pendingInputs.recheck(outcome.After)
}
