package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/planner"
)

// errApproved has an action decided again: the page may have changed while the person thought it over.
var errApproved = errors.New("the action has been approved")

// watch is what the guards need to know of a run.
type watch struct {
	// landing is where the start address led, and steered says that a model, its plan or a page has had a say since.
	landing string
	steered bool
	// visited is the latest address that an action has opened.
	visited string
	// approved is the question that has just been answered with yes.
	approved string
}

func (s *runState) setFilter(ctx context.Context) error {
	switch g := s.options.Guard; {
	case !g.ChecksPages():
		return s.window.SetFilter(ctx, nil, nil)
	case g.HasAllowlist():
		return s.window.SetFilter(ctx, g.Open, g.AllowRequest)
	default:
		return s.window.SetFilter(ctx, g.Open, nil)
	}
}

// authorize refuses an action that may not be taken, asks for one that needs approval, and bounds where any other may lead.
func (s *runState) authorize(ctx context.Context, action journal.Action, target *page.Element) error {
	g := s.options.Guard
	if action.At != nil {
		target = s.page.At(action.At.X, action.At.Y)
	} else if target == nil && action.Verb.Is(step.Keyboard) {
		target = s.page.Focused()
	}
	bounds := g.Bounds(action, target, s.page)
	if err := s.refusalOf(ctx, action, target, bounds); err != nil && action.By == "" {
		return planner.FatalError{Err: err}
	} else if err != nil {
		return err
	}
	s.watch.steered = s.watch.steered || action.By != "" || action.FromPage
	if action.Verb == step.Navigate {
		s.watch.visited = action.Value
	}
	question := g.Consent(action, target, s.page)
	for _, binding := range s.secretsOf(action) {
		if action.By == journal.Model && action.Verb.Types() {
			question = cmp.Or(question, g.Exposure(binding, target))
		}
	}
	approved := s.watch.approved
	s.watch.approved = ""
	if question != "" && question != approved && (!s.options.Rehearse || !s.commits(action, target)) {
		return s.approve(ctx, question)
	}
	g.Taken(action, target, s.page)
	return s.window.Bound(ctx, bounds)
}

func (s *runState) refusalOf(ctx context.Context, action journal.Action, target *page.Element, bounds func(string) error) error {
	g, byModel := s.options.Guard, action.By != ""
	switch {
	case action.Verb == step.Navigate:
		err := g.Open(ctx, action.Value)
		if err == nil && bounds != nil {
			err = bounds(action.Value)
		}
		return err
	case byModel && journal.SecretSlot.MatchString(action.Value):
		return fmt.Errorf("the task does not give %s, so it is not typed; use only the secrets that the task names", journal.SecretSlot.FindString(action.Value))
	case byModel && action.Verb == step.Press && s.copiesSecret(action.Value, target):
		return errors.New("a secret is not copied to the clipboard; type its slot where it belongs")
	case g.ChecksPages() && strings.HasPrefix(s.page.URL, "http") && action.Verb != step.Back:
		// A page can change its address without a request.
		return g.Open(ctx, s.page.URL)
	}
	return nil
}

func (s *runState) approve(ctx context.Context, text string) error {
	question := journal.Question{Text: s.journal.Redact(text) + " Go ahead?", Approval: true}
	unanswered := planner.FatalError{Err: planner.Unapproved(text)}
	if s.Record(journal.Event{Kind: journal.Asked, Text: question.Text, Question: &question}); s.options.Ask == nil {
		return unanswered
	}
	answer, err := s.options.Ask(ctx, question)
	if errors.Is(err, context.Canceled) || ctx.Err() != nil {
		return planner.FatalError{Err: cmp.Or(context.Cause(ctx), err)}
	} else if err != nil {
		return unanswered
	}
	if !journal.Approves(answer) {
		s.Record(journal.Event{Kind: journal.UserReplied, Text: "no"})
		return planner.FatalError{Err: fmt.Errorf("the action was not approved, and was not taken: %s", text)}
	}
	s.Record(journal.Event{Kind: journal.UserReplied, Text: "yes"})
	s.watch.approved = text
	return cmp.Or(s.FullSnapshot(ctx), errApproved)
}
