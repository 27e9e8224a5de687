package rest

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/errand/errand/internal/frontend/demo"
	"github.com/errand/errand/internal/store"
)

const practiceNote = "practice tracker"

// Practice serves the practice tracker on loopback until stop is called, and returns tasks to try on it.
// It keeps the port that it had last, if it can, so that its earlier runs can be done again.
func Practice(ctx context.Context, notes *store.Store) (examples []Example, stop func(), err error) {
	last, err := notes.Note(ctx, practiceNote)
	if err != nil {
		return nil, nil, err
	}
	var listener net.Listener
	if last != "" {
		listener, _ = net.Listen("tcp", last)
	}
	if listener == nil {
		if listener, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
			return nil, nil, fmt.Errorf("could not serve the practice tracker: %w; allow errand to listen on 127.0.0.1", err)
		}
	}
	if last == "" {
		_ = notes.SetNote(ctx, practiceNote, listener.Addr().String()) // without it, the port is only another next time
	}
	site := &http.Server{Handler: demo.Handler(), ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = site.Serve(listener) }()
	for _, e := range demo.Examples {
		examples = append(examples, Example{Title: e.Title, Task: e.Task, URL: "http://" + listener.Addr().String(), App: demo.App})
	}
	return examples, func() { _ = site.Close() }, nil
}
