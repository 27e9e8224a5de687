package guide

import (
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/lang/task"
)

// A guide shows the steps of a loop or a branch once, under a line that says what they are for.

// Block is a loop or a branch, which some steps in a row belong to.
type Block struct {
	Caption Caption
	// First and Last are the numbers of its steps, and Depth counts the blocks around it.
	First, Last, Depth int
	// items counts those that the run's loop had.
	items int
}

// Extent says which steps belong to the block: "Steps 2 to 5 · 12 times in this run".
func (b Block) Extent() string {
	text := fmt.Sprintf("Steps %d to %d", b.First, b.Last)
	if b.First == b.Last {
		text = fmt.Sprint("Step ", b.First)
	}
	if b.items > 1 {
		text += fmt.Sprintf(" · %d times in this run", b.items)
	}
	return text
}

// Opens returns the blocks that start with the step at an index, the outermost first.
func (g Guide) Opens(i int) []*Block {
	return slices.DeleteFunc(slices.Clone(g.Steps[i].Within), func(b *Block) bool { return b.First != i+1 })
}

// numberBlocks has each block say which of the steps that are left belong to it.
func (g Guide) numberBlocks(c censor) {
	for i, step := range g.Steps {
		for depth, b := range step.Within {
			if b.Last = i + 1; b.First == 0 {
				b.First, b.Depth, b.Caption = i+1, depth, c.caption(b.Caption)
			}
		}
	}
}

// inBlocks tells a run's actions in the order of the task's steps. The task's own words tell those after the one that a rehearsal
// stopped in, and, if the run did the whole task, those of a block that never came to be done.
func inBlocks(result journal.Result, actions []action, whole bool) (steps []Step) {
	written, unrehearsed := result.Steps, len(result.Steps)
	for result.StoppedBefore != "" && unrehearsed > 0 && written[unrehearsed-1].Status == journal.Skipped {
		unrehearsed--
	}
	var within []*Block
	var depths []int
	var pending []action
	add := func(told ...Step) {
		for _, step := range append(stepsOf(pending), told...) {
			step.Within = slices.Clone(within)
			steps = append(steps, step)
		}
		pending = nil
	}
	for i, step := range written {
		for len(depths) > 0 && depths[len(depths)-1] >= step.Depth {
			add()
			within, depths = within[:len(within)-1], depths[:len(depths)-1]
		}
		own := slices.DeleteFunc(slices.Clone(actions), func(d action) bool { return d.step != i+1 })
		owns := i+1 < len(written) && written[i+1].Depth > step.Depth
		control, _ := grammar.ParseControl(step.Text)
		if control.Tentative && step.Items == nil && len(own) > 0 {
			control = grammar.Control{} // it was one click after all
		}
		switch {
		case control.Kind != "" && (owns || len(own) > 0):
			add()
			within, depths = append(within, &Block{Caption: inWords(task.Header(step.Text)), items: len(step.Items)}), append(depths, step.Depth)
		case owns || len(own) > 0 || result.Status != journal.Succeeded:
		case i >= unrehearsed || whole && isUntold(step, control, len(within) > 0):
			add(Step{id: fmt.Sprint("step-", i+1), Caption: inWords(step.Text)})
		}
		pending = append(pending, own...)
	}
	pending = append(pending, slices.DeleteFunc(slices.Clone(actions), func(d action) bool { return d.step >= 1 && d.step <= len(written) })...)
	add()
	return steps
}

// isUntold reports whether a step with no action is something that a reader may have to do all the same.
func isUntold(step journal.Step, control grammar.Control, inBlock bool) bool {
	if control.Kind != "" || inBlock && grammar.ParseJump(step.Text).Kind != "" {
		return true
	}
	readings, err := grammar.Parse(step.Text)
	looks := err == nil && slices.Contains([]grammar.Intent{grammar.Expect, grammar.Await, grammar.Pause, grammar.Read, grammar.ReadTable}, grammar.Plainest(readings).Intent)
	return inBlock && step.Status == journal.Skipped && !looks
}

// inWords is a step as the task has it, with [Customer] for {{row.Customer}}.
func inWords(step string) Caption {
	return say(capital(oneLine(task.Fill(step, func(name string) (string, bool) {
		return "[" + name[strings.Index(name, ".")+1:] + "]", true
	}))))
}
