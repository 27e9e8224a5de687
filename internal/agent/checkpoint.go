package agent

import (
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/planner"
)

// resumePoint says whether a run that broke off could go on from here, with nothing but the page's address.
type resumePoint struct {
	// transientState holds what loading the page again would lose: a half-filled form, an open panel, the item that is picked.
	transientState []*page.Element
	// read says that a step has read the page, and a later run should see it for itself.
	read bool
	// inBrowser says that a step has given the browser a password or a permission, which no later run has.
	inBrowser bool
}

func (f *resumePoint) follow(d planner.ActionResult) {
	field, submits := d.Field(), planner.Submits(d.Action, d.On, d.Before)
	switch f.read = f.read && !d.Wrote; {
	case d.Before.URL != d.After.URL:
		f.transientState = nil
	case d.Paging:
	case submits:
		f.transientState = page.Filter(f.transientState, func(e *page.Element) bool { return !e.Is(page.Editable | page.Checkable | page.HasPopup) })
	case field != nil && (!d.Wrote || planner.OwningForm(field) != nil):
		f.transientState = append(f.transientState, field)
	case !d.Wrote && d.Verb.MayCommit():
		change := page.Diff(d.Before, d.After)
		f.transientState = append(f.transientState, page.Filter(append(change.Appeared, change.Altered...), func(e *page.Element) bool { return !e.Is(page.LiveRegion) })...)
	}
	f.transientState = page.Filter(f.transientState, func(e *page.Element) bool {
		return d.After.Document == e.Snapshot().Document && d.After.Element(e.Number) != nil
	})
}

// checkpoint journals that so many of the task's steps need never be done again.
func (s *runState) checkpoint(done int, ended bool) {
	resumable := len(s.resumePoint.transientState) == 0 && !s.resumePoint.read && !s.resumePoint.inBrowser && s.page.Prompt == nil && !s.solved && s.unconfirmed == nil && s.pendingInputs.failedDraft == nil
	if !s.options.Rehearse && (ended || resumable) {
		s.Record(journal.Event{Kind: journal.Checkpoint, Done: done, URL: s.address()})
	}
}

// isSafe reports whether an action could be done twice with no harm, should the run be killed before it is checked.
func isSafe(action journal.Action, target *page.Element) bool {
	if !action.Verb.MayCommit() || target == nil || action.Commits {
		return !action.Verb.MayCommit()
	}
	entry := (planner.ActionResult{Action: action, On: target}).Field() != nil && planner.OwningForm(target) != nil
	return entry || target.IsSearch() || action.Verb == step.Click && (target.Leads() || target.Is(page.HasPopup|page.Editable) && !target.Is(page.Expanded))
}

// isQuiet reports whether an action is known to have reached no server. A page with clocks may send on any tick what it was given.
func isQuiet(d planner.ActionResult) bool {
	stayed := d.Before.Document == d.After.Document && len(d.Before.Tabs) == len(d.After.Tabs)
	return stayed && len(d.Requests) == 0 && !d.HasPendingTimers && len(d.Downloads) == 0 && (!d.HasBackgroundActivity || isSafe(d.Action, d.On))
}
