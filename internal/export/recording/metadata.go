package recording

import (
	"cmp"

	"github.com/errand/errand/internal/core/journal"
)

// Metadata is what the journal says of a recording. Its times are like those of the events.
type Metadata struct {
	Run       string             `json:"run"`
	Task      string             `json:"task"`
	App       string             `json:"app"`
	URL       string             `json:"url"`
	Status    journal.Status     `json:"status"`
	Error     *string            `json:"error,omitempty"`
	Answer    *string            `json:"answer,omitempty"`
	Judgement *journal.Judgement `json:"judgement,omitempty"`
	Rehearsal bool               `json:"rehearsal,omitempty"`
	Start     int64              `json:"start"`
	End       int64              `json:"end"`
	Steps     []Chapter          `json:"steps"`
}

// Chapter is one step. It has no Start if the run never began it.
type Chapter struct {
	Text    string         `json:"text"`
	Status  journal.Status `json:"status"`
	Source  journal.Source `json:"source,omitempty"`
	Error   string         `json:"error,omitempty"`
	Start   int64          `json:"start,omitempty"`
	Actions []Action       `json:"actions"`
}

// Action is one action of a step, with its checks. It has no End if it was never checked.
type Action struct {
	Text   string `json:"text"`
	Reason string `json:"reason,omitempty"`
	Start  int64  `json:"start"`
	End    int64  `json:"end,omitempty"`
	journal.Verdict
}

// Describe reads the metadata from a run's journal.
func Describe(id string, log []journal.Event) Metadata {
	task, result := journal.TaskOf(log), journal.Summarize(log)
	m := Metadata{
		Run: id, Task: task.Query, App: task.App, URL: task.URL, Steps: []Chapter{},
		Status: result.Status, Error: result.Error, Answer: result.Answer, Judgement: result.Judgement, Rehearsal: task.Rehearsal,
	}
	for _, step := range result.Steps {
		m.Steps = append(m.Steps, Chapter{Text: step.Text, Status: step.Status, Source: step.Source, Error: step.Error, Actions: []Action{}})
	}
	for _, e := range log {
		at := e.Time.UnixMilli()
		m.Start, m.End = cmp.Or(m.Start, at), at
		if e.Step < 1 || e.Step > len(m.Steps) {
			continue
		}
		switch c := &m.Steps[e.Step-1]; {
		case e.Kind == journal.StepStarted:
			c.Start = cmp.Or(c.Start, at)
		case e.Kind == journal.ActionStarted && e.Action != nil:
			c.Start = cmp.Or(c.Start, at)
			c.Actions = append(c.Actions, Action{Text: e.Action.String(), Reason: e.Action.Reason, Start: at, Verdict: journal.Unchecked()})
		case e.Kind == journal.ActionFinished && e.Verdict != nil && len(c.Actions) > 0:
			last := &c.Actions[len(c.Actions)-1]
			last.End, last.Verdict = at, *e.Verdict
		}
	}
	return m
}
