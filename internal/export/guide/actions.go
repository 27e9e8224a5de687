package guide

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// action is an action that worked, with the page before and after it.
type action struct {
	journal.Action
	// number counts all of the run's actions, and step is the task's.
	number, step int
	entry        *journal.Entry
	spot         *page.Box
	// role and name are its target's.
	role, name string
	// record is what the task calls the target's row, if it names that.
	record string
	// unnamed stands in for the name of a target that is whichever record the reader has there.
	unnamed       string
	wrote         bool
	before, after *journal.Event
}

// actionsOf returns the actions that a reader must take too.
func actionsOf(events []journal.Event) (actions []action) {
	// A step of a loop is told as it was done for the first item that needed it.
	firstTime, wordings := map[int][]int{}, wordingsOf(journal.TaskOf(events).Steps)
	for i, taken := range journal.ExecutedActions(events) {
		e := taken.Started
		d := action{Action: *e.Action, number: i + 1, step: e.Step, entry: e.Entry, spot: e.TargetBox, before: taken.Before}
		if !taken.Passed() || taken.Redundant || e.Aside || d.Paging || d.isHousekeeping() {
			continue
		}
		if first, done := firstTime[e.Step]; done && !slices.Equal(first, e.Iteration) {
			continue
		}
		firstTime[e.Step] = e.Iteration
		if len(taken.After) > 0 {
			d.after = taken.After[0]
		}
		d.role, d.name = splitTarget(d.Target)
		whole := d.name
		if d.name, d.wrote = cmp.Or(e.Text, d.name), taken.Finished.Wrote; e.Step >= 1 && len(wordings) > 0 {
			d.rename(wordings[min(e.Step, len(wordings))-1], e.Iteration != nil)
		}
		if d.Verb == step.Choose && d.role != "combobox" && d.role != "listbox" && d.name != whole {
			d.Value = d.name
		}
		actions = append(actions, d)
	}
	return actions
}

func (d action) isHousekeeping() bool {
	switch d.Verb {
	case step.Assert, step.Read, step.Wait, step.Close, step.SendRequest, step.Mock, step.Unmock:
		return true
	case step.Press:
		return d.Value == "Escape"
	case step.Scroll:
		return d.Value == ""
	}
	return false
}

// splitTarget undoes page.Element's String.
func splitTarget(target string) (role, name string) {
	role, quoted, _ := strings.Cut(target, " ")
	name, err := strconv.Unquote(quoted)
	if err != nil {
		name = strings.Trim(quoted, `"`)
	}
	return role, strings.TrimRight(wholeWords(oneLine(name)), " :*")
}

// wholeWords drops the word that a long text was cut off in, which may be the start of an email address.
func wholeWords(text string) string {
	if space := strings.LastIndex(text, " "); space > 0 && len(text) >= longestValue && strings.HasSuffix(text, "…") {
		return text[:space] + "…"
	}
	return text
}

// answerSpot returns where the run read its answer, if that was the last that it did.
func answerSpot(events []journal.Event) *page.Box {
	for _, e := range slices.Backward(events) {
		if e.Kind == journal.ActionStarted && e.Action != nil {
			if e.Action.Verb == step.Read {
				return e.TargetBox
			}
			break
		}
	}
	return nil
}

// picture shows the action's target: as it was found, or with the text in it once that is typed.
func (d action) picture() *Picture {
	switch d.Verb {
	case step.Navigate, step.Back, step.Forward, step.Reload, step.SwitchTab, step.CloseTab, step.Scroll:
		return pictureOf(d.after, nil)
	case step.Accept, step.Dismiss, step.Authenticate, step.Allow, step.Block:
		return nil // no screenshot has the browser's own dialog
	case step.Fill, step.Append, step.Type, step.SelectText, step.Choose:
		if spot := d.spotAfter(); spot != nil {
			return pictureOf(d.after, spot)
		}
	}
	return pictureOf(d.before, d.spot)
}

// spotAfter finds the target again on the page that the action left, which may have moved.
func (d action) spotAfter() *page.Box {
	if d.before == nil || d.after == nil || d.Verb == step.Choose && d.role != "combobox" {
		return nil
	}
	// Numbers start again in another document, so the box must be much the same too.
	for _, mark := range d.after.Marks {
		if mark.Number == d.Element && d.spot != nil && mark.Box.Overlaps(*d.spot) && d.Verb != step.SelectText {
			return &mark.Box
		}
	}
	words, _, _ := strings.Cut(strings.TrimSpace(d.Value+d.Phrase), "\n")
	for _, text := range d.after.Texts {
		if d.spot != nil && words != "" && strings.Contains(text.Words, words) && text.Box().Overlaps(*d.spot) {
			return new(text.Box())
		}
	}
	return nil
}
