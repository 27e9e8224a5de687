package verify

import (
	"slices"

	"github.com/errand/errand/internal/core/journal"
)

// A request that errand answered in the server's place is judged as the page saw it, and journaled as one that no server got.

const byErrand = " by errand in the server's place"

// asJournaled gives a write that was mocked its own fate.
func asJournaled(w journal.Write, r journal.Request) journal.Write {
	if r.Mocked {
		_, w.Reason = fateOf(r)
		if w.Fate, w.SignIn, w.RetryAfter = journal.Mocked, false, 0; w.Reason == "" {
			w.Reason = wasAnswered(r.Status) + byErrand
		}
	}
	return w
}

// failsOnPurpose reports whether the action met a failure that the task has arranged and goes on to check, and no other.
func (t evaluation) failsOnPurpose() bool {
	return t.arrangedFailure() != "" && t.CheckFollows && len(t.Failures) == 0 && len(t.refusedByServer()) == 0
}

// arrangedFailure tells of a request of the action that errand made fail, or is "".
func (t evaluation) arrangedFailure() string {
	for _, r := range t.Requests {
		if fate, reason := fateOf(r); r.Mocked && fate != journal.Accepted {
			return r.String() + " " + reason
		}
	}
	return ""
}

func (t evaluation) refusedByServer() []sent {
	return slices.DeleteFunc(t.own(journal.Rejected), func(w sent) bool { return w.request.Mocked })
}
