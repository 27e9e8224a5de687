package journal

import (
	"errors"
	"fmt"
	"strings"

	"github.com/errand/errand/internal/core/step"
)

// ErrInterrupted, as the cause of a context's end, says that nobody cancelled the run: the process that does it is stopping.
var ErrInterrupted = errors.New("errand was stopped")

// PossibleChanges says what a run may have changed, so that starting it again could do something twice. It is "" only if the
// journal shows that nothing was. Unlike SideEffects it trusts no link or address: a GET can change things too.
// With lasting, what a page keeps in the browser outlives the run, and so counts as well.
func PossibleChanges(events []Event, lasting bool) (trace string) {
	start, pending := TaskOf(events).URL, ""
	for _, e := range events {
		switch {
		case e.Kind == Saved && e.Wrote:
			trace = "the page had saved a change"
		case e.Action == nil:
		case e.Wrote:
			trace, pending = e.Action.String()+" had sent a change", ""
		case onlyLooks(*e.Action, start):
		case e.Kind == ActionStarted:
			pending = e.Action.String() + " may have taken effect"
		case e.Kind == ActionFinished:
			if trace == "" && (!e.NoNetwork || lasting) {
				trace = pending
			}
			pending = ""
		}
	}
	if pending != "" {
		return strings.TrimPrefix(trace+", and "+pending, ", and ")
	}
	return trace
}

// Opening the address that a task starts at is done again by any run.
func onlyLooks(a Action, start string) bool {
	return a.Verb.Is(step.Looking) || a.Verb == step.Navigate && a.Value == start
}

// Abandoned is the Finished event of a run that broke off and is not started again. The trace is what it may have changed.
func Abandoned(events []Event, cause, trace string) Event {
	result, done := Summarize(events), 0
	for _, step := range result.Steps {
		if step.Status == Succeeded {
			done++
		}
	}
	text := fmt.Sprintf("the run ended with %d of %s done: %s", done, Count(len(result.Steps), "step"), cause)
	if trace != "" {
		text += "; " + trace + ", so look at the site before you run it again"
	}
	return Event{Kind: Finished, Status: Failed, Uncertain: trace != "", Text: text}
}

// OpenQuestion returns the Asked event that a run is waiting at, or nil.
func OpenQuestion(events []Event) (asked *Event) {
	for i, e := range events {
		switch e.Kind {
		case Asked:
			asked = &events[i]
		case UserReplied, ActionStarted, StepFinished, Finished:
			asked = nil
		}
	}
	return asked
}

// Ended reports whether a status is final.
func (s Status) Ended() bool { return s != Queued && s != Running }
