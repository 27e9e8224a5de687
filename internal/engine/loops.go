package engine

import (
	"encoding/json"
	"maps"

	"github.com/errand/errand/internal/core/journal"
)

// loopTracker keeps the progress of a task's loop. What a run may have changed there is a doubt about one item, and not about the task.
type loopTracker struct {
	// kept is what the store has, and open follows the loop while it runs.
	kept *journal.LoopProgress
	open *journal.LoopTracker
	// step is the journal's number for the open loop, and changed says that kept is to be stored again.
	step    int
	changed bool
}

func decodeLoop(items string) (progress *journal.LoopProgress) {
	_ = json.Unmarshal([]byte(items), &progress) // it is empty if no loop was begun
	return progress
}

// loop returns the progress that a run goes on from, or nil.
func (cp checkpoint) loop() *journal.LoopProgress {
	if !cp.resumes {
		return nil
	}
	return decodeLoop(cp.Items)
}

// follow reports whether an event is accounted for, and so is none of the task's side effects.
func (t *loopTracker) follow(e journal.Event, effects *journal.SideEffects) bool {
	switch {
	case e.Kind == journal.Checkpoint && t.kept != nil && e.Done >= t.kept.Step:
		t.kept, t.changed = nil, true
	case e.Loop != nil && e.Loop.Progress != nil && effects.String() == "":
		if t.kept != nil && t.kept.Step < e.Loop.Progress.Step && t.kept.MostWrites > 0 {
			return false // the store has room for one, and the earlier must not be done again
		}
		t.open, t.step = &journal.LoopTracker{LoopProgress: *e.Loop.Progress}, e.Step
		t.open.Sends = maps.Clone(t.open.Sends)
		t.kept, t.changed = &t.open.LoopProgress, true
	case t.open == nil:
	case e.Kind == journal.StepFinished && e.Step == t.step && e.Status == journal.Succeeded && e.Iteration == nil:
		t.open.Pending, t.open, t.changed = nil, nil, true
	default:
		inItem := t.open.InItem()
		t.open.Follow(e)
		t.changed = e.Action != nil && !e.Action.Paging || len(e.Writes) > 0 || e.Kind == journal.ItemFinished || e.Kind == journal.Finished
		return inItem || len(e.Writes) == 0
	}
	return false
}

// encode returns what the store should have, given what it has.
func (t *loopTracker) encode(stored string) string {
	if !t.changed {
		return stored
	}
	if t.changed = false; t.kept == nil {
		return ""
	}
	encoded, _ := json.Marshal(t.kept) // it holds only text and numbers
	return string(encoded)
}
