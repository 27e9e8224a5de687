package pagetest

import (
	"context"

	"github.com/errand/errand/internal/agent"
	"github.com/errand/errand/internal/core/journal"
)

// auditedPage holds every run to the rule that each input has an entry of its own in the journal before it is sent.
type auditedPage struct {
	agent.Page
	session *Session
	result  *Result
}

func (p auditedPage) Prepare(ctx context.Context, action journal.Action) (agent.PreparedAction, error) {
	prepared, err := p.Page.Prepare(ctx, action)
	return &auditedAction{prepared, p, action, len(p.result.Of(journal.ActionStarted))}, err
}

type auditedAction struct {
	agent.PreparedAction
	page   auditedPage
	action journal.Action
	// started counts the journal's actions that are accounted for.
	started int
}

func (a *auditedAction) Send(ctx context.Context) (journal.Observation, error) {
	s, r := a.page.session, a.page.result
	if started := r.Of(journal.ActionStarted); len(started) != a.started+1 || started[a.started].Action.Verb != a.action.Verb {
		s.t.Errorf("%s was sent without an entry of its own in the journal", a.action)
	}
	a.started++
	r.Inputs = append(r.Inputs, a.action.String())
	observation, err := a.PreparedAction.Send(ctx)
	if err == nil && s.Intercept != nil {
		err = s.Intercept(a.action, &observation)
	}
	return observation, err
}
