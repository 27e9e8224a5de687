package model

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/platform/jsonerr"
)

// Driver carries out the tool calls of a model that errand does not ask, such as a coding agent's, and tells it what came of them.
type Driver struct {
	*goalLoop
	// told is the page that the next news start from.
	told *page.Snapshot
	// inspected is the latest page that had a closer look.
	inspected *page.Snapshot
	// answered is the answer that is in the journal.
	answered string
	// partial says that the latest outline left out the page behind a dialog.
	partial bool
	// faultsTold counts the events whose faults the driver has heard of.
	faultsTold int
	// Mask takes the page's own credentials out of what it has logged.
	Mask func(context.Context, string) string
	// Broken, once it is set, is why the run cannot go on.
	Broken error
}

// NewDriver needs the options' Redactor and PageTokens. Set Mask before the first call.
func NewDriver(executor planner.GoalExecutor, goal planner.Goal, options Options) *Driver {
	p := &goalLoop{Planner: New(nil, options), executor: executor, goal: goal, seen: executor.Page(), scale: 1, shown: map[int]*page.Element{}}
	p.goals = []subGoal{{}}
	return &Driver{goalLoop: p, told: p.seen}
}

// DrivingVerbs returns the names of what a driver can ask for, and how they are used.
// It reads the page, asks its user and ends the run by other means.
func DrivingVerbs() (names []string, usage string) {
	for _, t := range verbTools() {
		if names = append(names, t.Tool.Name); t.Tool.Usage != "" && t.Tool.Usage != "element" {
			usage += "\n" + t.Tool.Name + ": " + t.Tool.Usage
		}
	}
	return names, usage
}

// A run holds the page before and after each action.
const maxResults = 1000

func readToolCalls(list json.RawMessage) (toolCalls []toolCall, err error) {
	decoder := json.NewDecoder(bytes.NewReader(list))
	decoder.DisallowUnknownFields()
	if bytes.HasPrefix(bytes.TrimSpace(list), []byte("[")) {
		err = jsonerr.Explain(decoder.Decode(&toolCalls))
	}
	if err != nil || len(toolCalls) == 0 || len(toolCalls) > mostActions {
		return nil, errors.Join(fmt.Errorf(`actions must be a list of 1 to %d, such as [{"do": "click", "element": 12}]`, mostActions), err)
	}
	names, _ := DrivingVerbs()
	for i, o := range toolCalls {
		if !slices.Contains(names, o.Do) {
			return nil, fmt.Errorf("action %d: there is no action %q; use one of %s", i+1, o.Do, strings.Join(names, ", "))
		}
		if err := o.check(); err != nil {
			return nil, fmt.Errorf("action %d: %w", i+1, err)
		}
	}
	return toolCalls, nil
}

// Act carries out a JSON list of tool calls, up to the first that fails. Fill puts the variables into a value.
// The report has a line for each, and then what changed. It is the error, if one failed.
func (d *Driver) Act(ctx context.Context, list json.RawMessage, fill func(string) (string, error)) (report string, err error) {
	toolCalls, err := readToolCalls(list)
	for i := 0; i < len(toolCalls) && err == nil; i++ {
		var value string
		value, err = fill(string(toolCalls[i].Value))
		toolCalls[i].Value = loose(value)
	}
	if err == nil && len(d.executor.Results()) >= maxResults {
		err = fmt.Errorf("the run has had its %d actions; finish it, or open another", maxResults)
	}
	if err == nil {
		// The driver has taken its time, and what happened meanwhile must not pass for an effect.
		err = d.executor.FastSnapshot(ctx)
	}
	if err != nil {
		return "", err
	}
	var out strings.Builder
	d.acted, d.lost = false, d.executor.Page().Document != d.seen.Document
	results, events := len(d.executor.Results()), len(d.executor.Journal())
	for i, o := range toolCalls {
		since, done := len(d.executor.Journal()), len(d.executor.Results())
		if err = d.carryOut(ctx, o); err == nil {
			if fmt.Fprintf(&out, "%d. %s", i+1, d.verdict(ctx, o, d.executor.Results()[done:])); i < len(toolCalls)-1 {
				out.WriteString(inPassing(d.executor.Journal()[since:]))
			}
			out.WriteString("\n")
			continue
		}
		fmt.Fprintf(&out, "%d. %s\n", i+1, d.explain(ctx, o, err))
		if rest := len(toolCalls) - i - 1; rest > 0 {
			fmt.Fprintf(&out, "The %s after it did not run.\n", journal.Count(rest, "action"))
		}
		break
	}
	out.WriteString(d.news(ctx, asides(d.executor.Results()[results:], d.executor.Journal()[events:])+d.newFaults(ctx)))
	if report = strings.TrimSpace(out.String()); err != nil {
		return "", errors.New(report)
	}
	return report, nil
}

// inPassing tells of a page or a message that later actions may leave no trace of.
func inPassing(events []journal.Event) string {
	for _, e := range slices.Backward(events) {
		if e.Change == page.Navigated || e.Change == page.Announced {
			return " " + fenceLine(page.Shorten(e.Text, 240))
		}
	}
	return ""
}

// briefly leaves out the value, which the driver knows.
func (o toolCall) briefly() string {
	if o.aimed() {
		o.Value, o.Text = "", ""
	}
	return o.String()
}

// explain says why a tool call failed, and notes whether the run can go on.
func (d *Driver) explain(ctx context.Context, o toolCall, err error) string {
	cause := forModel(err.Error())
	if d.executor.Last().Thrown != "" {
		cause = d.Mask(ctx, cause)
	}
	cause = fenceLine(cause)
	_, final := errors.AsType[planner.FatalError](err)
	_, isStale := errors.AsType[stale](err)
	question, unapproved := errors.AsType[planner.Unapproved](err)
	switch ctx = context.WithoutCancel(ctx); {
	case !d.executor.Recoverable(ctx, nil):
		d.Broken = err
		return fmt.Sprintf("uncertain: %s: %s It may have taken effect, so the run has ended. Call open with no url to look before you try again.", o.briefly(), cause)
	case unapproved:
		return fmt.Sprintf("needs_input: %s was not done: %s Ask the user. If they agree, call open with no url and a goal that asks for it.", o.briefly(), fenceLine(string(question)))
	case !final && !d.executor.Recoverable(ctx, err):
		d.Broken = err
		return fmt.Sprintf("failed: %s: %s The run has ended. Call open with no url to go on from this page.", o.briefly(), cause)
	case isStale:
		return fmt.Sprintf("stale: %s was not done: %s Use a number from below, or from snapshot.", o.briefly(), cause)
	}
	return fmt.Sprintf("failed: %s: %s", o.briefly(), cause)
}

// Prove holds against the page that a goal is reached: by words that it shows, if any are given, and by what the checks have seen.
func (d *Driver) Prove(ctx context.Context, goal, proof, answer string) error {
	if err := d.executor.FastSnapshot(ctx); err != nil {
		return err
	}
	o, last, now := toolCall{Text: loose(proof), Value: loose(answer)}, d.executor.Last(), d.executor.Page()
	var g evidence
	var err error
	switch {
	case now.Prompt != nil:
		err = fmt.Errorf("the browser still asks %q", now.Prompt.Message)
	case answer == "" && grammar.IsQuestion(goal):
		err = errors.New("the goal is a question, and needs answer and proof")
	case proof == "" && answer != "":
		err = errors.New("an answer needs proof: the words of the page that it rests on")
	case proof == "" && d.current().failed:
		err = errors.New("the last action failed; give proof if the page shows that the goal is reached")
	case proof != "":
		// A message may have come and gone with the last action.
		if d.goal.Text, d.visited = goal, []*page.Snapshot{now}; last.After != nil {
			d.visited = []*page.Snapshot{last.After, now}
		}
		if g, err = d.evidence(o); err != nil {
			err = fmt.Errorf("the page does not show %q; give a few words exactly as it has them", proof)
		}
	}
	if err == nil && grammar.AsksForChange(goal) {
		err = changeStands(d.executor.Results(), now)
	}
	if err != nil {
		return fmt.Errorf("not finished: %s", fenceLine(err.Error()))
	}
	if proof == "" {
		return nil
	}
	if err = d.recordEvidence(ctx, o, g.element); err == nil && answer != d.answered {
		d.answered = answer
		d.executor.Answer(answer)
	}
	return err
}
