package journal

import (
	"fmt"
	"slices"

	"github.com/errand/errand/internal/core/records"
)

// Loop is what a loop sets out to do.
type Loop struct {
	// Items are in the order of doing. A loop that runs until a condition holds has none, and Most bounds its rounds.
	Items []Item `json:"items"`
	Most  int    `json:"most,omitempty"`
	// Progress is set if a later run could go on from any of the items.
	Progress *LoopProgress `json:"-"`
}

// Item is one record of a loop, or one of its rounds.
type Item struct {
	Name             string `json:"name,omitempty"`
	records.Identity `json:"-"`
}

// LoopProgress is how far a loop has got, over all the runs of its task.
type LoopProgress struct {
	// Step is the loop's number among the task's own steps.
	Step int `json:"step"`
	// Pending are the items that are not done, in order.
	Pending []records.Identity `json:"pending"`
	// Doubt says what may have been done to the one of those at the index At.
	// Writes counts its actions that sent a change, and InFlight says that one more may have.
	At       int    `json:"at,omitempty"`
	Doubt    string `json:"doubt,omitempty"`
	Writes   int    `json:"writes,omitempty"`
	InFlight bool   `json:"in_flight,omitempty"`
	// Unsure has the doubts of the items that a later run has had to leave alone.
	Unsure []string `json:"unsure,omitempty"`

	// The rest is what the finished items have shown. MostWrites is the most that one took, and Changed has the content of the latest that took any.
	MostWrites int      `json:"most_writes,omitempty"`
	Changed    []string `json:"changed,omitempty"`
	// Sends has, for each action that has finished, whether it ever sent a change.
	Sends map[string]bool `json:"sends,omitempty"`
}

// LoopTracker follows the events of a loop whose progress is kept.
type LoopTracker struct {
	LoopProgress
	// item is the name of the one that is being done, and unsaved counts those before it that a later run would do again.
	item    string
	unsaved int
	effects SideEffects
}

// InItem reports whether the events are those of an item.
func (t *LoopTracker) InItem() bool { return t.item != "" }

// Follow takes the loop's next event.
func (t *LoopTracker) Follow(e Event) {
	own := len(e.Iteration) == 1
	switch {
	case e.Kind == ItemStarted && own:
		t.item, t.effects = fmt.Sprintf("%q", e.Text), SideEffects{}
	case e.Kind == ItemFinished && own && e.Status != Failed:
		t.finish(e.Safe)
	case t.InItem():
		t.followAction(e)
	}
}

func (t *LoopTracker) followAction(e Event) {
	write, changed := MayHaveChanged(e.Writes)
	if e.Action != nil {
		key := fmt.Sprint(e.Step, " ", e.Action.Verb, " ", e.Action.Reason)
		sends, known := t.Sends[key]
		if e.Safe = e.Safe || known && !sends; e.Kind == ActionFinished && e.Verdict.Success {
			if t.Sends == nil {
				t.Sends = map[string]bool{}
			}
			t.Sends[key] = sends || e.Wrote || len(e.Writes) > 0
		}
	}
	accepted := write.Fate == Accepted
	if accepted {
		t.Writes++
	}
	t.effects.Follow(e)
	if e.Kind == ActionStarted || e.Kind == ActionFinished {
		t.InFlight = t.effects.pending != "" || changed && !accepted
	}
	if t.Doubt = ""; t.effects.String() != "" {
		t.Doubt = "at " + t.item + " it " + t.effects.String()
	}
	t.At = t.unsaved
}

func (t *LoopTracker) finish(safe bool) {
	const mostChanged = 20
	if wrote := t.effects.String() != ""; wrote || safe {
		if wrote {
			t.MostWrites = max(t.MostWrites, t.Writes, 1)
			t.Changed = append(t.Changed[max(len(t.Changed)-mostChanged, 0):], t.Pending[t.unsaved].Content)
		}
		t.Pending, t.unsaved = t.Pending[t.unsaved+1:], 0
	} else {
		t.unsaved++
	}
	t.item, t.Doubt, t.Writes, t.InFlight = "", "", 0, false
}

// Resume returns the indexes of the items that are still to do, of those that the list has now, and the progress that goes with them.
// An item in doubt is settled only by how the list showed the finished ones. Otherwise it is left alone.
func (p LoopProgress) Resume(listed []Item) (todo []int, next LoopProgress) {
	isListed := func(content string) bool {
		return slices.ContainsFunc(listed, func(item Item) bool { return item.Content == content })
	}
	pending := p.Pending
	if p.Doubt != "" && p.At < len(pending) {
		sent := p.Writes
		if p.InFlight {
			sent++
		}
		shows := len(p.Changed) > 0 && !slices.ContainsFunc(p.Changed, isListed)
		switch unchanged := isListed(pending[p.At].Content); {
		case shows && unchanged && p.Writes == 0 && p.MostWrites == 1:
		case shows && !unchanged && sent >= p.MostWrites:
			pending = slices.Concat(pending[:p.At], pending[p.At+1:])
		default:
			pending, p.Unsure = slices.Concat(pending[:p.At], pending[p.At+1:]), append(p.Unsure, p.Doubt)
		}
	}
	taken := make([]bool, len(listed))
	p.Doubt, p.At, p.Writes, p.InFlight, p.Pending = "", 0, 0, false, nil
	// Of records that look alike, the last are those that are still to do.
	for _, want := range slices.Backward(pending) {
		for _, fits := range []func(records.Identity) bool{
			func(id records.Identity) bool { return id.Content == want.Content && id.Mark == want.Mark },
			func(id records.Identity) bool { return id.Content == want.Content },
			func(id records.Identity) bool { return id.Name != "" && id.Name == want.Name },
		} {
			at := len(listed) - 1
			for at >= 0 && (taken[at] || !fits(listed[at].Identity)) {
				at--
			}
			if at >= 0 {
				taken[at], todo, p.Pending = true, append(todo, at), append(p.Pending, listed[at].Identity)
				break
			}
		}
	}
	slices.Reverse(todo)
	slices.Reverse(p.Pending)
	return todo, p
}
