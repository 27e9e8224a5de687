package browser

import (
	"context"
	"net/http"
	"testing"
	"time"
)

// A page that stands still draws once, so a screencast that misses its start would show nothing at all.
func TestScreencastBeginsWhileThePageArrives(t *testing.T) {
	t.Parallel()
	asked := make(chan struct{}, 1)
	address := serve(t, func(http.ResponseWriter, *http.Request) string {
		asked <- struct{}{}
		return "<h1>Standing still</h1>"
	})
	for delay := time.Millisecond; delay < 40*time.Millisecond; delay *= 2 {
		w, err := sharedBrowser(t).Open(t.Context(), WindowOptions{})
		check(t, err)
		visited := make(chan error)
		go func() { visited <- w.Visit(t.Context(), address) }()
		<-asked
		w.Pause(t.Context(), delay)
		watching, stop := context.WithTimeout(t.Context(), time.Minute)
		shown := false
		w.Screencast(watching, func([]byte) { shown = true; stop() })
		stop()
		check(t, <-visited)
		if check(t, w.Close()); !shown {
			t.Fatalf("a screencast that began %s after the page was asked for gave no frame", delay)
		}
	}
}
