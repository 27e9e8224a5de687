package rules

import (
	"context"
	"errors"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/planner"
)

// Preview does a step that checks or reads on a snapshot, and returns its last action. It fails for a step that would give input.
func Preview(text string, s *page.Snapshot) (journal.Action, error) {
	plan, err := New().Plan(text, false)
	if err != nil {
		return journal.Action{}, err
	}
	still := &stillPage{page: s}
	err = plan(context.Background(), still)
	return still.last.Action, err
}

var errStill = errors.New("the step takes more than a look at the page")

// stillPage is an executor on a page that never changes.
type stillPage struct {
	page *page.Snapshot
	last planner.ActionResult
}

func (p *stillPage) Act(_ context.Context, decide func(*page.Snapshot) (journal.Action, error)) error {
	action, err := decide(p.page)
	if err == nil && !action.Verb.Is(step.Checking) {
		return errStill
	}
	p.last = planner.ActionResult{Action: action, Observation: journal.Observation{Before: p.page, After: p.page}, On: p.page.Element(action.Element), Passed: true}
	return err
}

func (p *stillPage) Await(_ context.Context, _ time.Duration, test func(*page.Snapshot) error) error {
	return test(p.page)
}

func (p *stillPage) Page() *page.Snapshot       { return p.page }
func (p *stillPage) Last() planner.ActionResult { return p.last }

func (*stillPage) Match(context.Context, []page.Selector) error           { return nil }
func (*stillPage) Scroll(context.Context, int, string) (bool, error)      { return false, nil }
func (*stillPage) Current(_ context.Context, text string) (string, error) { return text, nil }
func (*stillPage) File(string) (string, error)                            { return "", errStill }
func (*stillPage) Reply() *journal.Reply                                  { return nil }
func (*stillPage) Downloads() []journal.Event                             { return nil }
func (*stillPage) Hide(string)                                            {}
func (*stillPage) Answer(string)                                          {}
func (*stillPage) Record(journal.Event)                                   {}

func (*stillPage) Inspect(context.Context, step.Matcher, *page.Element) ([]string, error) {
	return nil, errStill
}
