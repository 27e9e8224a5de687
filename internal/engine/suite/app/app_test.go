//go:build unix

package app

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// ready answers once the folder has a file of that name.
func ready(t *testing.T, folder string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if _, err := os.Stat(filepath.Join(folder, "ready")); err != nil {
			w.WriteHeader(http.StatusBadGateway)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

// startStubborn starts an app whose child ignores SIGTERM. The pipe that it returns ends when that child does.
func startStubborn(t *testing.T, stop string) (*App, *os.File) {
	folder := t.TempDir()
	pipe := filepath.Join(folder, "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	opened := make(chan *os.File)
	go func() {
		file, _ := os.Open(pipe)
		opened <- file
	}()
	const line = `(trap '' TERM; exec >pipe 2>&1; touch ready; sleep 600) &`
	a, err := Start(t.Context(), Options{Start: line, Stop: stop, Folder: folder, URL: ready(t, folder), Timeout: time.Minute})
	if err != nil {
		t.Fatal(err)
	}
	return a, <-opened
}

func TestStopEndsAllThatWasStarted(t *testing.T) {
	t.Parallel()
	a, child := startStubborn(t, "touch stopped")
	if err := a.Stop(); err != nil {
		t.Fatal(err)
	}
	_, _ = io.ReadAll(child)
	if _, err := os.Stat(filepath.Join(a.options.Folder, "stopped")); err != nil {
		t.Error("the stop command was not run:", err)
	}
}

func TestTheAppEndsWhenErrandIsKilled(t *testing.T) {
	t.Parallel()
	a, child := startStubborn(t, "")
	_ = a.process.group.lifeline.Close() // as the system would
	if _, err := io.ReadAll(child); err != nil {
		t.Error(err)
	}
}

func TestAnAppThatDoesNotStart(t *testing.T) {
	t.Parallel()
	for want, options := range map[string]Options{
		"exit status 3) before the app answered; run it yourself to see why. Its last output:\nno database": {Start: "echo no database >&2; exit 3", Timeout: time.Minute},
		"did not answer at its url within 1ms": {Start: "sleep 600", Timeout: time.Millisecond},
	} {
		options.Folder = t.TempDir()
		options.URL = ready(t, options.Folder)
		if _, err := Start(t.Context(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
