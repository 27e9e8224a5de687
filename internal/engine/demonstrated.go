package engine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/errand/errand/internal/core/demonstration"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/records"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/planner/transcript"
)

// A demonstration is journaled at its end, as only then is it known which of its inputs count.

// chronicler adds events to a journal with the times at which they happened.
type chronicler struct {
	record *record
	now    time.Time
	step   int
	// shown is the picture that was last journaled, and secrets are the fields that were given one.
	shown   *demonstration.Picture
	secrets []*page.Element
	err     error
}

func (d *demonstrator) journal(t transcript.Transcript) error {
	c := &chronicler{record: d.record, now: d.began}
	for _, s := range t.Steps {
		if s.Secret != "" && s.Target != nil && s.Target.Type != "password" {
			c.secrets = append(c.secrets, s.Target)
		}
	}
	c.add(journal.Event{Kind: journal.Started, Task: d.taskOf(t)})
	end := journal.Event{Kind: journal.Finished, Status: journal.Succeeded}
	for i, s := range t.Steps {
		c.step, c.now = i+1, slices.MaxFunc([]time.Time{c.now, s.Time}, time.Time.Compare)
		if refusal := c.tell(s); refusal != "" && end.Text == "" {
			end.Status, end.Text = journal.Failed, fmt.Sprintf("step %d: %s; the flow is written all the same, so mend that step or record again", c.step, refusal)
		}
	}
	for _, e := range d.events {
		if c.step, c.now = 0, slices.MaxFunc([]time.Time{c.now, e.Time}, time.Time.Compare); e.Picture != nil {
			end.URL = e.Picture.URL
		}
	}
	c.add(end)
	return c.err
}

func (c *chronicler) add(e journal.Event) {
	e.Step = c.step
	if c.err == nil {
		c.err = c.record.AddAt(e, c.now)
	}
}

// tell journals a step, and returns why it failed if it did.
func (c *chronicler) tell(s transcript.Step) (refusal string) {
	verdict := journal.Verdict{Success: true, Outcome: journal.Confirmed, Confidence: 1, Evidence: "a person did it"}
	finished := journal.Event{Kind: journal.StepFinished, Status: journal.Succeeded}
	if s.WasRefused() {
		refusal = "the server refused the change"
		verdict, finished.Status, finished.Text = journal.Verdict{Outcome: journal.Refused, Error: refusal}, journal.Failed, refusal
	}
	if c.shown == nil {
		c.observe(s.Picture, s.Before)
	}
	c.add(journal.Event{Kind: journal.StepStarted, Source: journal.Rules, Snapshot: s.Before})
	a, entry := s.Action, (*journal.Entry)(nil)
	switch {
	case s.Secret != "":
		a.Value = journal.Mask
	case a.Verb.Is(step.Checking):
		a.Value = s.Reading
	}
	if a.Verb == step.Set {
		a.Verb, entry = step.Fill, &journal.Entry{Field: a.Target.FieldName(), Value: a.Value}
	}
	if a.Choice != nil {
		opening, choice := a.Parts[0], *a.Choice
		opening.Verb, opening.Value, opening.Target = step.Click, "", a.Target
		c.act(s, opening, entry, verdict)
		a.Verb, a.Before, a.Target, a.Picture = step.Choose, choice.Before, choice.Target, choice.Picture
	} else if a.Verb == step.Fill && a.Target != nil && a.Target.Type == "select" {
		a.Verb = step.Choose
	}
	c.act(s, a, entry, verdict)
	if s.List != nil {
		c.add(tableEvent(s.List, c.record.events()))
	} else if s.Verb == step.Read {
		c.add(journal.Event{Kind: journal.Answered, Text: s.Reading})
	}
	c.add(finished)
	return refusal
}

func (c *chronicler) act(s transcript.Step, a demonstration.Action, entry *journal.Entry, verdict journal.Verdict) {
	action := journal.Action{Verb: a.Verb, Value: a.Value, Phrase: a.Phrase, Claim: s.Claim, Secret: s.Secret, Reason: s.Text}
	started := journal.Event{Kind: journal.ActionStarted, Action: &action, Entry: entry}
	switch {
	case a.Verb == step.Back:
		action.Value = ""
	case a.Verb == step.Fill && a.Value == "":
		action.Verb = step.Clear
	case a.Destination != nil:
		action.Destination, action.Onto = a.Destination.Number, locator.SelectorOf(a.Destination, s.Text)
	}
	c.observe(a.Picture, a.Before)
	if t := a.Target; t != nil && !a.Verb.Is(step.Keyboard) {
		action.Element, action.Target, action.Hint, action.Row, action.Locator = t.Number, t.String(), t.Hint(), t.Row(), locator.SelectorOf(t, s.Text)
		started.Text = t.ShortName()
	}
	if shown := c.shown.Refind(a.Target); shown != nil && shown.IsInView(false) {
		started.TargetBox = &shown.Box
	}
	c.add(started)
	for _, note := range a.Notes {
		c.add(note)
	}
	finished := journal.Event{Kind: journal.ActionFinished, Action: &action, Verdict: &verdict, Wrote: a.Had(demonstration.Wrote)}
	if a.After != nil {
		finished.Text, finished.Change = page.Summarize(a.Before, a.After)
	}
	c.add(finished)
	c.shown = nil
	c.observe(a.Outcome, cmp.Or(a.After, a.Before))
}

// observe journals a picture of a page. A person who is quick may have left only one of an earlier page, which is then left out.
func (c *chronicler) observe(p *demonstration.Picture, s *page.Snapshot) {
	if p == nil || s.Document != "" && (p.Document != s.Document || p.URL != s.URL) {
		p = &demonstration.Picture{Snapshot: s}
	}
	if p == c.shown {
		return
	}
	c.shown = p
	e := journal.Event{Kind: journal.Observed, URL: p.URL}
	if p.Screenshot != nil {
		var boxes []page.Box
		e.Marks, e.Texts, e.Width = p.Marks(false), p.Texts(false), p.Viewport.Width
		for _, text := range e.Texts {
			if c.record.Redact(text.Words) != text.Words {
				boxes = append(boxes, text.Box())
			}
		}
		for _, field := range c.secrets {
			if shown := p.Refind(field); shown != nil && shown.Value != "" {
				boxes = append(boxes, shown.Box)
			}
		}
		var err error
		e.Screenshot, err = page.Cover(p.Screenshot, boxes, e.Width)
		c.err = errors.Join(c.err, err)
	}
	c.add(e)
}

func tableEvent(list *records.List, earlier []journal.Event) journal.Event {
	e := journal.Event{Kind: journal.Answered, Text: "table"}
	if n := len(journal.Tables(earlier)); n > 0 {
		e.Text += " " + strconv.Itoa(n+1)
	}
	for _, column := range records.DataColumns(list.Columns, list.Records) {
		e.Columns = append(e.Columns, column.Name)
	}
	rows := make([][]string, len(list.Records))
	for i, r := range list.Records {
		for _, name := range e.Columns {
			rows[i] = append(rows[i], r.Field(name).Text)
		}
	}
	e.Data = journal.EncodeRows(e.Columns, rows)
	return e
}
