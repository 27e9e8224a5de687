package task

import (
	"errors"
	"fmt"
	"slices"

	"github.com/errand/errand/internal/lang/grammar"
)

// Node is a step with the steps that it owns. One that owns some and is no control is a group, whose steps simply run.
type Node struct {
	grammar.Control
	// Step is its index among the task's steps. The parts of one sentence, as in "Click Archive in each row", share theirs.
	Step int
	Text string
	// Goal says that its words are not to be taken literally.
	Goal bool
	// Steps are those that it owns, and Otherwise what an If does when its condition is false.
	Steps     []Node
	Otherwise *Node
}

const deepest = 10

// DepthOf is how many other steps own the one at an index.
func (t Task) DepthOf(i int) int {
	if i >= len(t.Depths) {
		return 0
	}
	return t.Depths[i]
}

// EndOf is the index that follows a step and all those that it owns.
func (t Task) EndOf(i int) int {
	end := i + 1
	for end < len(t.Steps) && t.DepthOf(end) > t.DepthOf(i) {
		end++
	}
	return end
}

// Outline returns the task's steps as they nest.
func (t Task) Outline() ([]Node, error) {
	nodes, _, err := t.block(0, 0, place{})
	return nodes, err
}

// place is what is known of the blocks around a step.
type place struct {
	depth          int
	branch, inLoop bool
	// last says that nothing is done after the loop that it is in.
	last bool
}

func (p place) within(c grammar.Control) place {
	p.depth++
	p.branch, p.inLoop = c.Kind == grammar.If || c.Kind == grammar.Otherwise, p.inLoop || c.IsLoop()
	return p
}

// block reads the steps of one depth, and returns the index of the first that is left.
func (t Task) block(i, depth int, at place) (nodes []Node, next int, err error) {
	for i < len(t.Steps) && t.DepthOf(i) == depth {
		end := t.EndOf(i)
		if !at.inLoop {
			at.last = end == len(t.Steps)
		}
		n, err := t.node(i, t.Steps[i], at)
		if err == nil && end > i+1 {
			if n.Steps, _, err = t.block(i+1, depth+1, at.within(n.Control)); err != nil {
				return nil, 0, err
			}
		}
		// Its lines may all have been comments or headings.
		if err == nil && n.Steps == nil && opensBlock(n.Text) {
			err = ownsNothing(n.Text)
		}
		if err == nil {
			nodes, err = attach(nodes, n)
		}
		if err != nil {
			return nil, 0, fmt.Errorf("step %d: %w", i+1, err)
		}
		i = end
	}
	return nodes, i, nil
}

func (t Task) node(i int, text string, at place) (n Node, err error) {
	n = Node{Step: i, Text: text}
	if at.depth > deepest {
		return n, fmt.Errorf("it is inside more than %d blocks; split the task", deepest)
	}
	// What `Run` or a team's own step stands for is already there.
	if text == t.Steps[i] && t.DepthOf(i+1) > t.DepthOf(i) && !opensBlock(text) {
		return n, nil
	}
	if jump := grammar.ParseJump(text); jump.Kind != "" && (at.branch || jump.Kind == grammar.Fail && jump.Message != "") {
		return n.jumping(jump, at)
	}
	if n.Control, err = grammar.ParseControl(text); err != nil || n.Body == "" {
		if n.Goal = grammar.LeavesOpen(text); t.goals != nil {
			n.Goal = text == t.Steps[i] && t.goals[i] || text != t.Steps[i] && grammar.IsGoal(text)
		}
		return n, err
	}
	for _, text := range split(n.Body) {
		inner, err := t.node(i, text, at.within(n.Control))
		if err == nil {
			n.Steps, err = attach(n.Steps, inner)
		}
		if err != nil {
			return n, err
		}
	}
	return n, nil
}

func (n Node) jumping(jump grammar.Control, at place) (Node, error) {
	switch n.Control = jump; {
	case !at.inLoop && (jump.Kind == grammar.SkipItem || jump.Kind == grammar.StopLoop):
		return n, fmt.Errorf("%q is in no loop; write `Stop` to end the task, or `Click \"Skip\"` for a button", n.Text)
	case at.inLoop && jump.Vague && !at.last:
		return n, fmt.Errorf("%q could end the loop or the whole task; write `Stop the loop` or `Stop the task`", n.Text)
	}
	return n, nil
}

// attach adds a step to a block, or an Otherwise to the If before it.
func attach(nodes []Node, n Node) ([]Node, error) {
	if !n.Else {
		return append(nodes, n), nil
	}
	var last *Node
	if len(nodes) > 0 {
		last = &nodes[len(nodes)-1]
	}
	// In "For each row, if it is late, …. Otherwise …" the If is within the sentence before.
	for last != nil && last.IsLoop() && last.Body != "" {
		last = &last.Steps[len(last.Steps)-1]
	}
	for last != nil && last.Otherwise != nil {
		last = last.Otherwise
	}
	if last == nil || last.Kind != grammar.If {
		return nil, errors.New("`Otherwise` has no `If` before it; put it right after the steps of one, indented as that `If` is")
	}
	last.Otherwise = &n
	return nodes, nil
}

// clauses returns the steps with the bodies of the one-line controls among them, which have values and secrets of their own.
func clauses(steps []string) []string {
	all := slices.Clone(steps)
	for i := 0; i < len(all); i++ {
		if c, _ := grammar.ParseControl(all[i]); c.Body != "" {
			all = slices.Insert(all, i+1, c.Body)
		}
	}
	return all
}
