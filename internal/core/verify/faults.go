package verify

import (
	"slices"

	"github.com/errand/errand/internal/core/journal"
)

// Faults lists what went wrong in the page because of an action, which may have done its job all the same.
func Faults(outcome journal.Observation) (faults []string) {
	if outcome.Thrown != "" {
		faults = append(faults, "the page threw "+outcome.Thrown)
	}
	for i, r := range outcome.Requests {
		madeUp := slices.ContainsFunc(outcome.Requests[i+1:], func(later journal.Request) bool { return replaces(later, r) })
		if r.Status < 400 && r.Failure == "" || r.Mocked || r.Blocked != "" || r.Delayed || r.Kind == journal.Opaque || madeUp {
			continue
		}
		fault := r.String() + " " + wasAnswered(r.Status)
		if r.Failure != "" {
			fault = r.String() + " failed with " + r.Failure
		}
		if !slices.Contains(faults, fault) {
			faults = append(faults, fault)
		}
	}
	return faults
}
