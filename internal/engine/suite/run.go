package suite

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/export/report"
)

// Runner says where a suite is run, and who is told how it goes. Its functions are called one at a time.
type Runner struct {
	Client *engine.Client
	// Remote, if it is set, has one of so many Workers do a job.
	Remote  func(context.Context, Job) (journal.Result, error)
	Workers int

	// OnBegin tells how many tests there are, and how many are run at a time.
	OnBegin func(tests, parallel int)
	// OnStep tells what a test, or something run for the tests' sake, has got to.
	OnStep func(test, step string)
	OnTest func(report.Test)
}

// round is one run through a suite.
type round struct {
	*Suite
	Runner
	telling sync.Mutex
	// signIn makes each named sign-in when it is first needed.
	signIn map[string]func() signedIn
}

// signedIn is the state that a sign-in has left in the browser, or else its failure.
type signedIn struct {
	state   []byte
	failure *report.Run
}

// Run runs the tests of a suite that has passed [Suite.Check]. A test that fails is no error.
func (s *Suite) Run(ctx context.Context, runner Runner) (report.Suite, error) {
	r := &round{Suite: s, Runner: runner, signIn: map[string]func() signedIn{}}
	tests := s.options.Selection.Shard.of(s.tests)
	result := report.Suite{Name: s.Name(), Began: time.Now(), Tests: make([]report.Test, len(tests))}
	parallel := cmp.Or(s.options.Parallel, s.project.Parallel, max(runner.Workers*engine.DefaultParallel, min(max(runtime.GOMAXPROCS(0), 2), 8)))
	idle := !slices.ContainsFunc(tests, func(t *test) bool { return !t.has(skipTag) })
	if !idle && r.Remote == nil {
		if err := r.Client.WarmUp(ctx); err != nil {
			return result, err
		}
	}
	r.OnBegin(len(tests), min(parallel, len(tests)))
	// What cleans up is run even after Ctrl-C, and may need a sign-in.
	lasting := context.WithoutCancel(ctx)
	for name, steps := range s.signIns {
		r.signIn[name] = sync.OnceValue(func() signedIn { return r.makeSignIn(lasting, steps) })
	}

	var setUp *report.Run
	if !idle {
		if setUp = r.hook(ctx, s.beforeAll, nil); setUp != nil {
			setUp.Shared = true
		}
	}
	runAll := func(serial bool, limit int) {
		var group errgroup.Group
		group.SetLimit(limit)
		for i, t := range tests {
			if t.has(serialTag) == serial {
				group.Go(func() error {
					result.Tests[i] = r.runTest(ctx, t, setUp)
					r.tell(func() { r.OnTest(result.Tests[i]) })
					return nil
				})
			}
		}
		_ = group.Wait() // none returns an error
	}
	runAll(false, parallel)
	runAll(true, 1)
	if !idle {
		result.Teardown = r.hook(lasting, s.afterAll, nil)
	}

	result.Status, result.DurationMS = journal.Succeeded, time.Since(result.Began).Milliseconds()
	if result.Teardown != nil {
		result.Error = new(result.Teardown.Describe())
	}
	if ctx.Err() != nil {
		result.Status = journal.Cancelled
	} else if result.Error != nil || result.Count(report.Failed) > 0 {
		result.Status = journal.Failed
	}
	return result, nil
}

func (r *round) tell(call func()) {
	r.telling.Lock()
	defer r.telling.Unlock()
	call()
}

// runTest tries a test until it passes or has no retries left. setUp is the run before all tests, if that has failed.
func (r *round) runTest(ctx context.Context, t *test, setUp *report.Run) (result report.Test) {
	result = report.Test{Name: t.Name, Place: t.place, Tags: t.Tags, Status: report.Skipped, Reason: "the tests were interrupted"}
	switch {
	case t.has(skipTag):
		result.Reason = "it is tagged " + skipTag
		return result
	case ctx.Err() != nil:
		return result
	}
	// A test whose set-up fails has failed too, so that no report of it looks green.
	if failure := cmp.Or(setUp, r.signInOf(t, setUp).failure); failure != nil {
		result.Runs = []*report.Run{failure}
		return concluded(result, false)
	}
	began, passed := time.Now(), false
	for n := 1; !passed && n <= r.options.Retries+1 && ctx.Err() == nil; n++ {
		own := r.perform(ctx, r.withPreamble(t), nil, r.execute)
		cleanUp := r.cleanUp(context.WithoutCancel(ctx), t, own)
		if own.Error != "" && ctx.Err() != nil {
			break
		}
		if passed = own.Error == "" && cleanUp == nil; n > 1 || !passed && r.options.Retries > 0 {
			own.Title = fmt.Sprint("attempt ", n)
		}
		if result.Runs, result.Repairs = append(result.Runs, own.Run), own.repairs; cleanUp != nil {
			result.Runs = append(result.Runs, cleanUp)
		}
		if passed && r.options.Update {
			var err error
			if result.Updated, err = t.update(own); err != nil {
				own.Error, passed = "it passed, but --update "+err.Error(), false
				break
			}
		}
	}
	if result.DurationMS = time.Since(began).Milliseconds(); result.Runs == nil {
		return result
	}
	return concluded(result, passed)
}

// concluded fills in a test's result from its runs.
func concluded(t report.Test, passed bool) report.Test {
	t.Status, t.Reason = report.Passed, ""
	run := cmp.Or(t.MainFailure(), t.Runs[0])
	if run.ID != "" {
		t.Run = &run.ID
	}
	if run.Error == "" {
		return t
	}
	t.Status, t.Error, t.Step, t.Screenshot = report.Failed, &run.Error, run.Step, run.ScreenshotPath
	if passed {
		t.Status = report.Flaky
	}
	if run.Place.File == t.File {
		t.Place = run.Place
	} else {
		t.Error = new(run.Describe())
	}
	return t
}

// cleanUp runs the steps after a test, as who the test was and with its values, and returns their failure.
func (r *round) cleanUp(ctx context.Context, t *test, own outcome) *report.Run {
	if r.afterEach == nil {
		return nil
	}
	after := *r.afterEach
	after.SignIn = cmp.Or(after.SignIn, t.SignIn)
	return r.hook(ctx, &after, own.values)
}

// hook runs some steps that are no test, and returns their run if it failed.
func (r *round) hook(ctx context.Context, steps *test, values map[string]string) *report.Run {
	if steps == nil {
		return nil
	}
	if failure := r.signInOf(steps, nil).failure; failure != nil {
		return failure
	}
	return r.perform(ctx, steps, values, r.execute).asFailure(steps.Name)
}

// signInOf returns the sign-in that a test starts with. None is made after a set-up that has failed.
func (r *round) signInOf(t *test, failedSetUp *report.Run) signedIn {
	if made := r.signIn[r.signInFor(t)]; made != nil && failedSetUp == nil {
		return made()
	}
	return signedIn{}
}

// makeSignIn runs on this machine, so that what it leaves in the browser need never be stored.
func (r *round) makeSignIn(ctx context.Context, steps *test) (made signedIn) {
	for range r.options.Retries + 1 {
		made.failure = r.perform(ctx, steps, nil, func(ctx context.Context, job Job) (result journal.Result, err error) {
			ctx, cancel := job.limit(ctx)
			defer cancel()
			result, made.state, err = r.Client.MakeSignIn(ctx, job.Request)
			return result, err
		}).asFailure(steps.Name)
		if made.failure == nil {
			break
		}
		made.failure.Shared = true
	}
	return made
}

func (r *round) execute(ctx context.Context, job Job) (journal.Result, error) {
	if r.Remote != nil {
		return r.Remote(ctx, job)
	}
	ctx, cancel := job.limit(ctx)
	defer cancel()
	return r.Client.RunWarm(ctx, job.Request)
}

func (j Job) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, j.Timeout, errors.New("it took longer than its timeout of "+j.Timeout.String()+"; allow more time"))
}

// perform makes one run of some steps. The values are for the variables that nothing else gives.
func (r *round) perform(ctx context.Context, t *test, values map[string]string, execute func(context.Context, Job) (journal.Result, error)) outcome {
	job, err := r.jobOf(t, values)
	if err != nil {
		return outcome{Run: &report.Run{Error: err.Error(), Place: t.place}}
	}
	job.Request.Isolation.SignIn = r.signInOf(t, nil).state
	var steps []string
	job.Request.OnEvent = func(e journal.Event) {
		if steps = e.Replan(steps); e.Kind == journal.Started {
			steps = e.Task.Steps
		} else if e.Kind == journal.StepStarted && e.Step >= 1 && e.Step <= len(steps) {
			r.tell(func() { r.OnStep(t.Name, steps[e.Step-1]) })
		}
	}
	r.tell(func() { r.OnStep(t.Name, "starting") })
	result, err := execute(ctx, job)
	if err != nil {
		return outcome{Run: &report.Run{ID: result.ID, Error: err.Error(), Place: t.place}}
	}
	return r.outcomeOf(context.WithoutCancel(ctx), t, result)
}
