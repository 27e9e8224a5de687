package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/core/verify"
	"github.com/errand/errand/internal/planner"
)

// Act tries again only while no input has reached the page. Once some has, the checks have the last word.
func (s *runState) Act(ctx context.Context, decide func(*page.Snapshot) (journal.Action, error)) error {
	for way := (retryState{since: time.Now()}); ; {
		var action journal.Action
		err := s.Await(ctx, planner.Timeout, func(snapshot *page.Snapshot) (err error) {
			action, err = decide(snapshot)
			return err
		})
		if err != nil {
			return err
		}
		action.By = cmp.Or(action.By, s.author)
		err = s.attempt(ctx, action)
		if errors.Is(err, errApproved) || errors.Is(err, errPassed) {
			continue
		}
		obstacle, blocked := errors.AsType[*journal.ActionabilityError](err)
		if !blocked {
			return err
		}
		if err := s.dismissOverlay(ctx, action, obstacle, &way); err != nil {
			return err
		}
	}
}

func (s *runState) attempt(ctx context.Context, action journal.Action) error {
	defer s.clock.spend(acting)()
	s.unseen.paging = action.Paging
	defer func() { s.unseen.paging = false }()
	if s.unseen.behind && !s.unseen.now() {
		s.observe(ctx)
	}
	target := s.page.Element(action.Element)
	if target != nil {
		action.Target, action.Hint, action.Row = target.String(), target.Hint(), target.Row()
		action.Locator, action.Onto = locator.SelectorOf(target, action.Reason), locator.SelectorOf(s.page.Element(action.Destination), action.Reason)
		// An open list has its options in its name.
		if aim := action.FieldIntent; aim != nil && aim.Field.Number == target.Number && target.Is(page.Expanded) {
			action.Target, action.Hint, action.Locator = aim.Field.String(), aim.Field.Hint(), locator.SelectorOf(aim.Field, action.Reason)
		}
	}
	if action.Verb.Types() && s.secretsOf(action) != nil {
		action.Reason = strings.TrimSuffix("Enter the secret in "+action.Target, " in ") // a plan keeps the reason
	}
	if err := s.precheck(ctx, action, target); err != nil {
		return err
	}
	if action.Verb.Is(step.Networking) {
		return s.useNetwork(ctx, action)
	}
	if done, err := s.handleChallenges(ctx, action, target); done || err != nil {
		return err
	}
	s.resumePoint.inBrowser = s.resumePoint.inBrowser || action.Verb.Is(step.Permitting) || action.Verb == step.Authenticate
	if action.Verb.Is(step.Permitting) {
		return s.setPermission(ctx, action)
	}
	if action.Verb.Is(step.NoInput) {
		return s.recordAssertion(ctx, action, target)
	}
	if err := s.authorize(ctx, action, target); err != nil {
		return err
	}
	// The marks must show what the action was chosen from.
	if s.shown != s.page && target != nil && s.shown.Refind(target) == nil {
		s.observe(ctx)
	}
	move, err := s.window.Prepare(ctx, action)
	if err != nil {
		return err
	}
	move.SetPending(s.pendingInputs.unsaved || mayEdit(action, target), s.pendingInputs.recheck)
	// Whoever drives from outside is told of a doubt at once, and decides what to look at.
	action.CheckFollows = (action.CheckFollows || action.By != "") && !s.options.Driven
	if err := s.reveal(ctx, target); err != nil {
		return err
	}
	sent, err := s.injectSecrets(ctx, move, action)
	if err != nil {
		return err
	}
	// The intent is on record before the input is sent, so that a run which is killed can tell what it may have done.
	if s.Record(journal.Event{Kind: journal.ActionStarted, Action: &action, Safe: isSafe(action, target) || action.Paging, TargetBox: s.targetBoxOf(action, target)}); s.journalErr != nil {
		return s.journalErr
	}
	var screenshot []byte
	if s.options.Rehearse {
		if screenshot, err = s.rehearse(ctx, action); err != nil {
			return err
		}
	}
	outcome, decision, err := s.executeAndVerify(ctx, move, sent)
	s.coverFields(outcome.After)
	if heldWrite(decision) != nil {
		return s.stopBefore(action, s.page, screenshot)
	}
	if err != nil {
		_, untouched := errors.AsType[*journal.ActionabilityError](err)
		_, calledOff := errors.AsType[lateFailure](err)
		_, changed := journal.MayHaveChanged(decision.Writes)
		s.uncertain = !untouched && (changed || !calledOff && action.Verb.MayCommit())
		s.Record(journal.Event{Kind: journal.ActionFinished, Action: &action, Verdict: &journal.Verdict{Error: err.Error()}, Wrote: outcome.Wrote, Writes: decision.Writes})
		return err
	}
	return s.conclude(ctx, planner.ActionResult{Action: action, Observation: outcome, On: target, Passed: decision.Success}, decision)
}

// conclude journals an action's result, and takes up the page that it left.
func (s *runState) conclude(ctx context.Context, result planner.ActionResult, decision verify.Decision) error {
	changes, kind := page.Summarize(result.Before, result.After)
	s.Record(journal.Event{
		Kind: journal.ActionFinished, Action: new(result.Action), Verdict: &decision.Verdict, Wrote: result.Wrote && !journal.AllMocked(decision.Writes), Writes: decision.Writes,
		NoNetwork: isQuiet(result), Text: changes, Change: kind,
	})
	s.see(result.Before, false)
	s.toasts.follow(result)
	s.see(result.After, true)
	result.Step, result.Number, result.Confirmed = s.step, s.actions, decision.Outcome == journal.Confirmed
	result.Editing = stillEditing(s.last.Editing, result)
	s.resumePoint.follow(result)
	s.observe(ctx)
	// Each result holds two snapshots, and a list may have a thousand pages.
	if s.last, s.uncertain = result, decision.Uncertain && !decision.Success; !result.Paging {
		s.results = append(s.results, result)
	}
	s.entered = (s.entered || result.Field() != nil) && result.Before.URL == result.After.URL
	switch {
	case decision.SignIn:
		return planner.FatalError{Err: needsUserError(decision.Error + "\n" + s.signInAgain())}
	case !decision.Success:
		return errors.New(decision.Error)
	case decision.Outcome == journal.Unconfirmed && s.unconfirmed != nil:
		return s.unconfirmed.err()
	case decision.Outcome == journal.Unconfirmed:
		s.unconfirmed = &unconfirmed{result, decision.Doubt}
	}
	return cmp.Or(s.account(decision.Writes, result), s.pendingInputs.enter(s.step, result))
}

// precheck refuses an action that cannot be taken now, and makes the page ready for one that can.
func (s *runState) precheck(ctx context.Context, action journal.Action, target *page.Element) error {
	switch {
	case s.stopped:
		return errRehearsed
	case s.closed:
		return errors.New("an earlier step closed the browser; make that the last step")
	case s.page.Prompt != nil && !action.Verb.Is(step.Answering|step.Checking|step.Permitting):
		return unanswered(s.page.Prompt)
	case s.unconfirmed != nil && !leadsToCheck(action, target):
		return s.unconfirmed.err()
	}
	if err := cmp.Or(s.checkAccess(action), s.checkDenial(action), s.checkItem(action)); err != nil {
		return err
	}
	if target == nil {
		target = s.page.Focused()
	}
	isPassword := action.Verb == step.Authenticate || target != nil && target.Type == "password" && action.Verb.Types()
	if isPassword && s.secretsOf(action) == nil {
		s.journal.Hide(action.Value)
	}
	followsLink := action.Verb == step.Click && target != nil && target.Href != ""
	if action.Verb.Is(step.Leaving) || followsLink && s.pendingInputs.typed {
		return s.flushPendingSaves(ctx)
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

// recordAssertion journals an action that gives no input.
func (s *runState) recordAssertion(ctx context.Context, action journal.Action, target *page.Element) error {
	s.results = append(s.results, planner.ActionResult{Action: action, Observation: journal.Observation{Before: s.page, After: s.page}, On: target, Passed: true, Step: s.step, Number: s.actions + 1})
	s.resumePoint.read = s.resumePoint.read || action.Verb == step.Read
	s.Record(journal.Event{Kind: journal.ActionStarted, Action: &action, Safe: true, TargetBox: s.targetBoxOf(action, target)})
	s.Record(journal.Event{Kind: journal.ActionFinished, Action: &action, Verdict: new(verify.Seen(evidenceOf(action)))})
	s.settle(action, target)
	s.observe(ctx)
	s.closed = action.Verb == step.Close
	return s.journalErr
}

// evidenceOf says what an action that gives no input saw.
func evidenceOf(action journal.Action) string {
	switch {
	case action.Verb.Is(step.Permitting):
		return "the browser is set so for this site"
	case action.Verb == step.Mock:
		return "errand answers these requests in the server's place"
	case action.Verb == step.Unmock:
		return "the server answers them again"
	case action.Verb != step.Assert:
		return ""
	case action.Settled:
		return action.Reason
	case action.By != "" && action.Value != "":
		return fmt.Sprintf("the page shows %q", page.Shorten(action.Value, 160))
	}
	return action.Value
}
