// Package hint makes examples of runs that went well, and picks those that may help with a new goal.
package hint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// Example is how one run did its task.
type Example struct {
	RunID, Host, Task string
	// Outline is what a model is shown: the task on the first line, and then an action a line.
	Outline string
	// Vector is the embedding of Task, if there is one yet.
	Vector []float32
}

const (
	lowestScore = 8

	// In characters.
	longestTask, longestOutline, longestLine = 500, 600, 160
)

// Of returns the example in a journal, unless the run is none to follow.
func Of(runID, host string, events []journal.Event) (Example, bool) {
	result := journal.Summarize(events)
	judged := result.Judgement
	if result.Status != journal.Succeeded || slices.ContainsFunc(events, func(e journal.Event) bool { return e.Kind == journal.Rehearsed }) ||
		judged == nil || judged.By != journal.ByChecks && judged.Score < lowestScore {
		return Example{}, false
	}
	var lines []string
	for _, e := range events {
		if e.Kind == journal.ActionFinished && e.Action != nil && e.Verdict != nil && e.Verdict.Success {
			if line := describe(*e.Action); line != "" {
				lines = append(lines, "- "+oneLine(line, longestLine))
			}
		}
	}
	task := Gist(journal.TaskOf(events).Query)
	outline := fit(fmt.Sprintf("Task on %s: %s", cmp.Or(host, "a local file"), oneLine(task, longestLine)), slices.Compact(lines))
	return Example{RunID: runID, Host: host, Task: task, Outline: outline}, lines != nil
}

// Gist is as much of a task as is compared with others.
func Gist(task string) string { return oneLine(task, longestTask) }

func oneLine(text string, longest int) string {
	return page.Shorten(strings.Join(strings.Fields(text), " "), longest)
}

// describe leaves out what holds for one run only: places on the screen, and text that was typed or read.
func describe(a journal.Action) string {
	lasting := journal.Action{Verb: a.Verb, Target: a.Hinted().Target}
	switch a.Verb {
	case step.Read, step.Assert, step.Wait, step.Close:
		return "" // even the target of a read may be the answer
	case step.Navigate, step.Press, step.Scroll, step.Choose, step.Unchoose:
		lasting.Value = a.Value
	}
	return lasting.String()
}

// fit drops actions from the middle, as the way in and the finish say the most.
func fit(title string, lines []string) string {
	const gap = "- …"
	for kept := min(len(lines), longestOutline); ; kept-- {
		shown := lines
		if kept < len(lines) {
			shown = slices.Concat(lines[:kept-kept/3], []string{gap}, lines[len(lines)-kept/3:])
		}
		if outline := title + "\n" + strings.Join(shown, "\n"); kept == 0 || utf8.RuneCountInString(outline) <= longestOutline {
			return outline
		}
	}
}
