package session

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"time"
)

// ConflictError says that a session is running, and not as the command needs it.
type ConflictError struct {
	Session Session
	Problem string
}

func (e *ConflictError) Error() string {
	return fmt.Sprintf("the session %q %s; end it with %q, which also closes its page, and try again", e.Session.Name, e.Problem, e.Session.Command("close"))
}

// DefaultName is that of a session that is given none.
const DefaultName = "default"

// Command is the whole line for a command on this session.
func (s Session) Command(words string) string {
	if s.Name == DefaultName {
		return "errand session " + words
	}
	return "errand session " + words + " --session " + s.Name
}

// ErrNoReply says that a call was sent, and may have taken effect.
var ErrNoReply = errors.New("the session ended in the middle of the command, which may have changed something; open the page and look before you try again")

// Client is a command's side of a session.
type Client struct {
	Session
	// Launch starts a process for the session with these flags, and returns once that is listening.
	Launch func(flags []string) error
	// Warn is told what the user should know, and does not stop the command.
	Warn func(string)
}

// Start starts the session, unless it is running with these flags. With none, it keeps those that it has.
func (c Client) Start(ctx context.Context, flags []string) error {
	conn, err := c.connect(ctx, flags)
	if err != nil {
		return err
	}
	return conn.Close()
}

// Call has the session call a tool, and starts it if need be. It also returns a private folder that lasts as long as the session.
func (c Client) Call(ctx context.Context, tool string, arguments json.RawMessage) (reply Reply, scratch string, err error) {
	conn, err := c.connect(ctx, nil)
	if err != nil {
		return reply, "", err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	if json.NewEncoder(conn).Encode(request{Tool: tool, Arguments: arguments, First: conn.first}) != nil || conn.in.Decode(&reply) != nil {
		return reply, "", ErrNoReply
	}
	return reply, conn.record.Scratch, nil
}

// Close ends the session, waits until its browser has gone, and forgets its flags. It reports whether it was running.
func (s Session) Close(ctx context.Context) (running bool, err error) {
	turn, err := s.lock(turnFile)
	if err != nil {
		return false, err
	}
	defer turn.Release()
	conn, err := s.join(ctx)
	if err != nil {
		return false, err
	}
	if running = conn != nil; running {
		defer conn.Close()
		_ = json.NewEncoder(conn).Encode(request{Close: true}) // it fails only if the session is ending anyway
		if err := s.await(ctx, func() bool { return !s.alive() }); err != nil {
			return true, err
		}
	}
	r, _ := s.record() // one that cannot be read is removed all the same
	r.Flags = nil
	return running, r.retire()
}

// connection has been greeted.
type connection struct {
	net.Conn
	in       *json.Decoder
	record   record
	greeting greeting
	first    bool
}

// connect returns a connection to a session that suits this command. Of several commands at once, one starts it.
func (c Client) connect(ctx context.Context, flags []string) (*connection, error) {
	turn, err := c.lock(turnFile)
	if err != nil {
		return nil, err
	}
	defer turn.Release()
	conn, err := c.join(ctx)
	if err == nil && conn == nil {
		conn, err = c.start(ctx, flags)
	}
	if err != nil {
		return nil, err
	}
	if problem := conn.conflict(flags); problem != "" {
		_ = conn.Close()
		return nil, &ConflictError{c.Session, problem}
	}
	return conn, nil
}

// conflict says why the session would not do as this command expects.
func (c *connection) conflict(flags []string) string {
	own := ownGreeting()
	switch changed := c.greeting.lacks(own); {
	case c.greeting.Binary != own.Binary:
		return "was started by another build of errand"
	case len(changed) > 0:
		return "was started without this command's " + strings.Join(changed, " and ")
	case len(flags) > 0 && !slices.Equal(flags, c.record.Flags):
		return "is running with other flags"
	}
	return ""
}

func (c Client) start(ctx context.Context, flags []string) (*connection, error) {
	earlier, err := c.record()
	if err != nil {
		return nil, err
	}
	if earlier.PID != 0 {
		c.Warn(strings.TrimSpace(fmt.Sprintf("the session %q was killed or has crashed, and its page is lost. %s", c.Name, c.lastWords())))
		if err := earlier.retire(); err != nil {
			return nil, err
		}
	}
	if len(flags) == 0 {
		flags = earlier.Flags
	}
	if err := c.Launch(flags); err != nil {
		// Flags that did not work are not kept. One that is alive all the same was started in the foreground.
		if !c.alive() {
			_ = earlier.retire()
		}
		return nil, err
	}
	conn, err := c.join(ctx)
	if err != nil {
		return nil, err
	} else if conn == nil {
		return nil, fmt.Errorf("the session %q ended as soon as it had started; run %q to see why", c.Name, c.Command("start --foreground"))
	}
	conn.first = true
	return conn, nil
}

// join returns nil if the session has no process, and waits for one that is starting or ending.
func (s Session) join(ctx context.Context) (conn *connection, err error) {
	err = s.await(ctx, func() bool {
		if !s.alive() {
			return true
		}
		conn = s.dial(ctx)
		return conn != nil
	})
	return conn, err
}

// patience is how long a process may take to greet a command, or to end.
const patience = time.Minute

func (s Session) dial(ctx context.Context) *connection {
	r, err := s.record()
	if err != nil || r.Scratch == "" {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	socket, err := new(net.Dialer).DialContext(ctx, "unix", r.socket())
	if err != nil {
		return nil
	}
	stop := context.AfterFunc(ctx, func() { _ = socket.Close() })
	conn := &connection{Conn: socket, in: json.NewDecoder(socket), record: r}
	if conn.in.Decode(&conn.greeting) != nil || !stop() {
		return nil // cancel closes the socket
	}
	return conn
}

// await polls, as there is no waiting for a lock that a context can end.
func (s Session) await(ctx context.Context, done func() bool) error {
	ticks, deadline := time.Tick(10*time.Millisecond), time.Now().Add(patience)
	for !done() {
		if time.Now().After(deadline) {
			r, _ := s.record()
			return fmt.Errorf("the session %q has not answered for a minute; end its process, %d, and try again", s.Name, r.PID)
		}
		select {
		case <-ticks:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
	return nil
}
