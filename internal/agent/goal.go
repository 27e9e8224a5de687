package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/planner"
)

func (s *runState) Results() []planner.ActionResult { return s.results }
func (s *runState) Journal() []journal.Event        { return s.events }

func (s *runState) FullSnapshot(ctx context.Context) error {
	return s.lookAgain(ctx, s.window.FullSnapshot)
}
func (s *runState) FastSnapshot(ctx context.Context) error {
	return s.lookAgain(ctx, s.window.FastSnapshot)
}

func (s *runState) lookAgain(ctx context.Context, read func(context.Context) (*page.Snapshot, error)) error {
	if s.page.Prompt != nil || s.closed {
		return nil
	}
	if err := s.look(ctx, read); err != nil || s.options.Driven {
		return err
	}
	return s.passChallenges(ctx)
}

func (s *runState) Screenshot(ctx context.Context) []byte {
	if !s.options.Screenshots {
		return nil
	}
	s.unseen.repeating = false
	s.observe(ctx)
	if !s.options.FullPage {
		return s.screenshot
	}
	defer s.clock.spend(seeing)()
	screenshot, _ := s.window.Screenshot(ctx, false) // there is none behind a prompt
	return screenshot
}

func (s *runState) Advance(status journal.Status, source journal.Source) {
	if s.depth == 0 {
		s.Record(journal.Event{Kind: journal.StepFinished, Status: status})
		s.beginStep(s.step+1, source)
	}
}

func (s *runState) Recoverable(ctx context.Context, err error) bool {
	_, final := errors.AsType[planner.FatalError](err)
	_, late := errors.AsType[lateFailure](err)
	return !final && !late && !s.uncertain && s.unconfirmed == nil && !s.closed && !s.stopped && s.journalErr == nil && ctx.Err() == nil && s.retries <= s.options.MaxRetries
}

// mayHandOver reports whether a solver should go on with a written step that failed.
// When the server has said no to just what the user wrote, to find a way round would be to do something else.
func (a *Agent) mayHandOver(ctx context.Context, s *runState, err error) bool {
	refused := slices.ContainsFunc(s.results, func(d planner.ActionResult) bool { return d.Wrote && !d.Passed })
	return a.solver != nil && s.Recoverable(ctx, err) && !refused && !isAboutSelector(err)
}

// judge asks for the second opinion, which must agree with the checks.
func (a *Agent) judge(ctx context.Context, s *runState) error {
	judgement, err := a.solver.Judge(ctx, s)
	if errors.Is(err, planner.ErrNoJudge) {
		return nil
	} else if err != nil {
		return fmt.Errorf("the checks passed, but the judge could not be asked: %w", err)
	}
	if s.Record(journal.Event{Kind: journal.Judged, Judgement: &judgement}); judgement.Score < journal.PassMark {
		return fmt.Errorf("the judge gave %d of 10: %s", judgement.Score, page.Shorten(judgement.Reasoning, 600))
	}
	return nil
}
