package agent

import (
	"cmp"
	"context"
	"errors"

	"github.com/errand/errand/internal/core/run"
	"github.com/errand/errand/internal/core/verify"
	"github.com/errand/errand/internal/core/wall"
	"github.com/errand/errand/internal/planner"
)

// leave ends the task: no question may be left open, and no save still to come.
func (s *stage) leave(ctx context.Context) error {
	if s.page.Prompt != nil {
		return unanswered(s.page.Prompt)
	}
	if !s.closed {
		if err := s.linger(ctx); err != nil {
			return err
		}
	}
	if s.unconfirmed != nil {
		return s.unconfirmed.err()
	}
	if !s.closed && wall.IsChallenge(s.page) {
		return cmp.Or(s.lookPastWalls(ctx), s.unsavedDraft())
	}
	return s.unsavedDraft()
}

// linger lets what earlier actions put off happen, and holds them to account for it.
func (s *stage) linger(ctx context.Context) error {
	if s.last.Verb == "" {
		return nil
	}
	defer s.clock.spend(acting)()
	outcome, err := s.window.Linger(ctx, s.ledger.unsaved, s.ledger.typed && s.ledger.autosaves())
	s.ledger.unsaved, s.ledger.typed = false, false
	if err != nil || outcome == nil {
		if s.uncertain = err != nil; outcome != nil {
			s.Record(run.Event{Kind: run.Saved, Wrote: outcome.Wrote, Writes: verify.Interrupted(*outcome)})
		}
		return err
	}
	decision := verify.Judge(run.Action{Verb: run.Wait, Value: "for the page to save", Foreseen: s.last.Foreseen}, *outcome)
	if held := heldWrite(decision); held != nil {
		return s.rehearsed(run.Action{Verb: "save", Target: "by " + held.String()})
	}
	s.see(outcome.After, false)
	if len(decision.Writes) > 0 {
		s.Record(run.Event{Kind: run.Saved, Wrote: outcome.Wrote, Writes: decision.Writes})
	}
	if err := s.account(decision.Writes, planner.Deed{}); err != nil {
		return err
	}
	if !decision.Success {
		_, s.uncertain = run.MayHaveChanged(decision.Writes)
		return overruled{s.ledger.step, errors.New(decision.Error)}
	}
	return s.ledger.audit(outcome.After)
}
