package pagetest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/errand/errand/internal/agent"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// player is a page that plays a recording.
type player struct {
	recording
	t *testing.T
	// current is the latest call, less the reads that have been played.
	current call
	// latest is the snapshot that was last given out, and shown its number.
	latest *page.Snapshot
	shown  int
	bodies []string
}

func play(t *testing.T, site string) *player {
	p := &player{recording: load(t, pathOf(t)), t: t}
	if p.Site != digest(site) {
		t.Fatal("the site has changed since it was recorded; run this test with -update")
	}
	t.Cleanup(func() {
		if len(p.Calls) > 0 && !t.Failed() {
			t.Errorf("the recording goes on with %q; if the run is right to end sooner, run this test with -update", p.Calls[0].Input)
		}
	})
	return p
}

func (p *player) isNext(input string) bool { return len(p.Calls) > 0 && p.Calls[0].Input == input }

// advance plays the next call, which must be for this input.
func (p *player) advance(input string) error {
	if !p.isNext(input) {
		p.t.Errorf("the recording does not have %q after %q; if the run is right, run this test with -update", input, p.current.Input)
		return errors.New("the input is not recorded")
	}
	p.current, p.Calls = *p.Calls[0], p.Calls[1:]
	if p.bodies = append(p.bodies, p.current.Received...); p.current.Error != "" {
		return errors.New(p.current.Error)
	}
	return nil
}

func (p *player) observe(input string) (*journal.Observation, error) {
	err := p.advance(input)
	o := p.current.Observation
	if o == nil || p.current.Input != input {
		return nil, err
	}
	if o.Before = p.latest; p.current.Before != p.shown {
		o.Before = p.page(p.t, p.current.Before)
	}
	if o.Interim = p.page(p.t, p.current.Interim); p.current.After != 0 {
		o.After = p.show(p.current.After)
	}
	return o, err
}

func (p *player) show(number int) *page.Snapshot {
	p.shown, p.latest = number, p.page(p.t, number)
	return p.latest
}

func (p *player) Snapshot(context.Context) (*page.Snapshot, error) {
	if reads := p.current.Reads; len(reads) > 0 {
		p.shown, p.current.Reads = reads[0], reads[1:]
	}
	return p.show(p.shown), nil
}

func (p *player) FastSnapshot(ctx context.Context) (*page.Snapshot, error) { return p.Snapshot(ctx) }
func (p *player) FullSnapshot(ctx context.Context) (*page.Snapshot, error) { return p.Snapshot(ctx) }

func (p *player) Visit(_ context.Context, address string) error {
	err := p.advance("visit " + address)
	if err == nil {
		p.show(p.current.Reads[0])
	}
	return err
}

func (p *player) Afresh(_ context.Context, address string) (*page.Snapshot, error) {
	if err := p.advance("afresh " + address); err != nil {
		return nil, err
	}
	return p.page(p.t, p.current.After), nil
}

func (p *player) Browse(_ context.Context, number int, direction string) (bool, error) {
	err := p.advance(fmt.Sprint("browse ", number, " ", direction))
	return p.current.Moved, err
}

func (p *player) FlushPendingSaves(_ context.Context, unsaved, autosaved bool) (*journal.Observation, error) {
	return p.observe(fmt.Sprint("flush ", unsaved, autosaved))
}

func (p *player) BlockWrites(_ context.Context, on bool) error {
	if !on {
		return nil
	}
	return p.advance("block writes")
}

func (*player) SetPermission(context.Context, journal.Action) error {
	return errors.New("a recording has no permissions; test them in e2e")
}

var errNotRecorded = errors.New("a recording cannot show this; test it in e2e")

func (*player) SendRequest(context.Context, step.HTTP, func(string) error) (*journal.Reply, error) {
	return nil, errNotRecorded
}

func (*player) Mock(context.Context, step.HTTP) error                  { return errNotRecorded }
func (*player) Unmock(context.Context, step.HTTP) error                { return errNotRecorded }
func (*player) BrokenImages(context.Context) ([]string, error)         { return nil, errNotRecorded }
func (*player) ValidationMessage(context.Context, int) (string, error) { return "", errNotRecorded }
func (*player) UnusedMocks() []string                                  { return nil }
func (*player) AwaitRequests(context.Context)                          {}

// IsIdle cannot tell from a recording, whose later reads may have more.
func (*player) IsIdle(context.Context, time.Duration) bool { return false }

func (p *player) Pause(ctx context.Context, length time.Duration) {
	select {
	case <-time.After(length):
	case <-ctx.Done():
	}
}

func (p *player) Prepare(_ context.Context, action journal.Action) (agent.PreparedAction, error) {
	input := inputOf(action)
	obstacle := p.current.Blocked[input]
	if obstacle == nil {
		return &playedAction{player: p, input: input}, nil
	}
	if p.isNext(input) {
		delete(p.current.Blocked, input) // it went away by itself
	}
	return nil, obstacle
}

func (p *player) received() (bodies []string) {
	bodies, p.bodies = p.bodies, nil
	return bodies
}

func (p *player) Address() string                                { return p.latest.URL }
func (*player) origin() string                                   { return recordedOrigin }
func (*player) serveAsIndex(string)                              {}
func (*player) Screenshot(context.Context, bool) ([]byte, error) { return nil, nil }
func (*player) Notes() []journal.Event                           { return nil }
func (*player) Bound(context.Context, func(string) error) error  { return nil }
func (*player) Match([]page.Selector)                            {}
func (*player) AllowWrites(bool)                                 {}
func (*player) HandOverToUser(context.Context) func()            { return func() {} }
func (*player) NoteSignIn()                                      {}
func (*player) IsClosed() bool                                   { return false }
func (*player) SetFilter(context.Context, func(context.Context, string) error, func(string) error) error {
	return nil
}

type playedAction struct {
	player  *player
	input   string
	recheck func(*page.Snapshot) error
}

func (a *playedAction) SetPending(_ bool, recheck func(*page.Snapshot) error) { a.recheck = recheck }
func (*playedAction) Recipient(context.Context) (string, error)               { return recordedOrigin, nil }
func (*playedAction) RestrictKeys(string)                                     {}

func (a *playedAction) Send(context.Context) (journal.Observation, error) {
	p := a.player
	o, err := p.observe(a.input)
	if p.current.Left != 0 {
		if calledOff := a.recheck(p.page(p.t, p.current.Left)); calledOff != nil || err != nil {
			err = cmp.Or(calledOff, errors.New("the recorded click was called off, and this one is not"))
		}
	}
	return *cmp.Or(o, &journal.Observation{}), err
}

func (a *playedAction) Wait(context.Context) (journal.Observation, error) {
	o, err := a.player.observe("wait")
	return *cmp.Or(o, &journal.Observation{}), err
}

func (a *playedAction) Watch(context.Context) (*page.Snapshot, error) {
	if err := a.player.advance("watch"); err != nil {
		return nil, err
	}
	return a.player.show(a.player.current.After), nil
}
