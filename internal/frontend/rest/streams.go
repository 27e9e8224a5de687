package rest

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/errand/errand/internal/store"
)

const (
	eventStream = "text/event-stream"
	// Proxies close a line that is silent for long.
	keepAliveEvery = 15 * time.Second
	// A client that reads nothing for so long is dropped.
	writeTimeout = 30 * time.Second
)

type following struct {
	RunID
	After  int `query:"after" minimum:"0" doc:"The seq of the last event that the client has"`
	Resume int `header:"Last-Event-ID" minimum:"0" doc:"The same, as an EventSource sends it"`
}

type eventList struct {
	Events []store.JournalEntry `json:"events"`
}

func (s *server) addStreams() {
	handle(s, route{id: "follow-run", pattern: "GET /api/runs/{id}/events", summary: "Follow a run's journal", types: []string{eventStream}}, s.follow)
	handle(s, route{id: "get-journal", pattern: "GET /api/runs/{id}/journal", summary: "Get a run's journal so far"},
		func(ctx context.Context, in *RunID) (*reply[eventList], error) {
			entries, _, err := s.Queue.Journal(ctx, in.ID, 0)
			return replyWith(eventList{append([]store.JournalEntry{}, entries...)}, err)
		})
	handle(s, route{id: "watch-run", pattern: "GET /api/runs/{id}/live", summary: "Watch a run's browser, as JPEGs in base64", types: []string{eventStream}}, s.watch)
}

func (s *server) follow(ctx context.Context, in *following) (*huma.StreamResponse, error) {
	after := max(in.After, in.Resume)
	if entries, ended, err := s.Queue.Journal(ctx, in.ID, after); err != nil || ended && len(entries) == 0 {
		// This status tells an EventSource not to connect again.
		return raw(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) }), err
	}
	return stream(func(ctx context.Context, send func(string) error) {
		// A stream that breaks off is resumed, and then the error has a status to go with.
		_ = s.Queue.Follow(ctx, in.ID, after, func(entry store.JournalEntry) error {
			data, err := json.Marshal(entry)
			if err != nil {
				return err
			}
			return send(fmt.Sprintf("id: %d\ndata: %s", entry.Seq, data))
		})
	}), nil
}

func (s *server) watch(ctx context.Context, in *RunID) (*huma.StreamResponse, error) {
	_, err := s.Client.Store().Row(ctx, in.ID)
	return stream(func(ctx context.Context, send func(string) error) {
		err := s.Queue.Watch(ctx, in.ID, func(jpeg []byte) error {
			if jpeg == nil {
				return send("event: hidden\ndata: the run has a secret")
			}
			return send("event: frame\ndata: " + base64.StdEncoding.EncodeToString(jpeg))
		})
		if err == nil {
			_ = send("event: end\ndata: the run has ended")
		}
	}), err
}

// stream answers with the server-sent events that produce sends.
func stream(produce func(ctx context.Context, send func(event string) error)) *huma.StreamResponse {
	return raw(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", eventStream)
		w.Header().Set("X-Accel-Buffering", "no")
		var writing sync.Mutex
		line := http.NewResponseController(w)
		defer func() { _ = line.SetWriteDeadline(time.Time{}) }()
		send := func(event string) error {
			writing.Lock()
			defer writing.Unlock()
			_ = line.SetWriteDeadline(time.Now().Add(writeTimeout))
			if _, err := io.WriteString(w, event+"\n\n"); err != nil {
				return err
			}
			return line.Flush()
		}
		_ = send("retry: 1000")
		done := make(chan struct{})
		go func() {
			defer close(done)
			produce(r.Context(), send)
		}()
		for {
			select {
			case <-done:
				return
			case <-time.After(keepAliveEvery):
				_ = send(": still here")
			}
		}
	})
}
