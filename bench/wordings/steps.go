package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/errand/errand/internal/core/english"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/planner/rules"
)

func scoreSteps(ctx context.Context, a app, o options) (verdicts tally, err error) {
	screens, err := a.screens()
	if err != nil {
		return nil, err
	}
	pages, err := a.snapshots(ctx)
	if err != nil {
		return nil, err
	}
	type result struct {
		verdict
		report string
	}
	var results []*result
	var running sync.WaitGroup
	for _, screen := range screens {
		if pages[screen.name] == nil {
			return nil, fmt.Errorf("screen %s has not been captured; run capture", screen.name)
		}
		for _, w := range screen.steps {
			if o.only != "" && o.only != screen.name {
				continue
			}
			r := &result{}
			results = append(results, r)
			running.Go(func() {
				run := &dryRun{page: pages[screen.name]}
				failure := run.do(ctx, w.step)
				r.verdict = w.judge(run, failure)
				r.report = fmt.Sprintf("%s %s/%s: %s\n    want %s\n    got  %s", r.verdict, a.name, screen.name, w.step, w.wanted(run.page), run.outcome(failure))
			})
		}
	}
	running.Wait()
	for _, r := range results {
		if verdicts = append(verdicts, r.verdict); o.verbose && r.verdict != right {
			fmt.Println(r.report)
		}
	}
	return verdicts, nil
}

// dryRun is an executor on a page that never changes. It stops a plan at its first input.
type dryRun struct {
	page   *page.Snapshot
	last   planner.ActionResult
	answer string
}

var errInput = errors.New("the step gave input")

func (d *dryRun) do(ctx context.Context, text string) error {
	t, err := task.Parse(text, nil)
	if err != nil {
		return err
	}
	outline, err := t.Outline()
	if err != nil {
		return err
	}
	p := rules.New()
	var plans []planner.Plan
	for _, node := range outline {
		plan, err := p.Plan(node.Text, node.Goal)
		if err != nil {
			return err
		}
		plans = append(plans, plan)
	}
	for _, plan := range plans {
		if err := plan(ctx, d); err != nil {
			return err
		}
	}
	return nil
}

func (d *dryRun) Page() *page.Snapshot                                   { return d.page }
func (d *dryRun) Last() planner.ActionResult                             { return d.last }
func (d *dryRun) Answer(text string)                                     { d.answer += text }
func (d *dryRun) Downloads() []journal.Event                             { return nil }
func (d *dryRun) Record(journal.Event)                                   {}
func (d *dryRun) File(name string) (string, error)                       { return name, nil }
func (d *dryRun) Current(_ context.Context, text string) (string, error) { return text, nil }

func (d *dryRun) Reply() *journal.Reply { return nil }
func (d *dryRun) Hide(string)           {}

func (d *dryRun) Inspect(context.Context, step.Matcher, *page.Element) ([]string, error) {
	return nil, nil
}

func (d *dryRun) Match(context.Context, []page.Selector) error      { return nil }
func (d *dryRun) Scroll(context.Context, int, string) (bool, error) { return false, nil }

// Await tries twice, since the rules hold back a poor match or a denial for a moment.
func (d *dryRun) Await(_ context.Context, _ time.Duration, test func(*page.Snapshot) error) error {
	err := test(d.page)
	if _, again := errors.AsType[planner.RetryableError](err); again {
		<-time.After(time.Second)
		return test(d.page)
	}
	return err
}

func (d *dryRun) Act(ctx context.Context, decide func(*page.Snapshot) (journal.Action, error)) error {
	var action journal.Action
	if err := d.Await(ctx, 0, func(s *page.Snapshot) (err error) {
		action, err = decide(s)
		return err
	}); err != nil {
		return err
	}
	d.last = planner.ActionResult{Action: action, On: d.page.Element(action.Element), Passed: true}
	d.last.Before, d.last.After = d.page, d.page
	if action.Verb.Is(step.NoInput) || action.Verb == step.Hover {
		return nil
	}
	return errInput
}

func (d *dryRun) outcome(failure error) string {
	if failure != nil && !errors.Is(failure, errInput) {
		return page.Shorten(failure.Error(), 260)
	}
	return fmt.Sprintf("%s %s %q", d.last.Verb, describeAt(d.last.On), d.last.Value)
}

func (w wording) judge(run *dryRun, failure error) verdict {
	gaveInput := errors.Is(failure, errInput)
	switch {
	case failure != nil && !gaveInput && (w.word == "none" || w.word == "false"):
		return right
	case failure != nil && !gaveInput:
		return declined
	case w.word == "true" && !gaveInput:
		return right
	case w.word != "":
		return wrong
	case w.points == nil && !gaveInput && strings.Contains(english.Fold(run.answer), english.Fold(*w.text)):
		return right
	}
	target := run.last.On
	if target == nil {
		target = run.page.Focused()
	}
	mistyped := w.text != nil && run.last.Verb.Types() && !target.IsNativeDate() && run.last.Value != *w.text
	if target == nil || mistyped || !slices.ContainsFunc(w.points, func(p journal.Point) bool { return isAt(target, p) }) {
		return wrong
	}
	return right
}

func isControl(e *page.Element) bool { return e.Is(page.Control) }

// isAt reports whether input to an element comes to the same as input at a point.
func isAt(e *page.Element, p journal.Point) bool {
	const slack = 5
	gap, there := e.Box.Gap(page.Box{X: p.X, Y: p.Y}), e.Snapshot().At(p.X, p.Y)
	control := there.Closest(isControl)
	switch {
	case control != nil && (control == e.Closest(isControl) || control.Leads() && control.Href == e.Href):
		return true
	case there != nil && gap < 300 && there.Shown() != "" && e.Is(page.Checkable|page.Editable) && english.Fold(there.Shown()) == english.Fold(e.Caption()):
		return true // its label
	}
	// A click on a row does not press the button that is in it.
	return gap <= slack && (control == nil || !e.Contains(control) || len(page.Filter(e.Within(), isControl)) == 1 || e.Has("combobox") || e.Box.Width < 64)
}

func (w wording) wanted(s *page.Snapshot) string {
	parts := []string{w.word}
	for _, p := range w.points {
		there := s.At(p.X, p.Y)
		if control := there.Closest(isControl); control != nil {
			there = control
		}
		parts = append(parts, describeAt(there))
	}
	if w.text != nil {
		parts = append(parts, fmt.Sprintf("%q", *w.text))
	}
	return strings.TrimSpace(strings.Join(parts, " "))
}

func describeAt(e *page.Element) string {
	if e == nil {
		return "nothing"
	}
	x, y := e.Box.Center()
	return fmt.Sprintf("[%d] %s at %.0f,%.0f", e.Number, e, x, y)
}
