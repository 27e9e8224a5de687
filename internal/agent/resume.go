package agent

import (
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/run"
	"github.com/errand/errand/internal/planner"
)

// footing says whether a run that broke off could go on from here, with nothing but the page's address.
type footing struct {
	// fleeting holds what loading the page again would lose: a half-filled form, an open panel, the item that is picked.
	fleeting []*page.Element
	// read says that a step has read the page, and a later run should see it for itself.
	read bool
}

func (f *footing) follow(d planner.Deed) {
	field, handsIn := d.Field(), planner.HandsIn(d.Action, d.On, d.Before)
	switch f.read = f.read && !d.Wrote; {
	case d.Before.URL != d.After.URL:
		f.fleeting = nil
	case handsIn:
		f.fleeting = page.Filter(f.fleeting, func(e *page.Element) bool { return !e.Is(page.Editable | page.Checkable | page.Opener) })
	case field != nil && (!d.Wrote || planner.Holder(field) != nil):
		f.fleeting = append(f.fleeting, field)
	case !d.Wrote && d.Verb.MayCommit():
		change := page.Diff(d.Before, d.After)
		f.fleeting = append(f.fleeting, page.Filter(append(change.Appeared, change.Altered...), func(e *page.Element) bool { return !e.Is(page.Notice) })...)
	}
	f.fleeting = page.Filter(f.fleeting, func(e *page.Element) bool {
		return d.After.Document == e.Snapshot().Document && d.After.Element(e.Number) != nil
	})
}

// reach journals that so many of the task's steps need never be done again.
func (s *stage) reach(done int, ended bool) {
	firm := len(s.footing.fleeting) == 0 && !s.footing.read && s.page.Prompt == nil && !s.solved && s.unconfirmed == nil && s.ledger.owed == nil
	if !s.options.Rehearse && (ended || firm) {
		s.Record(run.Event{Kind: run.Reached, Done: done, URL: s.address()})
	}
}

// isSafe reports whether an action could be done twice with no harm, should the run be killed before it is checked.
func isSafe(action run.Action, target *page.Element) bool {
	if !action.Verb.MayCommit() || target == nil || action.Commits {
		return !action.Verb.MayCommit()
	}
	entry := (planner.Deed{Action: action, On: target}).Field() != nil && planner.Holder(target) != nil
	return entry || target.IsSearch() || action.Verb == run.Click && (target.Leads() || target.Is(page.Opener|page.Editable) && !target.Is(page.Expanded))
}

// isQuiet reports whether a deed is known to have reached no server. A page with clocks may send on any tick what it was given.
func isQuiet(d planner.Deed) bool {
	stayed := d.Before.Document == d.After.Document && len(d.Before.Tabs) == len(d.After.Tabs)
	return stayed && len(d.Requests) == 0 && !d.PutOff && len(d.Downloads) == 0 && (!d.Lively || isSafe(d.Action, d.On))
}
