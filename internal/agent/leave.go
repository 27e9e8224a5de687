package agent

import (
	"cmp"
	"context"
	"errors"

	"github.com/errand/errand/internal/run"
	"github.com/errand/errand/internal/verify"
	"github.com/errand/errand/internal/wall"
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
	if !s.closed && wall.IsChallenge(s.page) {
		return cmp.Or(s.lookPastWalls(ctx), s.ledger.owed)
	}
	return s.ledger.owed
}

// linger lets what earlier actions put off happen, and holds them to account for it.
func (s *stage) linger(ctx context.Context) error {
	if s.last.Verb == "" {
		return nil
	}
	defer s.clock.spend(acting)()
	outcome, err := s.window.Linger(ctx, s.ledger.unsaved)
	s.ledger.unsaved, s.ledger.typed = false, false
	if err != nil || outcome == nil {
		s.uncertain = err != nil
		return err
	}
	if s.wasHeld(*outcome) {
		return s.rehearsed(run.Action{Verb: "save", Target: "by " + s.window.Held()})
	}
	s.see(outcome.After, false)
	if outcome.Wrote {
		s.Record(run.Event{Kind: run.Saved, Wrote: true})
	}
	s.uncertain = outcome.Unanswered != ""
	if verdict := verify.Judge(run.Action{Verb: run.Wait, Value: "for the page to save", Foreseen: s.last.Foreseen}, *outcome); !verdict.Success {
		return overruled{s.ledger.step, errors.New(verdict.Error)}
	}
	return s.ledger.audit(outcome.After)
}
