package session

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"strings"
	"time"

	"github.com/errand/errand/internal/platform/disk"
)

// Server is the process's side of a session.
type Server struct {
	record   record
	alive    *disk.Lock
	listener net.Listener
	greeting greeting
}

// Handler makes a call. Its context ends when the command goes away or the session ends.
// After an error, the command is told that what became of the call is not known.
type Handler func(ctx context.Context, tool string, arguments json.RawMessage) (Reply, error)

// Listen makes this process the session's. Close the server last, as commands take that to mean that all is cleared away.
func (s Session) Listen(flags []string) (_ *Server, err error) {
	if s.alive() {
		return nil, &ConflictError{s, "is running already"}
	}
	earlier, err := s.record()
	if err == nil && earlier.PID != 0 {
		err = earlier.retire()
	}
	if err != nil {
		return nil, err
	}
	if len(flags) == 0 && len(earlier.Flags) > 0 {
		return nil, &ConflictError{s, "has the flags " + strings.Join(earlier.Flags, " ")}
	}
	server := &Server{record: record{Session: s, Flags: flags, PID: os.Getpid()}, greeting: ownGreeting()}
	if server.alive, err = s.lock(aliveFile); err != nil {
		return nil, err
	}
	// The home folder's path may be too long for a socket, which has about 100 bytes.
	if server.record.Scratch, err = os.MkdirTemp("", scratchPrefix); err == nil {
		server.listener, err = net.Listen("unix", server.record.socket())
	}
	if err != nil {
		err = fmt.Errorf("could not make the session's socket: %w; set TMPDIR to a folder with a short path that you can write to", err)
	} else {
		err = server.record.save()
	}
	if err != nil {
		server.Close()
		return nil, err
	}
	return server, nil
}

// Close removes the session's socket and files.
func (s *Server) Close() {
	if s.listener != nil {
		_ = s.listener.Close()
	}
	_ = s.record.retire() // the next command clears what is left, as after a crash
	s.alive.Release()
}

// ending is what came of one connection.
type ending struct{ closed, failedFirst, succeeded bool }

// Serve answers commands until one closes the session, none has come for the idle time, or the context ends.
// It also ends if the call that it was started for fails, so that wrong settings do not last.
func (s *Server) Serve(ctx context.Context, idle time.Duration, handle Handler) {
	ctx, cancel := context.WithCancel(ctx)
	arrivals, endings, open, used := s.accept(ctx), make(chan ending), 0, false
	defer func() {
		cancel()
		for _ = s.listener.Close(); open > 0; open-- {
			<-endings
		}
	}()
	for {
		var idled <-chan time.Time
		if open == 0 {
			idled = time.After(idle)
		}
		select {
		case conn, listening := <-arrivals:
			if !listening {
				return
			}
			open++
			go func() { endings <- s.answer(ctx, conn, handle) }()
		case end := <-endings:
			open--
			if used = used || end.succeeded; end.closed || end.failedFirst && !used && open == 0 {
				return
			}
		case <-idled:
			return
		case <-ctx.Done():
			return
		}
	}
}

func (s *Server) accept(ctx context.Context) <-chan net.Conn {
	arrivals := make(chan net.Conn)
	go func() {
		defer close(arrivals)
		for {
			conn, err := s.listener.Accept()
			if err != nil {
				return
			}
			select {
			case arrivals <- conn:
			case <-ctx.Done():
				_ = conn.Close() // with no greeting, the command starts another session
			}
		}
	}()
	return arrivals
}

func (s *Server) answer(ctx context.Context, conn net.Conn, handle Handler) ending {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	var asked request
	out := json.NewEncoder(conn)
	if out.Encode(s.greeting) != nil || json.NewDecoder(conn).Decode(&asked) != nil || asked.Close {
		return ending{closed: asked.Close}
	}
	go func() {
		_, _ = io.Copy(io.Discard, conn)
		cancel()
	}()
	reply, err := handle(ctx, asked.Tool, asked.Arguments)
	if err != nil || out.Encode(reply) != nil {
		return ending{}
	}
	return ending{failedFirst: asked.First && reply.Failed, succeeded: !reply.Failed}
}
