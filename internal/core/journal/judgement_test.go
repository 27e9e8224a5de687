package journal

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/step"
)

func TestTaskOfPutsSubGoalsInTheirStepsPlace(t *testing.T) {
	written := []string{"Sign in", "First goal", "Click Home", "Second goal"}
	events := []Event{
		{Kind: Started, Task: &Task{Query: "q", App: "localhost:3000", Type: "sign in", Steps: slices.Clone(written)}},
		{Kind: Planned, Step: 2, Task: &Task{App: "Tracker", Type: "create project", Steps: []string{"a", "b"}}},
		{Kind: Planned, Step: 4, Task: &Task{}},
		{Kind: Planned, Step: 5, Task: &Task{Steps: []string{"c", "d"}}},
		{Kind: Planned, Step: 9, Task: &Task{Steps: []string{"of no step"}}},
	}
	want := Task{Query: "q", App: "Tracker", Type: "create project", Steps: []string{"Sign in", "a", "b", "Click Home", "c", "d"}}
	if got := TaskOf(events); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v; want %+v", got, want)
	}
	if !slices.Equal(events[0].Task.Steps, written) {
		t.Errorf("the journal's own steps became %q", events[0].Task.Steps)
	}
}

// twoSteps is the journal of a run of two steps, with one action for each confidence.
func twoSteps(confidences ...float64) []Event {
	events := []Event{{Kind: Started, Task: &Task{Steps: []string{"Click New", "Click Save"}}}}
	for i, confidence := range confidences {
		click := &Action{Verb: step.Click}
		events = append(events,
			Event{Kind: StepStarted, Step: i + 1},
			Event{Kind: ActionStarted, Step: i + 1, Action: click},
			Event{Kind: ActionFinished, Step: i + 1, Action: click, Verdict: &Verdict{Success: true, Confidence: confidence}},
			Event{Kind: StepFinished, Step: i + 1, Status: Succeeded})
	}
	return events
}

func TestTheChecksJudgeARunThatNoModelDid(t *testing.T) {
	succeeded, failed := Event{Kind: Finished, Status: Succeeded}, Event{Kind: Finished, Status: Failed, Text: "no such button"}
	for _, c := range []struct {
		events          []Event
		score           int
		summary, reason string
	}{
		{append(twoSteps(1, 1), succeeded), 10, "Did 2 of 2 steps, in 2 actions.", "100%"},
		{append(twoSteps(0.8, 1), succeeded), 8, "Did 2 of 2 steps, in 2 actions.", "80%"},
		{append(twoSteps(1, 0.61), succeeded), PassMark, "Did 2 of 2 steps, in 2 actions.", "61%"},
		{append(twoSteps(1, 1), Event{Kind: Rehearsed, Step: 2, Text: "click Save"}, succeeded), 10, "Stopped before: click Save.", "100%"},
		{append(twoSteps(1, 1), failed), 5, "Did 2 of 2 steps, in 2 actions.", "no such button"},
		{append(twoSteps(1), failed), 3, "Did 1 of 2 steps, in 1 action.", "no such button"},
		{append(twoSteps(), failed), 1, "Did 0 of 2 steps, in 0 actions.", "no such button"},
	} {
		j := Summarize(c.events).Judgement
		if j == nil || j.By != ByChecks || j.Score != c.score || j.Summary != c.summary ||
			!strings.HasPrefix(j.Reasoning, "No model judged") || !strings.Contains(j.Reasoning, c.reason) {
			t.Errorf("got %+v; want %d, %q and %q", j, c.score, c.summary, c.reason)
		}
	}
}

func TestAModelsJudgementStands(t *testing.T) {
	judged := &Judgement{Summary: "Wrong item.", Score: 2, By: "some-model"}
	events := append(twoSteps(1, 1), Event{Kind: Judged, Judgement: judged}, Event{Kind: Finished, Status: Failed})
	if got := Summarize(events).Judgement; got != judged {
		t.Errorf("got %+v", got)
	}
}

func TestOnlyARunThatHasEndedIsJudged(t *testing.T) {
	for name, result := range map[string]Result{"running": Summarize(twoSteps(1)), "refused": Refusal("no browser")} {
		if result.Judgement != nil {
			t.Errorf("%s: got %+v", name, result.Judgement)
		}
	}
}
