package journal

import (
	"errors"
	"sync"
	"testing"
)

func TestJournalGivesEverySinkTheSameOrder(t *testing.T) {
	var first, second []Event
	into := func(events *[]Event) func(Event) error {
		return func(e Event) error { *events = append(*events, e); return nil }
	}
	journal := NewJournal(nil, into(&first), into(&second))
	var group sync.WaitGroup
	for step := range 50 {
		group.Go(func() {
			journal.Hide("swordfish")
			if err := journal.Add(Event{Kind: Logged, Step: step, Text: "swordfish"}); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if len(first) != 50 || len(second) != 50 {
		t.Fatalf("the sinks have %d and %d events", len(first), len(second))
	}
	for i, e := range first {
		if e.Seq != i+1 || e.Step != second[i].Step || e.Text != Mask || e.Time.IsZero() || e.Time.Before(first[max(0, i-1)].Time) {
			t.Errorf("event %d is %+v and %+v", i, e, second[i])
		}
	}
}

func TestFailingSinkDoesNotSilenceTheNext(t *testing.T) {
	full, heard := errors.New("full"), false
	err := NewJournal(nil, func(Event) error { return full }, func(Event) error { heard = true; return nil }).Add(Event{})
	if !errors.Is(err, full) || !heard {
		t.Errorf("got %v; heard: %v", err, heard)
	}
}
