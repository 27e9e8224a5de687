package pagetest

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"

	"github.com/errand/errand/internal/agent"
	"github.com/errand/errand/internal/browser"
	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
)

// shared is started by the first test that records.
var shared struct {
	once    sync.Once
	browser *browser.Browser
	err     error
}

// Main is the TestMain of a package that has recordings.
func Main(m *testing.M) {
	if m.Run(); shared.browser != nil {
		_ = shared.browser.Close()
	}
}

// recorder is a real window that notes what it is asked and what it answers.
type recorder struct {
	*browser.Window
	*server
	tape   recording
	shown  int
	bodies []string
}

func record(t *testing.T, site string) *recorder {
	path := chromiumtest.Path(t)
	shared.once.Do(func() { shared.browser, shared.err = browser.Start(context.Background(), browser.Options{Path: path}) })
	check(t, shared.err)
	window, err := shared.browser.Open(t.Context(), browser.WindowOptions{Width: 1280, Height: 800})
	check(t, err)
	r := &recorder{Window: window, server: serve(t, site), tape: recording{Site: digest(site)}}
	t.Cleanup(func() {
		_ = window.Close()
		r.tape.save(t, r.origin())
	})
	return r
}

func (r *recorder) current() *call { return r.tape.Calls[len(r.tape.Calls)-1] }

// note adds a call that has just returned.
func (r *recorder) note(c call, err error) error {
	if c.Received = r.takeBodies(); err != nil {
		c.Error = err.Error()
	}
	r.tape.Calls, r.bodies = append(r.tape.Calls, &c), append(r.bodies, c.Received...)
	return err
}

func (r *recorder) observed(c call, o *journal.Observation, err error) error {
	if o != nil {
		rest := *o
		rest.Before, rest.Interim, rest.After = nil, nil, nil
		c.Observation, c.Before, c.Interim, c.After = &rest, r.tape.add(o.Before), r.tape.add(o.Interim), r.tape.add(o.After)
		r.shown = c.After
	}
	return r.note(c, err)
}

func (r *recorder) read(s *page.Snapshot, err error) (*page.Snapshot, error) {
	if number := r.tape.add(s); err == nil && number != r.shown {
		r.shown, r.current().Reads = number, append(r.current().Reads, number)
	}
	return s, err
}

func (r *recorder) received() (bodies []string) {
	late := r.takeBodies()
	r.current().Received = append(r.current().Received, late...)
	bodies, r.bodies = append(r.bodies, late...), nil
	return bodies
}

func (r *recorder) Snapshot(ctx context.Context) (*page.Snapshot, error) {
	return r.read(r.Window.Snapshot(ctx))
}

func (r *recorder) FastSnapshot(ctx context.Context) (*page.Snapshot, error) {
	return r.read(r.Window.FastSnapshot(ctx))
}

func (r *recorder) FullSnapshot(ctx context.Context) (*page.Snapshot, error) {
	return r.read(r.Window.FullSnapshot(ctx))
}

func (r *recorder) Visit(ctx context.Context, address string) error {
	r.shown = 0
	return r.note(call{Input: "visit " + address}, r.Window.Visit(ctx, address))
}

func (r *recorder) Afresh(ctx context.Context, address string) (*page.Snapshot, error) {
	s, err := r.Window.Afresh(ctx, address)
	return s, r.note(call{Input: "afresh " + address, After: r.tape.add(s)}, err)
}

func (r *recorder) Browse(ctx context.Context, number int, direction string) (bool, error) {
	moved, err := r.Window.Browse(ctx, number, direction)
	return moved, r.note(call{Input: fmt.Sprint("browse ", number, " ", direction), Moved: moved}, err)
}

func (r *recorder) FlushPendingSaves(ctx context.Context, unsaved, autosaved bool) (*journal.Observation, error) {
	o, err := r.Window.FlushPendingSaves(ctx, unsaved, autosaved)
	return o, r.observed(call{Input: fmt.Sprint("flush ", unsaved, autosaved)}, o, err)
}

func (r *recorder) BlockWrites(ctx context.Context, on bool) error {
	err := r.Window.BlockWrites(ctx, on)
	if !on {
		return err
	}
	return r.note(call{Input: "block writes"}, err)
}

func (r *recorder) Prepare(ctx context.Context, action journal.Action) (agent.PreparedAction, error) {
	prepared, err := r.Window.Prepare(ctx, action)
	if obstacle, blocked := errors.AsType[*journal.ActionabilityError](err); blocked {
		r.current().Blocked = map[string]*journal.ActionabilityError{inputOf(action): obstacle}
	}
	return &recordedAction{prepared, r, call{Input: inputOf(action)}}, err
}

type recordedAction struct {
	agent.PreparedAction
	recorder *recorder
	call     call
}

func (a *recordedAction) SetPending(unsaved bool, recheck func(*page.Snapshot) error) {
	a.PreparedAction.SetPending(unsaved, func(s *page.Snapshot) error {
		a.call.Left = a.recorder.tape.add(s)
		return recheck(s)
	})
}

func (a *recordedAction) Send(ctx context.Context) (journal.Observation, error) {
	o, err := a.PreparedAction.Send(ctx)
	return o, a.recorder.observed(a.call, &o, err)
}

func (a *recordedAction) Wait(ctx context.Context) (journal.Observation, error) {
	o, err := a.PreparedAction.Wait(ctx)
	return o, a.recorder.observed(call{Input: "wait"}, &o, err)
}

func (a *recordedAction) Watch(ctx context.Context) (*page.Snapshot, error) {
	s, err := a.PreparedAction.Watch(ctx)
	a.recorder.shown = a.recorder.tape.add(s)
	return s, a.recorder.note(call{Input: "watch", After: a.recorder.shown}, err)
}
