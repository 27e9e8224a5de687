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

// InteractiveSession is a run whose actions the caller's own model decides, as a coding agent does through "errand mcp".
// They are guarded, checked and journaled like those of any model. Its texts and errors are written for
// that model: they hold no secret, and page text stands in <page> tags. It is not safe for concurrent use.
type InteractiveSession struct {
	session *Session
	job     job
	// goal is as the caller gave it, and vars gain the secrets that actions name.
	goal string
	vars map[string]string

	recorder memory.Recorder
	executor planner.GoalExecutor
	driver   *model.Driver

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

// StartInteractive starts a run, and returns its first page. The request's Task is the goal: it may be empty, and it is
// what the guards take the user to have asked for. The context bounds only the start.
// Finish or close it before the session is used again.
func (s *Session) StartInteractive(ctx context.Context, request Request) (run *InteractiveSession, first string, err error) {
	if s.numbered == nil {
		s.numbered = new(int)
	}
	run = &InteractiveSession{session: s, goal: strings.TrimSpace(request.Task), vars: map[string]string{}, calls: make(chan func()), ended: make(chan struct{})}
	maps.Copy(run.vars, request.Vars)
	run.life, run.cancel = context.WithCancelCause(context.Background())
	request.Task, request.Force, request.interactive = cmp.Or(task.AsOneStep(run.goal), "Use the page"), true, run
	go func() {
		defer close(run.ended)
		defer run.cancel(nil)
		run.result, run.err = s.Run(run.life, request)
	}()
	defer context.AfterFunc(ctx, func() { run.cancel(context.Cause(ctx)) })()
	first, err = run.call(ctx, func(ctx context.Context) (string, error) { return run.driver.Arrive(ctx), nil })
	if errors.Is(err, ErrEnded) {
		return nil, "", run.cause()
	}
	return run, first, err
}

// ErrEnded matches the error of a call on an [InteractiveSession] whose run has ended.
var ErrEnded = errors.New("the run has ended")

// Snapshot prints the page, with a number for each control. No two elements of a window ever share one.
func (s *InteractiveSession) Snapshot(ctx context.Context, view model.View) (string, error) {
	return s.call(ctx, func(ctx context.Context) (string, error) { return s.driver.See(ctx, view) })
}

// Act takes a JSON list of actions, as docs/mcp.md has them, and stops at the first that fails.
// Its text, or else its error, says how each went and what changed.
func (s *InteractiveSession) Act(ctx context.Context, actions json.RawMessage) (string, error) {
	return s.call(ctx, func(ctx context.Context) (string, error) {
		report, err := s.driver.Act(ctx, actions, func(value string) (string, error) { return s.fill(ctx, value) })
		s.over = s.driver.Broken != nil
		s.extendTrail()
		return report, err
	})
}

// Screenshot returns a PNG of the viewport with its secrets covered, and with marks the numbers drawn on it.
func (s *InteractiveSession) Screenshot(ctx context.Context, marks bool) (picture []byte, err error) {
	_, err = s.call(ctx, func(ctx context.Context) (_ string, err error) {
		take := func(ctx context.Context) ([]byte, error) { return s.session.window.Screenshot(ctx, false) }
		picture, err = s.driver.Picture(ctx, take, marks)
		return "", err
	})
	return picture, err
}

// Close lets the page finish its pending saves, and cancels the run unless it was finished. The window stays.
func (s *InteractiveSession) Close(ctx context.Context) {
	_, _ = s.call(ctx, func(ctx context.Context) (string, error) {
		if s.executor.Last().Verb == "" {
			return "", nil
		}
		return "", planner.Do(ctx, s.executor, journal.Action{Verb: step.Close, Aside: true}, nil)
	})
	s.cancel(errors.New("it was left unfinished"))
	<-s.ended
}

// call runs a function in the run's goroutine, and redacts its text and its error.
func (s *InteractiveSession) call(ctx context.Context, call func(context.Context) (string, error)) (text string, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.life, cancel)()
	done := make(chan struct{})
	select {
	case s.calls <- func() { text, err = call(ctx); close(done) }:
	case <-s.ended:
	}
	select {
	case <-done:
	case <-s.ended:
	}
	select {
	case <-done:
	default:
		return "", fmt.Errorf("%w: %w", ErrEnded, s.cause())
	}
	if err != nil {
		return "", errors.New(s.session.redactor.Conceal(err.Error()))
	}
	return s.session.redactor.Conceal(text), nil
}

// cause says why the run has ended.
func (s *InteractiveSession) cause() error {
	switch {
	case s.err != nil:
		return usage(errors.New(s.session.redactor.Redact(s.err.Error())))
	case s.result.Error != nil:
		return fmt.Errorf("%s: %s", s.result.Status, model.Fence(*s.result.Error))
	}
	return errors.New("it was finished")
}

// fill puts the variables into a value. A secret stays a placeholder, which the run may type from now on.
func (s *InteractiveSession) fill(ctx context.Context, value string) (filled string, err error) {
	err = task.CheckBraces(value)
	filled = task.Fill(value, func(variable string) (string, bool) {
		name, isSecret := strings.CutPrefix(variable, task.SecretPrefix)
		given, known := task.Lookup(s.vars, variable)
		if !known {
			given, known = task.Lookup(s.job.request.builtIns, variable)
		}
		switch {
		case isSecret && !known:
			err = cmp.Or(err, s.allowSecret(ctx, name))
		case !known:
			err = cmp.Or(err, fmt.Errorf("{{%s}} has no value; write the value itself, or, %s", variable, task.LiteralBraces))
		}
		return given, known && !isSecret
	})
	return filled, err
}

func (s *InteractiveSession) allowSecret(ctx context.Context, name string) error {
	known, err := s.session.client.knownSecrets(ctx)
	if err != nil {
		return err
	}
	named, err := s.job.request.secretNamed(known, name)
	if err != nil {
		return err
	}
	return s.job.ring.Add(named)
}

func (s *InteractiveSession) agent(j job) (*agent.Agent, error) {
	s.job, s.recorder = j, memory.NewRecorder(j.start.home(), s.session.redactor)
	s.beginTrail()
	j.task.Steps, j.task.Depths = []string{strings.Join(j.task.Steps, ", ")}, nil
	return agent.New(j.task, s.recorder, externalSolver{s})
}

// externalSolver is an interactive session as the agent sees it: a solver that carries out the caller's actions.
type externalSolver struct{ *InteractiveSession }

func (s externalSolver) Solve(ctx context.Context, executor planner.GoalExecutor, goal planner.Goal) error {
	s.executor, s.driver = executor, model.NewDriver(executor, goal, model.Options{Redactor: s.session.redactor, PageTokens: s.session.client.settings.PageTokens})
	s.driver.Mask = s.session.mask
	for !s.over {
		select {
		case call := <-s.calls:
			call()
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return s.driver.Broken
}

func (externalSolver) Judge(context.Context, planner.GoalExecutor) (journal.Judgement, error) {
	return journal.Judgement{}, planner.ErrNoJudge
}
