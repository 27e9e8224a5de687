package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/planner"
)

// history tells the latest of what has happened, in as many characters as the page has tokens, twice over.
// The goal began at the step numbered first. Of the steps before, it tells only the facts, as their troubles and reasons would pass for the goal's.
func history(events []journal.Event, first, pageTokens int) []string {
	began := max(slices.IndexFunc(events, func(e journal.Event) bool { return e.Kind == journal.StepStarted && e.Step == first }), 0)
	var lines []string
	for _, e := range events[:began] {
		if fact := factOf(e); fact != "" {
			lines = append(lines, "- "+fact)
		}
	}
	if lines != nil {
		lines = append(lines, "(The earlier steps end here, and are done. Anything below is for your goal.)")
	}
	lines = append(lines, linesOf(events[began:])...)
	from := len(lines)
	for room := 2 * pageTokens; from > 0 && (room > len(lines[from-1]) || len(lines)-from < 2); from-- {
		room -= len(lines[from-1])
	}
	if from > 0 {
		return append([]string{fmt.Sprintf("(%d earlier lines are left out)", from)}, lines[from:]...)
	}
	return lines
}

// firstStepOf returns the number of the step at which the current goal began. It has several if it was split into sub-goals.
func firstStepOf(executor planner.GoalExecutor) int {
	if results := executor.Results(); len(results) > 0 {
		return results[0].Step
	}
	events := executor.Journal()
	return events[len(events)-1].Step
}

// linesOf has a line for each event that the acting model needs to know of.
func linesOf(events []journal.Event) (lines []string) {
	// failure is the error of the action on the last line, which the recovery from it would tell again.
	failure := ""
	for _, e := range events {
		_, rest, repeats := strings.Cut(e.Text, failure)
		repeats = repeats && failure != ""
		switch fact := factOf(e); {
		case e.Kind == journal.ModelCalled && e.Text != "":
			lines, failure = append(lines, "You: "+page.Shorten(strings.Join(strings.Fields(e.Text), " "), 600)), ""
		case e.Kind == journal.Recovered && repeats:
			lines[len(lines)-1] += page.Shorten(rest, 200)
			failure = ""
		case e.Kind == journal.Recovered, e.Kind == journal.LookedUp:
			lines, failure = append(lines, "- "+page.Shorten(e.Text, 500)), ""
		case e.Kind == journal.HandedOver && repeats:
			lines, failure = append(lines, "- errand began the goal without you, and stopped there"), ""
		case e.Kind == journal.HandedOver:
			lines, failure = append(lines, "- errand began the goal without you, and stopped: "+page.Shorten(e.Text, 400)), ""
		case fact != "" && e.Kind == journal.ActionFinished:
			if failure = ""; !e.Verdict.Success {
				failure = forModel(e.Verdict.Error)
			} else if e.Verdict.Outcome == journal.Unconfirmed {
				fact += "; do not repeat it: load a page that shows the change, and quote that"
			}
			lines = append(lines, "- "+fact)
		case fact != "":
			lines = append(lines, "- "+fact)
		}
	}
	return lines
}

// factOf words an event that tells what was done to the page or came of it. It is empty for all others, opinions among them.
func factOf(e journal.Event) string {
	switch e.Kind {
	case journal.ActionFinished:
		return factOfAction(e)
	case journal.Noted:
		if e.Verdict != nil {
			return "errand has since checked the page, and " + e.Text
		}
	case journal.Saved:
		return "the page then saved by itself, and the server accepted it"
	case journal.Prompted:
		return fmt.Sprintf("the browser showed %.200q", e.Text)
	case journal.Downloaded:
		return fmt.Sprintf("downloaded %q", e.Text)
	case journal.Chosen:
		return "the user picked " + e.Choice.String()
	case journal.Asked:
		return fmt.Sprintf("asked the user %q", e.Text)
	case journal.UserReplied:
		return fmt.Sprintf("the user replied %q", e.Text)
	}
	return ""
}

func factOfAction(e journal.Event) string {
	a := e.Action.Hinted()
	fact := a.Describe(600)
	// What is read in a row is the row.
	if a.Row != "" && (a.Verb != step.Read || !strings.HasPrefix(a.Value, strings.TrimSuffix(a.Row, "…"))) {
		fact += fmt.Sprintf(" in the row %q", a.Row)
	}
	var effects []string
	if !e.Verdict.Success {
		effects = append(effects, "FAILED: "+fenceLine(page.Shorten(forModel(e.Verdict.Error), 300)))
	} else if e.Verdict.Outcome == journal.Unconfirmed {
		effects = append(effects, "UNCONFIRMED: "+fenceLine(page.Shorten(e.Verdict.Evidence, 300)))
	} else if e.Wrote {
		effects = append(effects, "the server accepted a request")
	}
	// That a field holds what was typed goes without saying.
	if obvious := a.Verb.Types() && e.Change == page.OnlyAltered; e.Text != "" && !obvious {
		effects = append(effects, fenceLine(e.Text))
	}
	return strings.TrimSuffix(fact+" → "+strings.Join(effects, "; "), " → ")
}
