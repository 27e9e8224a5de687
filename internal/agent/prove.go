package agent

import (
	"context"
	"errors"
	"slices"

	"github.com/errand/errand/internal/browser"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/run"
	"github.com/errand/errand/internal/core/verify"
	"github.com/errand/errand/internal/planner"
)

// prove sends the input, and judges it on the best evidence that the page will give.
func (s *stage) prove(ctx context.Context, move *browser.Move, action run.Action) (run.Outcome, verify.Decision, error) {
	outcome, err := move.Send(ctx)
	for patient := false; err == nil; patient = true {
		outcome.Entered = s.ledger.fields
		if verify.Circumstantial(action, outcome) {
			if outcome.After, err = move.Watch(ctx); err != nil {
				break
			}
		}
		if address := verify.FreshAddress(action, outcome); address != "" {
			outcome.Fresh, _ = s.window.Afresh(ctx, address) // without it the action stays unconfirmed
		}
		decision := verify.Judge(action, outcome)
		if patient || heldWrite(decision) != nil || !verify.Unproven(decision.Verdict) && (action.Verb != run.Click || !verify.Undrawn(outcome)) {
			return outcome, decision, nil
		}
		outcome, err = move.Wait(ctx)
	}
	return outcome, verify.Decision{Writes: verify.Interrupted(outcome)}, err
}

// unconfirmed is an action that the run has gone on from, in the hope of a check that settles it.
type unconfirmed struct {
	planner.Deed
	doubt string
}

func (u *unconfirmed) err() error { return overruled{u.Step, errors.New(u.doubt)} }

// leadsToCheck reports whether an action may be taken while an earlier one is unconfirmed: it checks, or only gets to where a check can be made.
func leadsToCheck(action run.Action, target *page.Element) bool {
	if slices.Contains([]run.Verb{run.Assert, run.Read, run.Reload}, action.Verb) || !action.Verb.MayCommit() {
		return true
	}
	return action.Verb == run.Click && target != nil && !action.Commits && (target.Leads() || target.Role == "tab")
}

// settle ends the doubt about an unconfirmed action, if a check bears on it.
func (s *stage) settle(check run.Action, witness *page.Element) {
	u := s.unconfirmed
	if u != nil && !check.Settled && verify.Settles(verify.Check{Action: check, Page: s.page, Witness: witness}, u.Action, u.Outcome) {
		s.unconfirmed = nil
		s.Record(run.Event{Kind: run.Noted, Text: "that confirms " + u.Action.String()})
	}
}
