package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/export/report"
)

const indent = "    "

// progress prints a run's journal for a person, live or afterwards.
type progress struct {
	*terminal
	verbose bool

	task journal.Task
	// items has how many each loop has, by its step.
	items map[int]int
	// labels name the item that each open loop is at.
	labels      []string
	step        int
	actionBegan time.Time
}

func (p *progress) show(e journal.Event) {
	if p.showLoop(e) {
		return
	}
	isStep := e.Step >= 1 && e.Step <= len(p.task.Steps)
	switch {
	case e.Kind == journal.Started && e.Task != nil:
		p.task, p.items = *e.Task, map[int]int{}
		p.line(strings.TrimSpace(p.paint(bold, e.Task.App) + "  " + p.paint(dim, e.Task.URL)))
		p.meanwhile("", "opening the page")
	case e.Kind == journal.StepStarted && e.Step != p.step && isStep:
		p.showStep(e.Step)
	case e.Kind == journal.Planned && e.Task != nil && len(e.Task.Steps) > 0 && isStep:
		if p.task = journal.TaskOf([]journal.Event{{Kind: journal.Started, Task: &p.task}, e}); len(e.Task.Steps) > 1 {
			p.note(dim, "·", "split into "+journal.Count(len(e.Task.Steps), "sub-goal"))
			p.showStep(e.Step)
		}
	case e.Kind == journal.StepSkipped && isStep:
		p.showStep(e.Step)
		p.note(dim, "·", e.Text)
	case e.Kind == journal.Decided:
		answer := "no: "
		if e.Holds {
			answer = "yes: "
		}
		p.note(dim, "·", answer+e.Text)
	case e.Kind == journal.Recalled && p.verbose:
		p.note(dim, "·", "by the remembered plan "+e.Text)
	case e.Kind == journal.Repaired:
		p.note(yellow, "↻", "repair: "+e.Text)
	case e.Choice != nil:
		p.note(yellow, "↻", "doing "+e.Choice.String())
	case e.Kind == journal.ModelAsked:
		doing := "asking the model"
		if e.Text == "judge" {
			doing = "asking the judge"
		}
		p.meanwhile(indent, doing)
	case e.Kind == journal.ModelCalled && e.Text != "":
		p.line(indent + p.paint(dim, "» "+page.Shorten(oneLine(e.Text), 300)))
	case e.Kind == journal.HandedOver:
		p.note(yellow, "↻", "the model takes over: "+e.Text)
	case e.Kind == journal.LookedUp, e.Kind == journal.Noted:
		p.note(dim, "·", e.Text)
	case e.Kind == journal.ActionStarted && e.Action != nil:
		p.actionBegan = e.Time
		p.meanwhile(indent, e.Action.String())
	case e.Kind == journal.ActionFinished && e.Action != nil && e.Verdict != nil:
		p.showAction(*e.Action, *e.Verdict, e.Time.Sub(p.actionBegan))
	case e.Kind == journal.Recovered:
		p.note(yellow, "↻", e.Text)
	case e.Kind == journal.Prompted, e.Kind == journal.Paused, e.Kind == journal.Asked:
		p.note(yellow, "?", e.Text)
	case e.Kind == journal.Downloaded:
		p.note(green, "↓", e.Text)
	case e.Kind == journal.Logged && p.verbose:
		p.note(dim, "!", "console: "+e.Text)
	case e.Request != nil && e.Request.Failed() && p.verbose:
		p.note(dim, "!", e.Request.String())
	}
}

func (p *progress) showStep(n int) {
	p.step = n
	p.line(p.paint(cyan, fmt.Sprintf("%d/%d", n, len(p.task.Steps))) + " " + strings.Repeat("  ", p.task.DepthOf(n-1)) + oneLine(p.task.Steps[n-1]))
	p.meanwhile(indent, "looking at the page")
}

func (p *progress) note(s style, sign, text string) {
	p.line(indent + p.paint(s, sign) + " " + hang(indent+"  ", printable(text)))
}

func (p *progress) showAction(action journal.Action, verdict journal.Verdict, took time.Duration) {
	sign, what, facts := p.tick(verdict.Success), action.String(), fmt.Sprintf("%.0f%% · %s", verdict.Confidence*100, duration(took))
	if verdict.Outcome == journal.Unconfirmed {
		sign = p.paint(yellow, "?")
	}
	if action.Verb == step.Assert {
		what = cmp.Or(verdict.Evidence, what)
	} else if verdict.Evidence != "" && verdict.Success {
		facts = oneLine(verdict.Evidence) + " · " + facts
	}
	p.line(indent + sign + " " + oneLine(what) + "  " + p.paint(dim, facts))
	if !p.verbose {
		return
	}
	for _, check := range verdict.Checks {
		outcome := "no "
		if check.Passed {
			outcome = "yes"
		}
		p.line(indent + "  " + p.paint(dim, strings.TrimSpace(fmt.Sprintf("%s %s (weight %.2f)  %s", outcome, check.Check, check.Weight, oneLine(check.Detail)))))
	}
}

func (t *terminal) tick(good bool) string {
	if good {
		return t.paint(green, "✓")
	}
	return t.paint(red, "✗")
}

var headlines = map[journal.Status]struct {
	style style
	words string
}{
	journal.Succeeded:  {green, "✓ Succeeded in"},
	journal.Failed:     {red, "✗ Failed after"},
	journal.NeedsInput: {yellow, "! Needs a person after"},
	journal.Cancelled:  {yellow, "■ Cancelled after"},
	journal.Queued:     {cyan, "… Queued, and has run for"},
	journal.Running:    {cyan, "… Running for"},
}

// conclude prints the outcome, and the error, which no line above has shown.
func (p *progress) conclude(result journal.Result) {
	done := 0
	for _, step := range result.Steps {
		if step.Status == journal.Succeeded {
			done++
		}
	}
	headline := headlines[result.Status]
	if result.Status == journal.Succeeded && result.StoppedBefore != "" {
		headline.words = "✓ Rehearsed in"
	}
	p.line("")
	p.line(p.paint(headline.style, headline.words+" "+duration(time.Duration(result.DurationMS)*time.Millisecond)) +
		p.paint(dim, fmt.Sprintf(" · %d of %s done", done, journal.Count(len(result.Steps), "step"))))
	if result.Error != nil {
		p.line("  " + hang("  ", printable(*result.Error)))
	}
	for _, fact := range p.facts(result) {
		if fact[1] != "" {
			p.line("  " + p.paint(dim, fmt.Sprintf("%-8s", fact[0])) + oneLine(fact[1]))
		}
	}
}

func (p *progress) facts(result journal.Result) [][2]string {
	var judge, memory, cost, times string
	if j := result.Judgement; j != nil && j.By != journal.ByChecks {
		judge = fmt.Sprintf("%d/10 · %s", j.Score, j.Summary)
	}
	if result.ModelCalls > 0 {
		cost = fmt.Sprintf("%s · %d tokens in, %d out", journal.Count(result.ModelCalls, "call"), result.Tokens.Input, result.Tokens.Output)
	}
	if remembered := len(slices.DeleteFunc(slices.Clone(result.Steps), func(s journal.Step) bool { return s.Source != journal.Memory })); remembered > 0 {
		memory = fmt.Sprintf("%d of %s", remembered, journal.Count(len(result.Steps), "step"))
	}
	if t, ms := result.TimeMS, func(n int64) string { return duration(time.Duration(n) * time.Millisecond) }; result.ModelCalls > 0 || p.verbose {
		times = fmt.Sprintf("model %s · seeing %s · finding %s · acting %s", ms(t.Model), ms(t.Seeing), ms(t.Finding), ms(t.Acting))
	}
	return [][2]string{
		{"undone", result.StoppedBefore}, {"judge", judge}, {"memory", memory}, {"model", cost}, {"time", times},
		{"page", result.FinalURL}, {"dataset", result.Dataset}, {"guide", result.Guide}, {"run", result.ID},
	}
}

var duration = report.Duration
