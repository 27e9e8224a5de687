package model

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
)

func clicks(count int) (events []journal.Event) {
	for n := 1; n <= count; n++ {
		action := &journal.Action{Verb: step.Click, Target: fmt.Sprintf("<%d>", n)}
		events = append(events, journal.Event{Kind: journal.ActionFinished, Action: action, Verdict: &journal.Verdict{Success: true}})
	}
	return events
}

func TestTheJudgeGetsTheFirstAndLastOfAtMostAHundredEvents(t *testing.T) {
	for count, leftOut := range map[int]int{100: 0, 101: 2, 500: 401} {
		record, _ := New(nil, Options{Task: "Tidy up"}).record(clicks(count))
		shown := strings.Count(record, "\n- ")
		if shown != count-leftOut || shown > 100 || !strings.Contains(record, "<1>") || !strings.Contains(record, fmt.Sprintf("<%d>", count)) {
			t.Errorf("of %d events it got %d:\n%s", count, shown, record)
		}
		if told := strings.Contains(record, fmt.Sprintf("(%d events are left out)", leftOut)); told != (leftOut > 0) {
			t.Errorf("of %d events, %d are left out, and it is told so: %t", count, leftOut, told)
		}
	}
}

func TestHistoryKeepsTheLatestWithinItsBudget(t *testing.T) {
	const pageTokens = 500
	if lines := history(clicks(3), pageTokens); len(lines) != 3 {
		t.Errorf("a short history is %q", lines)
	}
	lines := history(clicks(5000), pageTokens)
	note, kept := lines[0], lines[1:]
	if size := len(strings.Join(kept, "")); size > 2*pageTokens || size < pageTokens {
		t.Errorf("it has %d characters", size)
	}
	if note != fmt.Sprintf("(%d earlier lines are left out)", 5000-len(kept)) || !strings.Contains(kept[len(kept)-1], "<5000>") {
		t.Errorf("got %q", lines)
	}
}

func TestOneLongEventDoesNotPushOutTheHistory(t *testing.T) {
	long := strings.Repeat("word ", 10_000)
	for _, kind := range []journal.Kind{journal.ModelCalled, journal.Recovered, journal.LookedUp, journal.HandedOver} {
		lines := history(slices.Concat(clicks(3), []journal.Event{{Kind: kind, Text: long}}), 500)
		if len(lines) != 4 || !strings.Contains(lines[0], "<1>") {
			t.Errorf("%s: got %.100q", kind, lines)
		}
	}
}
