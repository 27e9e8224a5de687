package journal

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/errand/errand/internal/core/step"
)

var (
	pay     = &Action{Verb: step.Click, Element: 4, Target: `button "Pay"`}
	started = Event{Kind: Started, Task: &Task{Steps: []string{"Click Pay", "Read the total"}}}
	inStep  = Event{Kind: StepStarted, Step: 1, Source: Rules}
	acting  = Event{Kind: ActionStarted, Step: 1, Action: pay}
	done    = Event{Kind: StepFinished, Step: 1, Status: Succeeded}
)

func judged(success bool, confidence float64) Event {
	return Event{Kind: ActionFinished, Step: 1, Action: pay, Verdict: &Verdict{Success: success, Confidence: confidence}}
}

func ended(status Status) Event { return Event{Kind: Finished, Status: status} }

func TestStatusAndConfidenceOfAStep(t *testing.T) {
	for name, c := range map[string]struct {
		events     []Event
		run, step  Status
		confidence float64
	}{
		"not reached":    {[]Event{ended(Failed)}, Failed, Skipped, 0},
		"under way":      {[]Event{inStep, acting}, Running, Running, 0},
		"nothing to do":  {[]Event{inStep, done, ended(Succeeded)}, Succeeded, Succeeded, 1},
		"weakest action": {[]Event{inStep, acting, judged(true, 0.7), acting, judged(true, 0.9), done, ended(Succeeded)}, Succeeded, Succeeded, 0.7},
		"recovered":      {[]Event{inStep, acting, judged(false, 0.1), acting, judged(true, 0.9), done, ended(Succeeded)}, Succeeded, Succeeded, 0.9},
		"cancelled":      {[]Event{inStep, acting, ended(Cancelled)}, Cancelled, Failed, 0},
		"overruled":      {[]Event{inStep, acting, judged(true, 0.8), done, {Kind: StepFinished, Step: 1, Status: Failed}, ended(Failed)}, Failed, Failed, 0.8},
		"unknown step":   {[]Event{{Kind: StepStarted, Step: 9}, judged(true, 1), ended(Failed)}, Failed, Skipped, 0},
	} {
		result := Summarize(append([]Event{started}, c.events...))
		if step := result.Steps[0]; result.Status != c.run || step.Status != c.step || step.Confidence != c.confidence || result.Steps[1].Status != Skipped {
			t.Errorf("%s: %+v", name, result)
		}
	}
}

func TestSummarizeGathersTheRun(t *testing.T) {
	result := Summarize([]Event{
		started, {Kind: Observed, URL: "http://a.test/1"}, {Kind: Answered, Step: 1, Text: "12"}, {Kind: Answered, Step: 2, Text: "EUR"},
		{Kind: Downloaded, Step: 2, Text: "bill.pdf"}, {Kind: Observed, URL: "http://a.test/2"},
		{Kind: Finished, Status: Succeeded, Time: time.Time{}.Add(840 * time.Millisecond)},
	})
	if *result.Answer != "12\nEUR" || result.FinalURL != "http://a.test/2" || result.DurationMS != 840 || result.Error != nil ||
		!slices.Equal(result.Downloads, []string{"bill.pdf"}) {
		t.Errorf("got %+v", result)
	}
}

func TestRefusalHasEveryFieldOfTheContract(t *testing.T) {
	const want = `{"id":"","status":"failed","error":"no task","uncertain":false,"answer":null,"data":null,"final_url":"",` +
		`"dataset":"","downloads":[],"model_calls":0,"tokens":{"input":0,"output":0},"duration_ms":0,` +
		`"time_ms":{"model":0,"seeing":0,"finding":0,"acting":0},"judgement":null,"steps":[]}`
	if got, err := json.Marshal(Refusal("no task")); string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestCutOffSaysHowFarTheRunGot(t *testing.T) {
	events := []Event{started, inStep, acting, judged(true, 1), done}
	for length, want := range []string{
		"before its first step: killed", "before its first step: killed", "in step 1 of 2: killed",
		`(click button "Pay") may have taken effect`, "in step 1 of 2: killed", "after step 1 of 2: killed",
	} {
		end := CutOff(events[:length], "killed")
		if end.Kind != Finished || end.Status != Failed || !strings.Contains(end.Text, want) || end.Uncertain != (length == 3) {
			t.Errorf("after %d events: %+v", length, end)
		}
	}
}
