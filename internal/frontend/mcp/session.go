package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/planner/model"
)

// session is one client, with the window that it drives.
type session struct {
	*Server
	peer *sdk.ServerSession
	// connected ends when the client goes or the server stops, and its calls with it.
	connected     context.Context
	working       sync.WaitGroup
	cancellations cancellations
	// callsMu guards calls, which are those that are running or whose replies are kept, begun, which counts all,
	// and lastChange, the number of the latest that does more than read.
	callsMu           sync.Mutex
	calls             []*call
	begun, lastChange int

	// turn is held by whoever uses the fields below.
	turn   chan struct{}
	window *engine.Session
	drive  *engine.InteractiveSession
	idle   *time.Timer
	// uses counts the turns, so that a timer can tell whether there has been one since it was set.
	uses int
	// used is when the latest turn ended. The server's mutex guards it.
	used time.Time
}

var errNotOpen = errors.New("no run is open, as none was started, or it was finished or left idle; call open")

// inTurn makes a call once the one before it is done.
func (s *session) inTurn(ctx context.Context, call func() (sdk.Content, error)) (sdk.Content, error) {
	select {
	case s.turn <- struct{}{}:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	defer func() {
		if s.uses++; s.idle != nil {
			s.idle.Stop()
		}
		uses := s.uses
		s.idle = time.AfterFunc(s.options.Idle, func() { s.closeIf(func() bool { return s.uses == uses }) })
		s.mu.Lock()
		s.used = time.Now()
		s.mu.Unlock()
		<-s.turn
	}()
	return call()
}

// driving is inTurn for a call that needs a run.
func (s *session) driving(ctx context.Context, call func(*engine.InteractiveSession) (sdk.Content, error)) (sdk.Content, error) {
	return s.inTurn(ctx, func() (sdk.Content, error) {
		if s.drive == nil {
			return nil, errNotOpen
		}
		content, err := call(s.drive)
		if errors.Is(err, engine.ErrEnded) {
			s.drive, err = nil, fmt.Errorf("%w; call open", err)
		}
		return content, err
	})
}

func (s *session) end() { s.closeIf(func() bool { return true }) }

func (s *session) closeIf(due func() bool) {
	s.turn <- struct{}{}
	defer func() { <-s.turn }()
	if !due() || s.window == nil {
		return
	}
	s.idle.Stop()
	s.closeWindow()
	<-s.windows
}

func (s *session) closeWindow() {
	s.endDrive(context.Background())
	_ = s.window.Close() // the browser may have gone first
	s.window = nil
}

// takeWindow takes a token. If none is left, it takes that of the longest idle window with no run in it.
func (s *Server) takeWindow() bool {
	select {
	case s.windows <- struct{}{}:
		return true
	default:
	}
	s.mu.Lock()
	others := slices.SortedFunc(maps.Values(s.sessions), func(a, b *session) int { return a.used.Compare(b.used) })
	s.mu.Unlock()
	return slices.ContainsFunc(others, (*session).yield)
}

// yield closes the window if nothing is going on in it, and leaves its token to the caller.
func (s *session) yield() bool {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	default:
		return false
	}
	if s.window == nil || s.drive != nil {
		return false
	}
	s.closeWindow()
	return true
}

func (s *session) endDrive(ctx context.Context) {
	// This is the longest that a page is given to save.
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	if s.drive != nil {
		s.drive.Close(ctx)
		s.drive = nil
	}
}

type opening struct {
	URL, Goal string
	Vars      variables
}

func (s *session) open(ctx context.Context, a opening) (sdk.Content, error) {
	if err := s.ready(); err != nil {
		return nil, err
	}
	return s.inTurn(ctx, func() (sdk.Content, error) {
		s.endDrive(ctx)
		fresh := s.window == nil
		if fresh {
			if !s.takeWindow() {
				return nil, fmt.Errorf("other sessions have runs open in all %d windows; use run_task or run_flow, or try again later", cap(s.windows))
			}
			s.window = s.options.Client.NewSession()
		}
		request := engine.Request{Task: a.Goal, URL: a.URL, Vars: a.Vars, Ask: s.asker()}
		drive, first, err := s.window.StartInteractive(ctx, s.options.forAgent(request))
		// An older window stays, as the next open may go on from its page.
		if s.drive = drive; drive == nil && fresh {
			s.closeWindow()
			<-s.windows
		}
		return say(first, err)
	})
}

func (s *session) act(ctx context.Context, a struct{ Actions json.RawMessage }) (sdk.Content, error) {
	return s.driving(ctx, func(d *engine.InteractiveSession) (sdk.Content, error) { return say(d.Act(ctx, a.Actions)) })
}

func (s *session) snapshot(ctx context.Context, view model.View) (sdk.Content, error) {
	return s.driving(ctx, func(d *engine.InteractiveSession) (sdk.Content, error) { return say(d.Snapshot(ctx, view)) })
}

func (s *session) screenshot(ctx context.Context, a struct{ Marks bool }) (sdk.Content, error) {
	return s.driving(ctx, func(d *engine.InteractiveSession) (sdk.Content, error) {
		picture, err := d.Screenshot(ctx, a.Marks)
		return &sdk.ImageContent{Data: picture, MIMEType: "image/png"}, err
	})
}

type finishing struct {
	Proof, Answer, Flow, Goal string
	Vars                      variables
}

func (s *session) finish(ctx context.Context, a finishing) (sdk.Content, error) {
	return s.driving(ctx, func(d *engine.InteractiveSession) (sdk.Content, error) {
		path, err := s.destination(a.Flow)
		if err != nil {
			return nil, err
		}
		keep := a.Flow != "" || a.Vars != nil
		result, err := d.Finish(ctx, engine.FinishOptions{Proof: a.Proof, Answer: a.Answer, Keep: keep, Goal: a.Goal, Vars: a.Vars})
		if err != nil {
			return nil, err
		}
		s.drive = nil
		return s.conclude(ctx, result, path)
	})
}
