package mcp

import (
	"context"
	"errors"
	"net/http"
	"time"
)

// errStopping, as the cause of a call's end, says that its client has not cancelled it.
var errStopping = errors.New("errand is stopping")

// shutdownGrace is how long an interrupted call may take to reply.
const shutdownGrace = 2 * time.Second

// Drain returns once every open call over HTTP has its reply, or the time is up.
func (s *Server) Drain(limit time.Duration) {
	for up := time.After(limit); s.calls.Load() > 0; {
		select {
		case <-s.replied:
		case <-up:
			return
		}
	}
}

// counting counts requests and not their handlers: the SDK drops a reply that is not yet written when its session is closed.
func (s *Server) counting(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			s.calls.Add(1)
			defer func() {
				s.calls.Add(-1)
				select {
				case s.replied <- struct{}{}:
				default:
				}
			}()
		}
		next.ServeHTTP(w, r)
	})
}

// ready says why no run may be started.
func (s *Server) ready() error {
	select {
	case <-s.options.Draining:
		return errors.New("errand is stopping, and starts no more runs; call again once it is back")
	default:
		return nil
	}
}

func isStopping(ctx context.Context) bool { return errors.Is(context.Cause(ctx), errStopping) }
