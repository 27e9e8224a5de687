package agent

import (
	"cmp"
	"context"
	"errors"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/planner"
)

// Choose implements [planner.Chooser].
func (s *runState) Choose(ctx context.Context, offer *planner.Suggestions) (string, error) {
	if s.options.Pick == nil || len(offer.Steps) == 0 || s.uncertain || s.closed || s.stopped || ctx.Err() != nil {
		return "", nil
	}
	shown := make([]string, len(offer.Steps))
	for i, step := range offer.Steps {
		shown[i] = s.journal.Redact(step)
	}
	n, err := s.options.Pick(ctx, s.journal.Redact(offer.Err.Error()), shown)
	if errors.Is(err, context.Canceled) || ctx.Err() != nil {
		return "", planner.FatalError{Err: cmp.Or(context.Cause(ctx), err)}
	}
	if err != nil || n < 1 || n > len(offer.Steps) {
		return "", nil //nolint:nilerr // the step's own error is the one to tell
	}
	chosen := offer.Steps[n-1]
	s.Record(journal.Event{Kind: journal.Chosen, Choice: &journal.Choice{Clause: offer.Clause, Step: chosen}})
	// The page may have changed while the person thought it over.
	if err := s.FullSnapshot(ctx); err != nil {
		return "", err
	}
	return chosen, nil
}

func suggestionsOf(err error) []string {
	if offer, ok := errors.AsType[*planner.Suggestions](err); ok {
		return offer.Steps
	}
	return nil
}
