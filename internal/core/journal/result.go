package journal

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
)

// Result is what came of a run. Its JSON is the one object that --json prints.
type Result struct {
	ID     string  `json:"id"`
	Status Status  `json:"status"`
	Error  *string `json:"error"`
	// Uncertain says that an action may have taken effect although the run failed.
	Uncertain bool    `json:"uncertain"`
	Answer    *string `json:"answer"`
	// Data has the tables that the run read, or the answer in the shape of the request's schema.
	Data     json.RawMessage `json:"data"`
	FinalURL string          `json:"final_url"`
	Dataset  string          `json:"dataset"`
	// Guide is the run's illustrated how-to, if one was written.
	Guide      string   `json:"guide,omitempty"`
	Downloads  []string `json:"downloads"`
	ModelCalls int      `json:"model_calls"`
	Tokens     Tokens   `json:"tokens"`
	DurationMS int64    `json:"duration_ms"`
	TimeMS     Phases   `json:"time_ms"`
	// StoppedBefore is the action that a rehearsal left undone.
	StoppedBefore string `json:"stopped_before,omitempty"`
	// Judgement is nil while the run goes on, and if none was made.
	Judgement *Judgement `json:"judgement"`
	Steps     []Step     `json:"steps"`
}

// Step is what came of one step.
type Step struct {
	Text   string `json:"text"`
	Status Status `json:"status"`
	Source Source `json:"source,omitempty"`
	// Depth is how many other steps own it.
	Depth int `json:"depth,omitempty"`
	// Items are those of a loop. The ones that the run did not get to, as in a rehearsal, are Skipped.
	Items []ItemResult `json:"items,omitempty"`
	// Confidence is the lowest of its actions', leaving out failed attempts that were followed by another.
	Confidence float64 `json:"confidence"`
	Error      string  `json:"error,omitempty"`
	// Suggestions are steps that would work in place of the clause that failed, the likeliest first.
	Suggestions []string `json:"suggestions,omitempty"`
	// Choices are the suggestions that were taken.
	Choices []Choice `json:"choices,omitempty"`
	// Repairs say how the page had changed under a remembered plan.
	Repairs []string  `json:"repairs,omitempty"`
	Actions []Attempt `json:"actions"`

	// firstItem is the index at which the items of the loop's latest start begin.
	firstItem int
}

// ItemResult is what came of one item of a loop.
type ItemResult struct {
	Name   string `json:"name"`
	Status Status `json:"status"`
}

// Attempt is an action with its verdict.
type Attempt struct {
	Action
	Verdict
}

// Unchecked is the verdict of an action that was started and never finished.
func Unchecked() Verdict { return Verdict{Error: "the run ended before this action was checked"} }

// Refusal is the result of a task that never became a run.
func Refusal(reason string) Result {
	return Summarize([]Event{{Kind: Finished, Status: Failed, Text: reason}})
}

// Summarize reads the result from a journal; without a Finished event the run
// is Running. ID, Dataset and Guide are not in the journal, and are the caller's to set.
func Summarize(events []Event) Result {
	result := Result{Status: Running, Downloads: []string{}, Steps: []Step{}}
	task := TaskOf(events)
	for i, text := range task.Steps {
		result.Steps = append(result.Steps, Step{Text: text, Status: Skipped, Depth: task.DepthOf(i), Actions: []Attempt{}})
	}
	if task.Schema == nil { // with one, only data that fits it is given
		result.Data = dataOf(Tables(events))
	}
	var answers []string
	for _, e := range events {
		result.FinalURL = cmp.Or(e.URL, result.FinalURL)
		result.DurationMS = e.Time.Sub(events[0].Time).Milliseconds()
		switch {
		case e.Call != nil:
			result.spend(e.Call)
		case e.Kind == Judged:
			result.Judgement = e.Judgement
		case e.Kind == Rehearsed:
			result.StoppedBefore = e.Text
		case e.Data != nil && e.Text == "":
			result.Data = e.Data
		case e.Data != nil:
		case e.Kind == Answered:
			answers = append(answers, e.Text)
		case e.Kind == Downloaded:
			result.Downloads = append(result.Downloads, e.Text)
		case e.Kind == Finished:
			result.Status, result.Uncertain = e.Status, e.Uncertain
			if e.Text != "" {
				result.Error = &e.Text
			}
			if p := e.Phases; p != nil {
				result.TimeMS = Phases{Model: result.TimeMS.Model, Seeing: p.Seeing, Finding: p.Finding, Acting: p.Acting}
			}
		case e.Step >= 1 && e.Step <= len(result.Steps):
			result.Steps[e.Step-1].apply(e)
		}
	}
	if answers != nil {
		result.Answer = new(strings.Join(answers, "\n"))
	}
	for i := range result.Steps {
		result.Steps[i].conclude(result.Status)
	}
	if result.Judgement == nil && result.Status != Running && len(result.Steps) > 0 {
		result.Judgement = judgeByChecks(result)
	}
	return result
}

func (s *Step) apply(e Event) {
	s.Source = cmp.Or(e.Source, s.Source)
	switch {
	case e.Kind == StepStarted:
		s.Status = Running
	case e.Kind == Repaired:
		s.Repairs = append(s.Repairs, e.Text)
	case e.Kind == StepFinished:
		s.Status, s.Error, s.Suggestions = e.Status, e.Text, e.Suggestions
	case e.Loop != nil:
		s.firstItem = len(s.Items)
		for _, item := range e.Loop.Items {
			s.Items = append(s.Items, ItemResult{item.Name, Skipped})
		}
	case e.Kind == ItemStarted || e.Kind == ItemFinished:
		at := s.firstItem + e.Iteration[len(e.Iteration)-1] - 1
		if at >= len(s.Items) {
			at, s.Items = len(s.Items), append(s.Items, ItemResult{Name: e.Text})
		}
		s.Items[at].Status = cmp.Or(e.Status, Running)
	case e.Choice != nil:
		s.Choices = append(s.Choices, *e.Choice)
	case e.Kind == ActionStarted && e.Action != nil:
		s.Actions = append(s.Actions, Attempt{*e.Action, Unchecked()})
	case e.Kind == ActionFinished && e.Action != nil && e.Verdict != nil && len(s.Actions) > 0:
		s.Actions[len(s.Actions)-1] = Attempt{*e.Action, *e.Verdict}
	}
}

func (s *Step) conclude(run Status) {
	// The Contract gives a finished step three statuses, and "cancelled" is not one.
	if run != Running && s.Status != Succeeded && s.Status != Skipped {
		s.Status = Failed
	}
	for i, item := range s.Items {
		if run != Running && item.Status == Running {
			s.Items[i].Status = Failed
		}
	}
	if s.Status != Succeeded && len(s.Actions) == 0 {
		return
	}
	s.Confidence = 1
	for i, attempt := range s.Actions {
		if attempt.Success || i == len(s.Actions)-1 {
			s.Confidence = min(s.Confidence, attempt.Confidence)
		}
	}
}

// CutOff is the Finished event that a journal lacks when its run ended
// abruptly. It gives the cause and says how far the run got.
func CutOff(events []Event, cause string) Event {
	end := Event{Kind: Finished, Status: Failed}
	progress, total := "before its first step", len(TaskOf(events).Steps)
	var unchecked *Action
	for _, e := range events {
		end.Seq, end.Time = e.Seq+1, e.Time
		switch e.Kind {
		case StepStarted:
			progress = fmt.Sprintf("in step %d of %d", e.Step, total)
		case StepFinished:
			progress = fmt.Sprintf("after step %d of %d", e.Step, total)
		case ActionStarted:
			unchecked = e.Action
		case ActionFinished:
			unchecked = nil
		}
	}
	end.Text = fmt.Sprintf("the run ended %s: %s", progress, cause)
	if unchecked != nil {
		end.Uncertain = true
		end.Text += fmt.Sprintf("; its last action (%s) may have taken effect, so look at the site before you run it again",
			strings.TrimSpace(string(unchecked.Verb)+" "+unchecked.Target))
	} else if write, changed := MayHaveChanged(WritesOf(events)); changed {
		end.Uncertain = true
		end.Text += fmt.Sprintf("; it had sent %s, which may have taken effect, so look at the site before you run it again", write)
	}
	return end
}
