package agent

import (
	"context"
	"errors"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/core/verify"
	"github.com/errand/errand/internal/planner"
)

// executeAndVerify sends the input, and judges it on the best evidence that the page will give.
func (s *runState) executeAndVerify(ctx context.Context, move PreparedAction, action journal.Action) (journal.Observation, verify.Decision, error) {
	outcome, err := move.Send(ctx)
	for patient := false; err == nil; patient = true {
		outcome.Entered = s.pendingInputs.fields
		if verify.HasWeakEvidence(action, outcome) {
			if outcome.After, err = move.Watch(ctx); err != nil {
				break
			}
		}
		if address := verify.FreshAddress(action, outcome); address != "" {
			outcome.Fresh, _ = s.window.Afresh(ctx, address) // without it the action stays unconfirmed
		}
		decision := verify.Judge(action, outcome)
		if patient || heldWrite(decision) != nil || !verify.Inconclusive(decision.Verdict) && (action.Verb != step.Click || !verify.RouteNotRendered(outcome)) {
			return outcome, decision, nil
		}
		outcome, err = move.Wait(ctx)
	}
	return outcome, verify.Decision{Writes: verify.Interrupted(outcome)}, err
}

// unconfirmed is an action that the run has gone on from, in the hope of a check that settles it.
type unconfirmed struct {
	planner.ActionResult
	doubt string
}

func (u *unconfirmed) err() error { return lateFailure{u.Step, errors.New(u.doubt)} }

// leadsToCheck reports whether an action may be taken while an earlier one is unconfirmed: it checks, or only gets to where a check can be made.
func leadsToCheck(action journal.Action, target *page.Element) bool {
	if action.Verb.Is(step.Checking | step.History | step.Harmless) {
		return true
	}
	return action.Verb == step.Click && target != nil && !action.Commits && (target.Leads() || target.Role == "tab")
}

// settle ends the doubt about an unconfirmed action, if a check bears on it.
func (s *runState) settle(check journal.Action, evidence *page.Element) {
	u := s.unconfirmed
	if u != nil && !check.Settled && verify.Settles(verify.Check{Action: check, Page: s.page, Witness: evidence}, u.Action, u.Observation) {
		s.unconfirmed = nil
		s.Record(journal.Event{Kind: journal.Noted, Text: "that confirms " + u.String(), Verdict: &journal.Verdict{Success: true, Outcome: journal.Confirmed}})
	}
}
