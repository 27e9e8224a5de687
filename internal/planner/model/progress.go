package model

import (
	"errors"
	"fmt"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/planner"
)

// subGoal is a part of a goal, as the model split it off, with what the checks have seen of it.
type subGoal struct {
	Text    loose `json:"text"`
	Shows   loose `json:"shows"`
	Changes bool  `json:"changes"`

	// acted says that an action for it has passed the checks, and failed that the latest did not.
	acted, failed bool
	// shown says that the page has shown its words, and stale that it did so from the start.
	shown, stale bool
}

// progress is how far a goal has got. The model says which sub-goal it is working on, and the checks say whether it may.
type progress struct {
	goals []subGoal
	at    int
}

func (p *progress) current() *subGoal { return &p.goals[p.at] }

func (g *subGoal) count(result planner.ActionResult) {
	g.acted, g.failed = g.acted || result.Passed, !result.Passed
}

func (g *subGoal) see(s *page.Snapshot) {
	g.shown = g.shown || g.Shows != "" && shows(s, string(g.Shows))
}

func shows(s *page.Snapshot, words string) bool {
	return english.Mentions(s.Title, words) || s.Showing(words) != nil
}

// outcome is what became of a sub-goal that the model wants to leave, or why it may not.
func (g *subGoal) outcome() (journal.Status, error) {
	switch {
	case g.failed:
		return "", errors.New("its last action failed")
	case g.Changes && !g.acted && (!g.shown || g.stale):
		return "", errors.New("nothing has been done for it")
	case g.shown || g.acted && g.Shows == "":
		return journal.Succeeded, nil
	case !g.acted:
		return journal.Skipped, nil
	}
	return "", fmt.Errorf("the page has not shown %q", g.Shows)
}

// adopt takes the sub-goals of a goal's first reply. They become the run's steps, unless there is only the one.
func (p *goalLoop) adopt(r reply) {
	p.goals = r.Goals
	var task journal.Task
	for i := range p.goals {
		g := &p.goals[i]
		g.Shows = loose(strings.TrimSpace(string(g.Shows)))
		if g.stale = g.Shows != "" && shows(p.seen, string(g.Shows)); len(p.goals) > 1 {
			task.Steps = append(task.Steps, page.Shorten(string(g.Text), 200))
		}
	}
	// A model that only mends a written step does not rename the task.
	if !p.named && (p.goal.Failure == nil || p.goal.Only) {
		task.Type = page.Shorten(english.Fold(string(r.Type)), 40)
		if !p.options.KnownApp {
			task.App = page.Shorten(strings.TrimSpace(string(r.App)), 40)
		}
		p.named = true
	}
	p.executor.Record(journal.Event{Kind: journal.Planned, Source: journal.Model, Task: &task})
	// What the rules did before they gave up counts for the first.
	for _, result := range p.executor.Results() {
		p.current().acted = p.current().acted || result.Passed
	}
	p.current().see(p.seen)
}

// advanceTo moves on to a sub-goal, counted from 1. A tool call for an earlier one counts for the current.
func (p *goalLoop) advanceTo(n int) error {
	for p.at < min(n, len(p.goals))-1 {
		status, err := p.current().outcome()
		if err != nil {
			return fmt.Errorf("sub-goal %d is not done, as %w; go on with it, or confirm what shows that it is", p.at+1, err)
		}
		p.executor.Advance(status, journal.Model)
		p.at++
		p.current().see(p.executor.Page())
	}
	return nil
}
