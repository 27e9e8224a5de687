package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/errand/errand/internal/agent"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/planner/memory"
	"github.com/errand/errand/internal/planner/model"
)

// Drive is a run whose actions the caller's own model decides, as a coding agent does through "errand mcp".
// They are guarded, checked and journaled like those of any model. Its texts and errors are written for
// that model: they hold no secret, and page text stands in <page> tags. It is not safe for concurrent use.
type Drive struct {
	window *Window
	job    job
	// goal is as the caller gave it, and vars gain the secrets that actions name.
	goal string
	vars map[string]string

	pupil  memory.Recorder
	stage  planner.GoalExecutor
	driver *model.Driver

	// calls are made in the run's goroutine. Once one has set over, the run ends with the driver's error.
	calls  chan func()
	over   bool
	life   context.Context
	cancel context.CancelCauseFunc
	// result and err are the run's, once ended is closed.
	ended  chan struct{}
	result journal.Result
	err    error
}

// Drive starts a run, and returns its first page. The request's Task is the goal: it may be empty, and it is
// what the guards take the user to have asked for. The context bounds only the start.
// Finish or close the drive before the window is used again.
func (w *Window) Drive(ctx context.Context, request Request) (d *Drive, first string, err error) {
	if w.numbered == nil {
		w.numbered = new(int)
	}
	d = &Drive{window: w, goal: strings.TrimSpace(request.Task), vars: map[string]string{}, calls: make(chan func()), ended: make(chan struct{})}
	maps.Copy(d.vars, request.Vars)
	d.life, d.cancel = context.WithCancelCause(context.Background())
	request.Task, request.Force, request.drive = cmp.Or(task.AsOneStep(d.goal), "Use the page"), true, d
	go func() {
		defer close(d.ended)
		defer d.cancel(nil)
		d.result, d.err = w.Run(d.life, request)
	}()
	defer context.AfterFunc(ctx, func() { d.cancel(context.Cause(ctx)) })()
	first, err = d.say(ctx, func(ctx context.Context) (string, error) { return d.driver.Arrive(ctx), nil })
	if errors.Is(err, ErrEnded) {
		return nil, "", d.cause()
	}
	return d, first, err
}

// ErrEnded matches the error of a call on a [Drive] whose run has ended.
var ErrEnded = errors.New("the run has ended")

// Snapshot prints the page, with a number for each control. No two elements of a window ever share one.
func (d *Drive) Snapshot(ctx context.Context, view model.View) (string, error) {
	return d.say(ctx, func(ctx context.Context) (string, error) { return d.driver.See(ctx, view) })
}

// Act takes a JSON list of actions, as docs/mcp.md has them, and stops at the first that is not verified.
// Its text, or else its error, says how each went and what changed.
func (d *Drive) Act(ctx context.Context, actions json.RawMessage) (string, error) {
	return d.say(ctx, func(ctx context.Context) (string, error) {
		report, err := d.driver.Act(ctx, actions, func(value string) (string, error) { return d.fill(ctx, value) })
		d.over = d.driver.Broken != nil
		return report, err
	})
}

// Screenshot returns a PNG of the viewport with its secrets covered, and with marks the numbers drawn on it.
func (d *Drive) Screenshot(ctx context.Context, marks bool) (picture []byte, err error) {
	_, err = d.say(ctx, func(ctx context.Context) (_ string, err error) {
		take := func(ctx context.Context) ([]byte, error) { return d.window.open.Screenshot(ctx, false) }
		picture, err = d.driver.Picture(ctx, take, marks)
		return "", err
	})
	return picture, err
}

// Close lets the page save what it has put off, and ends a run that was not finished as cancelled. The window stays.
func (d *Drive) Close(ctx context.Context) {
	_, _ = d.say(ctx, func(ctx context.Context) (string, error) {
		if d.stage.Last().Verb == "" {
			return "", nil
		}
		return "", planner.Do(ctx, d.stage, journal.Action{Verb: step.Close, Aside: true}, nil)
	})
	d.cancel(errors.New("it was left unfinished"))
	<-d.ended
}

// say makes a call in the run's goroutine, and keeps the secrets out of what that says.
func (d *Drive) say(ctx context.Context, call func(context.Context) (string, error)) (text string, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(d.life, cancel)()
	done := make(chan struct{})
	select {
	case d.calls <- func() { text, err = call(ctx); close(done) }:
	case <-d.ended:
	}
	select {
	case <-done:
	case <-d.ended:
	}
	select {
	case <-done:
	default:
		return "", fmt.Errorf("%w: %w", ErrEnded, d.cause())
	}
	if err != nil {
		return "", errors.New(d.window.redactor.Conceal(err.Error()))
	}
	return d.window.redactor.Conceal(text), nil
}

// cause says why the run has ended.
func (d *Drive) cause() error {
	switch {
	case d.err != nil:
		return usage(errors.New(d.window.redactor.Redact(d.err.Error())))
	case d.result.Error != nil:
		return fmt.Errorf("%s: %s", d.result.Status, model.Fence(*d.result.Error))
	}
	return errors.New("it was finished")
}

// fill puts the variables into a value. A secret stays as its slot, which the run may type from now on.
func (d *Drive) fill(ctx context.Context, value string) (filled string, err error) {
	err = task.CheckBraces(value)
	filled = task.Fill(value, func(variable string) (string, bool) {
		name, isSecret := strings.CutPrefix(variable, task.SecretPrefix)
		given, known := task.Lookup(d.vars, variable)
		switch {
		case isSecret && !known:
			err = cmp.Or(err, d.admit(ctx, name))
		case !known:
			err = cmp.Or(err, fmt.Errorf("{{%s}} has no value; write the value itself, or, %s", variable, task.LiteralBraces))
		}
		return given, known && !isSecret
	})
	return filled, err
}

func (d *Drive) admit(ctx context.Context, name string) error {
	known, err := d.window.client.knownSecrets(ctx)
	if err != nil {
		return err
	}
	s, err := d.job.request.secretNamed(known, name)
	if err != nil {
		return err
	}
	return d.job.ring.Add(s)
}

func (d *Drive) agent(j job) (*agent.Agent, error) {
	d.job, d.pupil = j, memory.NewRecorder(j.place.home(), d.window.redactor)
	j.task.Steps = []string{strings.Join(j.task.Steps, ", ")}
	return agent.New(j.task, d.pupil, chauffeur{d})
}

// chauffeur is a drive as the agent sees it: a solver that does as it is told.
type chauffeur struct{ *Drive }

func (c chauffeur) Solve(ctx context.Context, stage planner.GoalExecutor, goal planner.Goal) error {
	w := c.window
	c.stage, c.driver = stage, model.NewDriver(stage, goal, model.Options{Redactor: w.redactor, PageTokens: w.client.settings.PageTokens})
	for !c.over {
		select {
		case call := <-c.calls:
			call()
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return c.driver.Broken
}

func (chauffeur) Judge(context.Context, planner.GoalExecutor) (journal.Judgement, error) {
	return journal.Judgement{}, planner.ErrNoJudge
}
