package memory

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/planner"
)

var year = regexp.MustCompile(`\b(19|20)\d\d\b`)

// takeSteps keeps the steps that a model wrote for a goal, if they would be right on another day.
func (d *draft) takeSteps(events []journal.Event, before []planner.ActionResult) error {
	at := slices.IndexFunc(events, func(e journal.Event) bool { return e.Kind == journal.StepsWritten })
	if at < 0 {
		return nil
	}
	switch written := events[at]; {
	case !written.Holds, slices.ContainsFunc(year.FindAllString(written.Text, -1), func(year string) bool { return !strings.Contains(d.text, year) }):
		return errors.New("the model wrote its steps for how things stand today")
	case slices.ContainsFunc(before, func(r planner.ActionResult) bool { return r.Wrote && !r.Verb.Types() }):
		return errors.New("the model did a part of it by itself before it wrote its steps")
	case slices.ContainsFunc(events[at:], func(e journal.Event) bool { return e.Kind == journal.ModelCalled }):
		return errors.New("the model went on after its steps")
	}
	d.Steps = events[at].Text
	return nil
}
