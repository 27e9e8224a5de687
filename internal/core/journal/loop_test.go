package journal

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/errand/errand/internal/core/records"
	"github.com/errand/errand/internal/core/step"
)

// A loop is killed at any moment, again and again. No item is ever done twice, and one that is left undone is reported.
func TestAKilledLoopNeverDoesAnItemTwice(t *testing.T) {
	random := rand.New(rand.NewPCG(18, 3))
	for range 500 {
		const size = 6
		writes, vanishes := 1+random.IntN(2), random.IntN(2) == 0
		sent := make([]int, size)
		var stored *LoopProgress
		for ended := false; !ended; {
			var listed []Item
			for i := range size {
				if !vanishes || sent[i] < writes {
					listed = append(listed, Item{Name: fmt.Sprint(i), Identity: records.Identity{Content: fmt.Sprint(i)}})
				}
			}
			if stored == nil {
				stored = &LoopProgress{}
				for _, item := range listed {
					stored.Pending = append(stored.Pending, item.Identity)
				}
			}
			todo, progress := stored.Resume(listed)
			tracker, life := &LoopTracker{LoopProgress: progress}, random.IntN(25)
			alive := func() bool { life--; return life >= 0 }
			follow := func(e Event) bool {
				e.Iteration = []int{1}
				if !alive() {
					return false
				}
				tracker.Follow(e)
				return true
			}
			for _, at := range todo {
				i := int(listed[at].Name[0] - '0')
				follow(Event{Kind: ItemStarted, Text: listed[at].Name})
				for n := range writes {
					action := &Action{Verb: step.Click, Reason: fmt.Sprint("button ", n)}
					if follow(Event{Kind: ActionStarted, Action: action}) && alive() {
						sent[i]++
					}
					follow(Event{Kind: ActionFinished, Action: action, Verdict: &Verdict{Success: true}, Writes: []Write{{Fate: Accepted}}})
				}
				follow(Event{Kind: ItemFinished, Status: Succeeded})
			}
			encoded, _ := json.Marshal(tracker.LoopProgress)
			stored, ended = nil, life >= 0
			if err := json.Unmarshal(encoded, &stored); err != nil {
				t.Fatal(err)
			}
		}
		undone := len(slices.DeleteFunc(slices.Clone(sent), func(n int) bool { return n == writes }))
		if slices.Max(sent) > writes || undone > len(stored.Unsure) {
			t.Fatalf("with %d writes an item, the server got %v, and the run reports %q", writes, sent, stored.Unsure)
		}
	}
}

func TestSeveralTablesAreAnObject(t *testing.T) {
	read := func(name, cell string, iteration ...int) Event {
		return Event{Kind: Answered, Text: name, Iteration: iteration, Data: EncodeRows([]string{"Z", "A"}, [][]string{{cell, "<&>"}})}
	}
	got := Summarize([]Event{read("b", "old"), read("b", "new"), read("a", "1", 1), read("a", "2", 2)}).Data
	if want := `{"b":[{"Z":"new","A":"<&>"}],"a":[{"Z":"1","A":"<&>"},{"Z":"2","A":"<&>"}]}`; string(got) != want {
		t.Errorf(" got %s\nwant %s", got, want)
	}
}
