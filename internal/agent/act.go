package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/run"
	"github.com/errand/errand/internal/core/verify"
	"github.com/errand/errand/internal/planner"
)

// Act tries again only while no input has reached the page. Once some has, the checks have the last word.
func (s *stage) Act(ctx context.Context, decide func(*page.Snapshot) (run.Action, error)) error {
	for way := (blockage{since: time.Now()}); ; {
		var action run.Action
		err := s.Await(ctx, planner.Patience, func(snapshot *page.Snapshot) (err error) {
			action, err = decide(snapshot)
			return err
		})
		if err != nil {
			return err
		}
		err = s.attempt(ctx, action)
		if errors.Is(err, errApproved) || errors.Is(err, errPassed) {
			continue
		}
		obstacle, blocked := errors.AsType[*run.Obstacle](err)
		if !blocked {
			return err
		}
		if err := s.getPast(ctx, action, obstacle, &way); err != nil {
			return err
		}
	}
}

func (s *stage) attempt(ctx context.Context, action run.Action) error {
	defer s.clock.spend(acting)()
	target := s.page.Element(action.Element)
	if target != nil {
		action.Target, action.Row = target.String(), target.Row()
		action.Locator, action.Onto = locatorOf(target, action.Reason), locatorOf(s.page.Element(action.Destination), action.Reason)
		// An open list has its options in its name.
		if aim := action.Aim; aim != nil && aim.Field.Number == target.Number && target.Is(page.Expanded) {
			action.Target, action.Locator = aim.Field.String(), locatorOf(aim.Field, action.Reason)
		}
	}
	if action.Verb.Types() && s.secretsOf(action) != nil {
		action.Reason = strings.TrimSuffix("Enter the secret in "+action.Target, " in ") // a plan keeps the reason
	}
	if err := s.admit(ctx, action, target); err != nil {
		return err
	}
	if done, err := s.mindWalls(ctx, action, target); done || err != nil {
		return err
	}
	if action.Verb == run.Assert || action.Verb == run.Read || action.Verb == run.Close {
		return s.witness(ctx, action, target)
	}
	if err := s.permit(ctx, action, target); err != nil {
		return err
	}
	// The marks must show what the action was chosen from.
	if s.shown != s.page && target != nil && s.shown.Successor(target) == nil {
		s.observe(ctx)
	}
	move, err := s.window.Prepare(ctx, action)
	if err != nil {
		return err
	}
	move.Recheck, move.Unsaved = s.ledger.audit, s.ledger.unsaved || mayEdit(action, target)
	// Whoever drives from outside is told of a doubt at once, and decides what to look at.
	action.CheckFollows = (action.CheckFollows || action.By != "") && !s.options.Driven
	if err := s.reveal(ctx, target); err != nil {
		return err
	}
	sent, err := s.confide(ctx, move, action)
	if err != nil {
		return err
	}
	// The intent is on record before the input is sent, so that a run which is killed can tell what it may have done.
	if s.Record(run.Event{Kind: run.ActionStarted, Action: &action, Safe: isSafe(action, target), Spot: s.spotOf(action, target)}); s.journalErr != nil {
		return s.journalErr
	}
	var screenshot []byte
	if s.options.Rehearse {
		if screenshot, err = s.rehearse(ctx, action); err != nil {
			return err
		}
	}
	outcome, decision, err := s.prove(ctx, move, sent)
	s.coverFields(outcome.After)
	if heldWrite(decision) != nil {
		return s.stopBefore(action, s.page, screenshot)
	}
	if err != nil {
		_, untouched := errors.AsType[*run.Obstacle](err)
		_, calledOff := errors.AsType[overruled](err)
		_, changed := run.MayHaveChanged(decision.Writes)
		s.uncertain = !untouched && (changed || !calledOff && action.Verb.MayCommit())
		s.Record(run.Event{Kind: run.ActionFinished, Action: &action, Verdict: &run.Verdict{Error: err.Error()}, Wrote: outcome.Wrote, Writes: decision.Writes})
		return err
	}
	return s.conclude(ctx, planner.Deed{Action: action, Outcome: outcome, On: target, Passed: decision.Success}, decision)
}

// conclude journals a deed, and takes up the page that it left.
func (s *stage) conclude(ctx context.Context, deed planner.Deed, decision verify.Decision) error {
	s.Record(run.Event{
		Kind: run.ActionFinished, Action: &deed.Action, Verdict: &decision.Verdict, Wrote: deed.Wrote, Writes: decision.Writes,
		Quiet: isQuiet(deed), Text: page.Tell(deed.Before, deed.After),
	})
	s.see(deed.Before, false)
	s.see(deed.After, true)
	deed.Step, deed.Number, deed.Confirmed = s.step, s.actions, decision.Outcome == run.Confirmed
	deed.Editing = stillEditing(s.last.Editing, deed)
	s.footing.follow(deed)
	s.observe(ctx)
	s.last, s.deeds, s.uncertain = deed, append(s.deeds, deed), decision.Uncertain && !decision.Success
	s.entered = (s.entered || deed.Field() != nil) && deed.Before.URL == deed.After.URL
	switch {
	case decision.SignIn:
		return planner.Final{Err: barred(decision.Error + "\n" + s.signInAgain())}
	case !decision.Success:
		return errors.New(decision.Error)
	case decision.Outcome == run.Unconfirmed && s.unconfirmed != nil:
		return s.unconfirmed.err()
	case decision.Outcome == run.Unconfirmed:
		s.unconfirmed = &unconfirmed{deed, decision.Doubt}
	}
	return cmp.Or(s.account(decision.Writes, deed), s.ledger.enter(s.step, deed))
}

// admit refuses an action that cannot be taken now, and makes the page ready for one that can.
func (s *stage) admit(ctx context.Context, action run.Action, target *page.Element) error {
	answers := action.Verb == run.Accept || action.Verb == run.Dismiss || action.Verb == run.Assert || action.Verb == run.Read
	switch {
	case s.stopped:
		return errRehearsed
	case s.closed:
		return errors.New("an earlier step closed the browser; make that the last step")
	case s.page.Prompt != nil && !answers:
		return unanswered(s.page.Prompt)
	case s.unconfirmed != nil && !leadsToCheck(action, target):
		return s.unconfirmed.err()
	}
	if err := s.withinReach(action); err != nil {
		return err
	}
	if target == nil {
		target = s.page.Focused()
	}
	if target != nil && target.Type == "password" && action.Verb.Types() && s.secretsOf(action) == nil {
		s.journal.Hide(action.Value)
	}
	switch action.Verb {
	case run.Navigate, run.Back, run.Forward, run.Reload, run.CloseTab, run.Close:
		return s.linger(ctx)
	case run.Click:
		if target != nil && target.Href != "" && s.ledger.typed {
			return s.linger(ctx)
		}
	}
	return nil
}

func unanswered(prompt *page.Prompt) error {
	advice := `"Accept the confirmation" or "Dismiss the confirmation"`
	switch prompt.Kind {
	case "prompt":
		advice = `"Type '…' into the prompt" or "Dismiss the prompt"`
	case page.Leaving:
		advice = `a step before it that saves, or "Accept the confirmation" to leave without saving`
	}
	return fmt.Errorf("the page asks %q and no step answers; add %s", prompt.Message, advice)
}

// witness journals an action that gives no input.
func (s *stage) witness(ctx context.Context, action run.Action, target *page.Element) error {
	s.deeds = append(s.deeds, planner.Deed{Action: action, Outcome: run.Outcome{Before: s.page, After: s.page}, On: target, Passed: true, Step: s.step, Number: s.actions + 1})
	s.footing.read = s.footing.read || action.Verb == run.Read
	s.Record(run.Event{Kind: run.ActionStarted, Action: &action, Safe: true, Spot: s.spotOf(action, target)})
	s.Record(run.Event{Kind: run.ActionFinished, Action: &action, Verdict: new(verify.Seen(evidenceOf(action)))})
	s.settle(action, target)
	s.observe(ctx)
	s.closed = action.Verb == run.Close
	return s.journalErr
}

// evidenceOf says what an action that gives no input saw.
func evidenceOf(action run.Action) string {
	switch {
	case action.Verb != run.Assert:
		return ""
	case action.Settled:
		return action.Reason
	case action.By != "" && action.Value != "":
		return fmt.Sprintf("the page shows %q", page.Shorten(action.Value, 160))
	}
	return action.Value
}
