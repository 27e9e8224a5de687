package playwright

import (
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// action is an action that passed, with what the journal says came of it.
type action struct {
	journal.Action
	step  int
	spot  *page.Box
	entry *journal.Entry
	// piece says which of so many boxes it fills with a part of one secret, from 1.
	piece, pieces int
	// from and to are the page's address around it.
	from, to        string
	wrote, reloaded bool
	// downloaded is as in a journal.ExecutedAction.
	downloaded int
	// answer is how the dialog that it brought up was answered.
	answer *journal.Action
}

func actionsOf(events []journal.Event) (actions []action) {
	address := func(observations ...*journal.Event) string {
		if len(observations) == 0 || observations[0] == nil {
			return ""
		}
		return observations[0].URL
	}
	for _, taken := range journal.ExecutedActions(events) {
		switch e := taken.Finished; {
		case !taken.Passed() || taken.Redundant:
		case e.Action.Verb.Is(step.Answering) && len(actions) > 0:
			asking := &actions[len(actions)-1]
			asking.answer, asking.wrote, asking.to = e.Action, asking.wrote || e.Wrote, address(taken.After...)
		default:
			actions = append(actions, action{
				Action: *e.Action, step: e.Step, spot: taken.Started.TargetBox, entry: taken.Started.Entry,
				from: address(taken.Before), to: address(taken.After...), wrote: e.Wrote && e.Action.HTTP == nil, reloaded: taken.Navigated(), downloaded: taken.Downloaded,
			})
		}
		if last := len(actions) - 1; taken.Saved && last >= 0 {
			for last > 0 && actions[last].Verb.Is(step.NoInput) {
				last--
			}
			actions[last].wrote = true
		}
	}
	numberPieces(actions)
	return actions
}
