package engine

import (
	"errors"
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/journal"
)

func TestALateSecretLeavesTheJournalBeforeTheRunEnds(t *testing.T) {
	c := idleClient(t)
	r, err := c.beginRecord(t.Context(), nil, journal.NewAddressRedactor(), func(journal.Event) {})
	if err != nil {
		t.Fatal(err)
	}
	defer r.writer.Close()
	started := r.Add(journal.Event{Kind: journal.Started, Task: &journal.Task{Query: "Type swordfish into Word, and 9a8b7c6d5e into Session"}})
	r.Hide("swordfish")
	observed := r.Add(journal.Event{Kind: journal.Observed, URL: "https://shop.test/?sid=9a8b7c6d5e"})
	stored, err := c.store.Events(t.Context(), r.writer.ID)
	if err = errors.Join(started, observed, err); err != nil {
		t.Fatal(err)
	}
	if query := stored[0].Task.Query; strings.Count(query, journal.Mask) != 2 {
		t.Errorf("a killed run would keep %q", query)
	}
}
