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
	if lines := history(clicks(3), 1, pageTokens); len(lines) != 3 {
		t.Errorf("a short history is %q", lines)
	}
	lines := history(clicks(5000), 1, pageTokens)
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
		lines := history(slices.Concat(clicks(3), []journal.Event{{Kind: kind, Text: long}}), 1, 500)
		if len(lines) != 4 || !strings.Contains(lines[0], "<1>") {
			t.Errorf("%s: got %.100q", kind, lines)
		}
	}
}

func TestAFailureIsToldOnce(t *testing.T) {
	const cause = "the click on button had no effect"
	failed := journal.Event{
		Kind: journal.ActionFinished, Action: &journal.Action{Verb: step.Click, Target: "button", Hint: "<icon trash>"},
		Verdict: &journal.Verdict{Error: cause + "; check that it is the right one"},
	}
	const first = "- click button <icon trash> → FAILED: <page>" + cause + "</page>"
	for want, next := range map[string]journal.Event{
		first + "; the 2 actions after it did not run":                     {Kind: journal.Recovered, Text: "click [4]: " + cause + "; the 2 actions after it did not run"},
		first + "\n- errand began the goal without you, and stopped there": {Kind: journal.HandedOver, Text: cause},
		first + "\n- button is covered":                                    {Kind: journal.Recovered, Text: "button is covered"},
	} {
		if got := strings.Join(history([]journal.Event{failed, next}, 1, 500), "\n"); got != want {
			t.Errorf("got:\n%s\nwant:\n%s", got, want)
		}
	}
}

func TestTheJudgeGetsFactsAndNoAdvice(t *testing.T) {
	record, topic := New(nil, Options{Task: "Save it"}).record([]journal.Event{
		{Kind: journal.ActionFinished, Action: &journal.Action{Verb: step.Click}, Verdict: &journal.Verdict{Success: true, Outcome: journal.Unconfirmed}},
		{Kind: journal.Noted, Text: "that confirms click", Verdict: &journal.Verdict{Success: true, Outcome: journal.Confirmed}},
		{Kind: journal.Noted, Text: "waiting for the model"},
		{Kind: journal.Answered, Text: "12"},
	})
	if !strings.Contains(record, "that confirms click") || strings.Contains(record, "do not repeat") || strings.Contains(record, "waiting") {
		t.Errorf("the record is:\n%s", record)
	}
	if strings.TrimSpace(topic) != "Save it 12" {
		t.Errorf("the topic is %q", topic)
	}
}

func TestAnEarlierStepsTroubleIsNotTakenForTheGoals(t *testing.T) {
	events := slices.Concat([]journal.Event{
		{Kind: journal.StepStarted, Step: 1}, {Kind: journal.HandedOver, Text: "found no Save"}, {Kind: journal.ModelCalled, Text: "Keep will do"},
	}, clicks(1), []journal.Event{{Kind: journal.StepStarted, Step: 2}, {Kind: journal.ModelCalled, Text: "Now the total"}})
	lines := history(events, 2, 500)
	if len(lines) != 3 || lines[0] != "- click <1>" || !strings.Contains(lines[1], "earlier steps end here") || lines[2] != "You: Now the total" {
		t.Errorf("got %q", lines)
	}
}
