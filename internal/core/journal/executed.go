package journal

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/page"
)

// ExecutedAction is one action of a journal, with the events that tell what came of it.
type ExecutedAction struct {
	// Finished is nil if the run broke off in it.
	Started, Finished *Event
	// Before is the latest observation, if there is one, and After those up to the next action.
	Before *Event
	After  []*Event
	// Saved says that the page sent, before the next action, what this or earlier ones had put off.
	Saved bool
	// Downloaded counts the run's files so far, if one of them came of this action.
	Downloaded int
	// Redundant says that the run could have done without it.
	Redundant bool
}

// Passed reports whether the checks proved the action.
func (a ExecutedAction) Passed() bool { return a.Finished != nil && a.Finished.Verdict.Success }

// Navigated reports whether a finished action led to another address or document. Older journals say so only in words.
func (a ExecutedAction) Navigated() bool {
	return a.Finished.Change == page.Navigated || a.Finished.Change == "" && strings.HasPrefix(a.Finished.Text, "now at ")
}

// ExecutedActions returns all the actions of a run, failed ones too.
func ExecutedActions(events []Event) (all []ExecutedAction) {
	var seen *Event
	var redundant []int
	files := 0
	latest := &ExecutedAction{} // takes what comes before the first
	for i := range events {
		switch e := &events[i]; {
		case e.Kind == ActionStarted && e.Action != nil:
			all = append(all, ExecutedAction{Started: e, Before: seen})
			latest = &all[len(all)-1]
		case e.Kind == ActionFinished && e.Action != nil && e.Verdict != nil:
			latest.Finished = e
		case e.Kind == Observed:
			seen, latest.After = e, append(latest.After, e)
		case e.Kind == Downloaded:
			files++
			latest.Downloaded = files
		case e.Kind == Saved:
			latest.Saved = true
		case e.Kind == Pruned:
			redundant = append(redundant, e.Actions...)
		}
	}
	for i := range all {
		all[i].Redundant = slices.Contains(redundant, i+1)
	}
	return all
}

// Observations returns the first and the last time that a run looked at the page, or nil.
func Observations(events []Event) (first, last *Event) {
	for i := range events {
		if e := &events[i]; e.Kind == Observed {
			if last = e; first == nil {
				first = e
			}
		}
	}
	return first, last
}

// IsPartial reports whether a run left out steps that earlier ones had done.
func IsPartial(events []Event) bool {
	return slices.ContainsFunc(events, func(e Event) bool { return e.Kind == StepSkipped })
}
