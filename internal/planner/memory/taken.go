package memory

import (
	"slices"

	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/core/verify"
	"github.com/errand/errand/internal/lang/describe"
	"github.com/errand/errand/internal/planner"
)

// Taken returns a driver's actions as a test would repeat them. Unlike a plan it leaves out no detour, and keeps an action that
// failed if that may be what the test is for: it set off a fault, sent a change or came last.
func Taken(results []planner.ActionResult) (actions []describe.Action) {
	results = slices.Clone(results)
	for i, r := range results {
		results[i].Passed = r.Passed || r.Wrote || i == len(results)-1 || verify.Faults(r.Observation) != nil
	}
	for _, a := range actsOf(results) {
		action := describe.Action{Verb: a.Verb, Target: a.On, Destination: a.Before.Element(a.Destination), Value: a.Value, Phrase: a.Phrase}
		switch {
		case a.Verb.Is(step.Checking):
			continue
		case a.Verb == step.Click && a.Modifier() == "":
			action.Value = ""
		case a.On != nil && a.On.Role == "radio" && a.Verb.Is(step.Entering):
			action.Verb, action.Value = step.Check, ""
			if chosen := a.After.Focused(); chosen != nil && chosen.Role == "radio" {
				action.Target = chosen
			}
		}
		actions = append(actions, action)
	}
	return actions
}
