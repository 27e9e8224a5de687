package browser

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/chromedp/cdproto"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/cdp/jsonv2"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/errand/errand/internal/core/journal"
)

const (
	commandTimeout    = 10 * time.Second
	navigationTimeout = 60 * time.Second
)

var (
	errBrowserGone = journal.CrashError("the browser has closed or crashed")
	errDetached    = errors.New("the tab or frame has closed")
	errSilent      = errors.New("the page does not respond; a script on it may be stuck")
)

// conn carries the commands and events of every session over one transport.
type conn struct {
	transport chromedp.Transport
	writing   sync.Mutex
	closed    chan struct{}

	mu       sync.Mutex
	lastID   int64
	waiting  map[int64]chan *cdproto.Message
	sessions map[target.SessionID]*session
}

// session is the line to the browser itself, to a tab or to a cross-site frame.
type session struct {
	conn     *conn
	id       target.SessionID
	detached chan struct{}
	// listeners run on the reader, in the order of the wire, so they must never wait for a reply.
	listeners map[cdproto.MethodType]func(jsonv2.Value)
}

func newConn(transport chromedp.Transport) *conn {
	c := &conn{
		transport: transport,
		closed:    make(chan struct{}),
		waiting:   map[int64]chan *cdproto.Message{},
		sessions:  map[target.SessionID]*session{},
	}
	go c.read()
	return c
}

func (c *conn) read() {
	defer close(c.closed)
	for {
		message := new(cdproto.Message)
		if err := c.transport.Read(context.Background(), message); err != nil {
			return
		}
		c.mu.Lock()
		reply := c.waiting[message.ID]
		var listener func(jsonv2.Value)
		if s := c.sessions[message.SessionID]; s != nil {
			listener = s.listeners[message.Method]
		}
		c.mu.Unlock()
		if reply != nil {
			reply <- message
		} else if listener != nil {
			listener(message.Params)
		}
	}
}

func (c *conn) session(id target.SessionID) *session {
	c.mu.Lock()
	defer c.mu.Unlock()
	s := &session{conn: c, id: id, detached: make(chan struct{}), listeners: map[cdproto.MethodType]func(jsonv2.Value){}}
	c.sessions[id] = s
	return s
}

// detach fails the session's unanswered commands, which the browser would leave hanging.
func (c *conn) detach(id target.SessionID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if s := c.sessions[id]; s != nil {
		close(s.detached)
		delete(c.sessions, id)
	}
}

func on[E any](s *session, event cdp.Event[E], listener func(E)) {
	s.conn.mu.Lock()
	defer s.conn.mu.Unlock()
	s.listeners[cdproto.MethodType(event.Method)] = func(params jsonv2.Value) {
		var e E
		// An event from a browser newer than our types is worth more in part than not at all.
		_ = decode(params, &e)
		listener(e)
	}
}

// alsoOn is on for an event that may have a listener already, which then runs first.
func alsoOn[E any](s *session, method string, listener func(E)) {
	s.conn.mu.Lock()
	defer s.conn.mu.Unlock()
	first := s.listeners[cdproto.MethodType(method)]
	s.listeners[cdproto.MethodType(method)] = func(params jsonv2.Value) {
		if first != nil {
			first(params)
		}
		var e E
		_ = decode(params, &e)
		listener(e)
	}
}

func decode[T any](data []byte, into *T) error {
	return jsonv2.Unmarshal(data, into, chromedp.DefaultUnmarshalOptions)
}

type limitKey struct{}

// allowing gives the commands under a context more time than commandTimeout.
func allowing(ctx context.Context, limit time.Duration) context.Context {
	return context.WithValue(ctx, limitKey{}, limit)
}

// start sends a command and returns the function that waits for its result.
// Commands that are started in turn run in turn, without a round trip each.
func start[P, R any](ctx context.Context, s *session, command cdp.Command[P, R], params P) func() (R, error) {
	c, reply := s.conn, make(chan *cdproto.Message, 1)
	c.mu.Lock()
	c.lastID++
	id := c.lastID
	c.waiting[id] = reply
	c.mu.Unlock()

	encoded, err := jsonv2.Marshal(params, chromedp.DefaultMarshalOptions)
	if err == nil {
		err = permitted(ctx)
	}
	if err == nil {
		c.writing.Lock()
		message := &cdproto.Message{ID: id, SessionID: s.id, Method: cdproto.MethodType(command.Method), Params: encoded}
		if c.transport.Write(ctx, message) != nil {
			err = errBrowserGone
		}
		c.writing.Unlock()
	}
	return func() (result R, _ error) {
		defer func() {
			c.mu.Lock()
			defer c.mu.Unlock()
			delete(c.waiting, id)
		}()
		if err != nil {
			return result, err
		}
		limit, extended := ctx.Value(limitKey{}).(time.Duration)
		if !extended {
			limit = commandTimeout
		}
		select {
		case message := <-reply:
			if message.Error != nil {
				return result, fmt.Errorf("%s: %w", command.Method, message.Error)
			}
			return result, decode(message.Result, &result)
		case <-s.detached:
			return result, errDetached
		case <-c.closed:
			return result, errBrowserGone
		case <-time.After(limit):
			return result, errSilent
		case <-ctx.Done():
			return result, context.Cause(ctx)
		}
	}
}

func call[P, R any](ctx context.Context, s *session, command cdp.Command[P, R], params P) (R, error) {
	return start(ctx, s, command, params)()
}

// send is call for a command whose result says nothing.
func send[P, R any](ctx context.Context, s *session, command cdp.Command[P, R], params P) error {
	_, err := call(ctx, s, command, params)
	return err
}

// batch collects started commands, to wait for them together.
type batch []func() error

func add[R any](b *batch, result func() (R, error)) {
	*b = append(*b, func() error { _, err := result(); return err })
}

func (b batch) wait() error {
	var first error
	for _, result := range b {
		if err := result(); first == nil {
			first = err
		}
	}
	return first
}
