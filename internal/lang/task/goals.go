package task

import (
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/lang/grammar"
)

// LastGoal is the index of the last goal, or -1.
func (t Task) LastGoal() int {
	for i, goal := range slices.Backward(t.goals) {
		if goal {
			return i
		}
	}
	return -1
}

// LastStep is the index of the last step, not counting one that closes the browser.
func (t Task) LastStep() int {
	last := len(t.Steps) - 1
	if last > 0 && intentOf(t.Steps[last]) == grammar.CloseBrowser {
		last--
	}
	return last
}

// EndsInTable reports whether the last thing that the task does is to read a table's rows.
func (t Task) EndsInTable() (ends bool) {
	last := t.LastStep()
	if last < 0 || t.DepthOf(last) > 0 || isControl(t.Steps[last]) {
		return false
	}
	for readings, _ := grammar.Parse(t.Steps[last]); len(readings) > 0; {
		clause := grammar.Plainest(readings)
		ends, readings = clause.Intent == grammar.ReadTable && clause.Table.Aggregate == "", clause.Then
	}
	return ends
}

var backReferences = english.List("it|its|them|their|that one|this one")

// WithGoals returns the task as a model should get it. Sentences that belong to one goal become one step,
// and all others stay with the rules. With wantsData, the task ends in a goal that can give it.
func (t Task) WithGoals(wantsData bool) Task {
	steps, last := t.Steps, t.LastStep()
	depths := t.Depths
	if wantsData && !grammar.IsGoal(steps[last]) && intentOf(steps[last]) != grammar.Read || wantsData && (t.DepthOf(last) > 0 || isControl(steps[last])) {
		if steps, last = slices.Insert(slices.Clone(steps), last+1, "Read the data from the page"), last+1; depths != nil {
			depths = slices.Insert(slices.Clone(depths), last, 0)
		}
	}
	written, joinable := Task{Depths: depths, Lines: t.Lines}, false
	t.Steps, t.Depths, t.Lines, t.goals = nil, nil, nil, nil
	for i, step := range steps {
		plain := !isControl(step) && written.DepthOf(i+1) <= written.DepthOf(i) && grammar.ParseJump(step).Kind == ""
		goal, previous := plain && (grammar.IsGoal(step) || wantsData && i == last), len(t.Steps)-1
		leans := (english.Read(step).Has(backReferences) || HasBraces(step)) && !grammar.IsHTTP(step)
		joinable = joinable && plain && t.DepthOf(previous) == written.DepthOf(i)
		// A form is not submitted while a goal has more to say of it.
		if joinable && (t.goals[previous] && (goal || leans) || goal && intentOf(t.Steps[previous]) == grammar.Create) {
			t.Steps[previous], t.goals[previous] = endSentence(t.Steps[previous])+" "+step, true
			continue
		}
		t.Lines = append(t.Lines, written.lineOf(i))
		if t.Steps, t.goals, joinable = append(t.Steps, step), append(t.goals, goal), plain; depths != nil {
			t.Depths = append(t.Depths, depths[i])
		}
	}
	return t
}

func intentOf(step string) grammar.Intent {
	readings, err := grammar.Parse(step)
	if err != nil {
		return ""
	}
	return grammar.Plainest(readings).Intent
}

func endSentence(text string) string {
	if strings.ContainsAny(text[len(text)-1:], ".?!:") {
		return text
	}
	return text + "."
}
