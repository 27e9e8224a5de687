package playwright

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/run"
)

// deed is an action that passed, with what the journal says came of it.
type deed struct {
	run.Action
	step  int
	spot  *page.Box
	entry *run.Entry
	// piece says which of so many boxes it fills with a part of one secret, from 1.
	piece, pieces int
	// from and to are the page's address around it.
	from, to        string
	wrote, reloaded bool
	// answer is how the dialog that it brought up was answered.
	answer *run.Action
}

func deedsOf(events []run.Event) (deeds []deed) {
	address := func(observations ...*run.Event) string {
		if len(observations) == 0 || observations[0] == nil {
			return ""
		}
		return observations[0].URL
	}
	for _, taken := range run.ActionsTaken(events) {
		switch e := taken.Finished; {
		case !taken.Passed() || taken.Detour:
		case (e.Action.Verb == run.Accept || e.Action.Verb == run.Dismiss) && len(deeds) > 0:
			asking := &deeds[len(deeds)-1]
			asking.answer, asking.wrote, asking.to = e.Action, asking.wrote || e.Wrote, address(taken.After...)
		default:
			deeds = append(deeds, deed{
				Action: *e.Action, step: e.Step, spot: taken.Started.Spot, entry: taken.Started.Entry,
				from: address(taken.Before), to: address(taken.After...), wrote: e.Wrote, reloaded: strings.HasPrefix(e.Text, page.NowAt),
			})
		}
		if last := len(deeds) - 1; taken.Saved && last >= 0 {
			for last > 0 && slices.Contains([]run.Verb{run.Assert, run.Read, run.Close}, deeds[last].Verb) {
				last--
			}
			deeds[last].wrote = true
		}
	}
	numberPieces(deeds)
	return deeds
}
