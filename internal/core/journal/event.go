// Package journal describes one execution of a task: its actions, the journal of
// events that records them, and the result that is read from that journal.
package journal

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/errand/errand/internal/core/emulation"
	"github.com/errand/errand/internal/core/page"
)

// Kind says what an event records, and so which of its fields are set.
type Kind string

// The events of a run. Steps and actions are numbered from 1.
const (
	Started        Kind = "run_started"     // Task
	Observed       Kind = "observed"        // URL, and with evidence Screenshot, Marks, Texts and Width
	StepStarted    Kind = "step_started"    // Step, Source, Snapshot
	ActionStarted  Kind = "action_started"  // Step, Action, Safe, TargetBox, Entry, Aside, Text: the target's short name; written before the input is sent
	ActionFinished Kind = "action_finished" // Step, Action, Verdict, Wrote, Writes, NoNetwork, Change, Text: what changed; the next Observed shows its outcome
	Saved          Kind = "saved_later"     // Step, Wrote, Writes: the page sent what earlier actions had put off
	Recovered      Kind = "recovered"       // Step, Text: what went wrong and what is tried next
	Prompted       Kind = "prompted"        // Step, Text: a dialog of the browser's own
	Downloaded     Kind = "downloaded"      // Step, Text: the path of the file, FileName
	Logged         Kind = "console_error"   // Step, Text
	Requested      Kind = "request"         // Step, Request: one of the page's that failed, or that could change something
	Answered       Kind = "answered"        // Step, Text: part of the run's answer; or Data, and for a table its Columns and its name as Text
	Noted          Kind = "noted"           // Step, Text: something to know that is no failure, such as a wait for the model; Verdict, if a check has confirmed an earlier action
	ModelAsked     Kind = "model_asked"     // Step, Text: the purpose of the call
	ModelCalled    Kind = "model_called"    // Step, Call, Text: the model's reason
	Planned        Kind = "planned"         // Step, Source, Task: the sub-goals that take the step's place, a better App and Type; a drive's last Query and Vars
	Recalled       Kind = "recalled"        // Step, Source, Text: the id of the plan that serves
	Repaired       Kind = "repaired"        // Step, Source: who mended the plan, Text: what had changed
	Remembered     Kind = "remembered"      // Plan: one that this run used or learned, Text: the id of one that it replaces
	Pruned         Kind = "strayed"         // Step, Actions: those that turned out to be redundant
	StepSkipped    Kind = "passed_over"     // Step, Text: why it is skipped
	Checkpoint     Kind = "reached"         // Done, URL: where a run could go on from
	HandedOver     Kind = "handed_over"     // Step, Source: who goes on, Text: why the first planner stopped
	LookedUp       Kind = "looked_up"       // Step, Text: what the model searched or read, or why its batch stopped
	Asked          Kind = "asked"           // Step, Question, Deadline, Text: its words
	Paused         Kind = "paused"          // Step, Text: what a person is to do in the visible browser
	UserReplied    Kind = "told"            // Step, Text: the user's reply
	Chosen         Kind = "chosen"          // Step, Choice, Source: memory for a remembered one
	Rehearsed      Kind = "rehearsed"       // Step, Text: what the run stopped before
	Edited         Kind = "guide_edited"    // Edits: those of the run's flow
	Judged         Kind = "judged"          // Judgement
	StepsWritten   Kind = "steps_written"   // Step, Source, Text: steps that a model wrote, and that are now done; Holds: they may be remembered
	Decided        Kind = "decided"         // Step, Holds, Text: what a condition's answer rests on
	LoopStarted    Kind = "loop_started"    // Step, Loop, Text: what it goes through
	ItemStarted    Kind = "item_started"    // Step, Iteration, Text: the item's name
	ItemFinished   Kind = "item_finished"   // Step, Iteration, Status, Text: why it was skipped, Safe: it need never be done again
	StepFinished   Kind = "step_finished"   // Step, Status, Text: the error, Suggestions; a later one for the same step overrules it
	Finished       Kind = "run_finished"    // Status, Text: the error, Uncertain, URL, Phases
)

// Status is how a run or step stands.
type Status string

// A run that was killed has no Finished event, and reads as Failed.
const (
	Queued     Status = "queued"
	Running    Status = "running"
	Succeeded  Status = "succeeded"
	Failed     Status = "failed"
	NeedsInput Status = "needs_input"
	Cancelled  Status = "cancelled"
	Skipped    Status = "skipped"
)

// Source names the planner that decided a step.
type Source string

// The planners.
const (
	Memory Source = "memory"
	Rules  Source = "rules"
	Model  Source = "model"
)

// Task is what a run set out to do.
type Task struct {
	Query string   `json:"query"`
	Steps []string `json:"steps"`
	// Depths has, for each step, how many others own it. It is nil if none owns any.
	Depths []int  `json:"depths,omitempty"`
	URL    string `json:"url"`
	// Lines has, for each step, the line of the Query on which it, or the call that it comes from, is written.
	Lines []int `json:"lines,omitempty"`
	// Calls is set if some steps stand for those of a flow or a definition.
	Calls *Calls `json:"calls,omitempty"`
	// App and Type are words: "Linear", "create project".
	App  string `json:"app"`
	Type string `json:"task_type"`
	// Vars and Schema are as the request gave them.
	Vars   map[string]string `json:"vars,omitempty"`
	Schema json.RawMessage   `json:"schema,omitempty"`
	// BuiltIns are the values that errand gave to those of {{today}} and the like that the task uses.
	BuiltIns map[string]string `json:"built_ins,omitempty"`
	// Rehearsal says that the run was to stop before any change.
	Rehearsal bool `json:"rehearsal,omitempty"`
	// Emulation is what the browser pretended to be.
	Emulation emulation.Settings `json:"emulation,omitzero"`
}

// Calls says how a task's calls were looked up.
type Calls struct {
	// Folder is the full path that their files' names start from.
	Folder string `json:"folder,omitempty"`
	// CopyOf lists the sites whose flows were run on the task's own.
	CopyOf []string `json:"copy_of,omitempty"`
	// GaveStart says that the task started where a flow does, and Defined that it used a team's own step.
	GaveStart bool `json:"gave_start,omitempty"`
	Defined   bool `json:"defined,omitempty"`
}

// Values returns those of all the task's variables, given or built in.
func (t Task) Values() map[string]string {
	values := map[string]string{}
	maps.Copy(values, t.BuiltIns)
	maps.Copy(values, t.Vars)
	return values
}

// Event is one entry of the journal.
type Event struct {
	Seq  int       `json:"seq"`
	Time time.Time `json:"time"`
	Kind Kind      `json:"kind"`

	Step      int      `json:"step,omitempty"`
	Text      string   `json:"text,omitempty"`
	URL       string   `json:"url,omitempty"`
	Status    Status   `json:"status,omitempty"`
	Source    Source   `json:"source,omitempty"`
	Uncertain bool     `json:"uncertain,omitempty"`
	Task      *Task    `json:"task,omitempty"`
	Action    *Action  `json:"action,omitempty"`
	Verdict   *Verdict `json:"verdict,omitempty"`
	// Iteration has the number, from 1, of the item that each loop around the event is at. The outermost loop comes first.
	Iteration []int `json:"iteration,omitempty"`
	Loop      *Loop `json:"loop,omitempty"`
	Holds     bool  `json:"holds,omitempty"`
	// Wrote says that the action sent a request that may have changed something.
	Wrote bool `json:"wrote,omitempty"`
	// Writes say what became of each such request.
	Writes []Write `json:"writes,omitempty"`
	// Change is the kind of change that Text tells of.
	Change page.ChangeKind `json:"change,omitempty"`
	// NoNetwork says that it sent no request of any kind, and put none off.
	NoNetwork bool `json:"quiet,omitempty"`
	// Safe says that an action is of a kind that changes nothing on a server.
	Safe bool `json:"safe,omitempty"`

	// Done counts the task's own steps that need not be done again, and Drops the later steps that a Planned event takes back.
	Done  int `json:"done,omitempty"`
	Drops int `json:"drops,omitempty"`

	// Actions are numbered through the whole run, from 1.
	Actions []int `json:"actions,omitempty"`

	Plan      json.RawMessage `json:"plan,omitempty"`
	Call      *Call           `json:"call,omitempty"`
	Data      json.RawMessage `json:"data,omitempty"`
	Judgement *Judgement      `json:"judgement,omitempty"`
	Phases    *Phases         `json:"phases,omitempty"`
	Question  *Question       `json:"question,omitempty"`
	Choice    *Choice         `json:"choice,omitempty"`
	// FileName is that of a download, without the number that keeps it apart from other files in its folder.
	FileName string `json:"file_name,omitempty"`
	// Columns are the headings of a table that was read, which Data lacks if the table has no rows.
	Columns []string  `json:"columns,omitempty"`
	Request *Exchange `json:"request,omitempty"`
	// Suggestions are steps that would work in place of what failed.
	Suggestions []string `json:"suggestions,omitempty"`
	// Deadline is when a queued run stops waiting for the answer.
	Deadline time.Time `json:"deadline,omitzero"`

	// Marks and Texts are in CSS pixels, on a page that is Width of them wide; the screenshot may be denser.
	Marks []page.Mark `json:"marks,omitempty"`
	Texts []page.Text `json:"texts,omitempty"`
	Width float64     `json:"width,omitempty"`
	// TargetBox is where an action's target is on the latest screenshot, or what a rehearsal points at.
	TargetBox *page.Box `json:"spot,omitempty"`
	// Entry is what an action is for, and Aside says that it only clears the way.
	Entry *Entry `json:"entry,omitempty"`
	Aside bool   `json:"aside,omitempty"`
	Edits *Edits `json:"edits,omitempty"`

	// Screenshot (a PNG) and Snapshot are large, so the store keeps them as files beside the journal.
	Screenshot []byte         `json:"-"`
	Snapshot   *page.Snapshot `json:"-"`
}

// TaskOf returns a run's task as it came to be understood: with the sub-goals and names that a model gave it.
func TaskOf(events []Event) (task Task) {
	for _, e := range events {
		switch {
		case e.Task == nil:
		case e.Kind == Started:
			task = *e.Task
		case e.Kind == Planned:
			task.App, task.Type = cmp.Or(e.Task.App, task.App), cmp.Or(e.Task.Type, task.Type)
			task.Depths, task.Lines = e.redepth(task.Depths), e.reline(task.Lines)
			if task.Steps = e.Replan(task.Steps); e.Task.Query != "" {
				task.Query, task.Vars, task.Emulation = e.Task.Query, e.Task.Vars, e.Task.Emulation.Over(task.Emulation)
			}
		}
	}
	return task
}

// Replan returns the run's steps as a Planned event leaves them.
func (e Event) Replan(steps []string) []string {
	if e.Task == nil || len(e.Task.Steps) == 0 || e.Step < 1 || e.Step+e.Drops > len(steps) {
		return steps
	}
	return slices.Concat(steps[:e.Step-1], e.Task.Steps, steps[e.Step+e.Drops:])
}

// redepth is Replan for the steps' depths.
func (e Event) redepth(depths []int) []int {
	if len(e.Task.Steps) == 0 || e.Step < 1 || depths == nil && e.Task.Depths == nil {
		return depths
	}
	depths = append(slices.Clone(depths), make([]int, max(e.Step+e.Drops-len(depths), 0))...)
	added := make([]int, len(e.Task.Steps))
	copy(added, e.Task.Depths)
	return slices.Concat(depths[:e.Step-1], added, depths[e.Step+e.Drops:])
}

// reline is Replan for the steps' lines.
func (e Event) reline(lines []int) []int {
	if len(e.Task.Steps) == 0 || e.Step < 1 || e.Step+e.Drops > len(lines) {
		return lines
	}
	return slices.Concat(lines[:e.Step-1], slices.Repeat(lines[e.Step-1:e.Step], len(e.Task.Steps)), lines[e.Step+e.Drops:])
}

// DepthOf is how many other steps own the one at an index.
func (t Task) DepthOf(i int) int {
	if i >= len(t.Depths) {
		return 0
	}
	return t.Depths[i]
}
