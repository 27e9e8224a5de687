package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/planner"
)

// RunSteps implements [planner.GoalExecutor]. The steps are all part of the current one in the journal.
func (s *runState) RunSteps(ctx context.Context, text string, by journal.Source) error {
	written, err := s.planWritten(text)
	if err != nil {
		return err
	}
	s.Record(journal.Event{Kind: journal.Noted, Text: "doing these steps:\n" + text})
	results, since := s.results, len(s.events)
	// A later run may get other steps, so like those of a branch these keep no progress.
	s.author, s.branches = by, s.branches+1
	err = written.runAll(ctx, s, written.steps, false)
	s.author, s.branches, s.results, s.unseen.repeating = "", s.branches-1, results, false
	if s.stopped {
		return errRehearsed
	} else if errors.Is(err, errStopTask) {
		return nil
	}
	// Other steps would start the list anew, and do some items twice.
	if _, changed := journal.MayHaveChanged(journal.WritesOf(s.events[since:])); err != nil && changed {
		return planner.FatalError{Err: err}
	}
	return err
}

func (s *runState) planWritten(text string) (*Agent, error) {
	if s.blocks == nil || s.loops != nil || s.author != "" {
		return nil, errors.New("steps cannot be written here; use the other actions")
	}
	t, err := task.Parse(text, nil)
	if err != nil {
		return nil, err
	} else if t.URL != "" {
		return nil, errors.New("steps go to no address; navigate first")
	}
	outline, _ := t.Outline() // Parse has checked it
	written := &Agent{task: t, planners: []planner.Planner{s.blocks.ForModel()}}
	if written.steps, err = written.planAll(outline, true); err != nil {
		return nil, fmt.Errorf("the steps cannot be done: %w", err)
	}
	renumber(written.steps, s.step-1-s.added)
	return written, nil
}

func renumber(steps []taskStep, index int) {
	for i := range steps {
		for st := &steps[i]; st != nil; st = st.otherwise {
			st.Step = index
			renumber(st.steps, index)
		}
	}
}

func (a *Agent) blockPlanner() planner.BlockPlanner {
	for _, p := range slices.Backward(a.planners) {
		if blocks, ok := p.(planner.BlockPlanner); ok {
			return blocks
		}
	}
	return nil
}
