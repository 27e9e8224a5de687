package browser

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"testing"

	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// shared is started by the first test that needs it, so that the others run without a browser.
var shared struct {
	once    sync.Once
	browser *Browser
	err     error
}

func TestMain(m *testing.M) {
	m.Run()
	if shared.browser != nil {
		_ = shared.browser.Close()
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func sharedBrowser(t testing.TB) *Browser {
	t.Helper()
	path := chromiumtest.Path(t)
	shared.once.Do(func() { shared.browser, shared.err = Start(context.Background(), Options{Path: path}) })
	check(t, shared.err)
	return shared.browser
}

// browserWithFlag starts a browser for this test alone.
func browserWithFlag(t *testing.T, flag string) *Browser {
	t.Helper()
	if runtime.GOOS == "windows" {
		chromiumtest.Skip(t, "the browser's wrapper is a shell script")
	}
	wrapper := filepath.Join(t.TempDir(), "browser")
	check(t, os.WriteFile(wrapper, fmt.Appendf(nil, "#!/bin/sh\nexec '%s' %s \"$@\"\n", chromiumtest.Path(t), flag), 0o755))
	b, err := Start(t.Context(), Options{Path: wrapper})
	check(t, err)
	t.Cleanup(func() { _ = b.Close() })
	return b
}

func serve(t testing.TB, html func(http.ResponseWriter, *http.Request) string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.WriteString(w, `<!doctype html><link rel="icon" href="data:,">`+html(w, r))
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func servePage(t testing.TB, html string) string {
	return serve(t, func(http.ResponseWriter, *http.Request) string { return html })
}

func visit(t testing.TB, b *Browser, options WindowOptions, address string) *Window {
	t.Helper()
	w, err := b.Open(t.Context(), options)
	check(t, err)
	t.Cleanup(func() { _ = w.Close() })
	check(t, w.Visit(t.Context(), address))
	return w
}

// show opens a page in a fresh window of the shared browser.
func show(t testing.TB, html string) *Window {
	t.Helper()
	return visit(t, sharedBrowser(t), WindowOptions{}, servePage(t, html))
}

func look(t testing.TB, w *Window) *page.Snapshot {
	t.Helper()
	s, err := w.Snapshot(t.Context())
	check(t, err)
	return s
}

func controlNamed(t testing.TB, s *page.Snapshot, name string) *page.Element {
	t.Helper()
	found := s.All(func(e *page.Element) bool { return e.Is(page.Control) && e.Name == name })
	if len(found) != 1 {
		t.Fatalf("%d controls are named %q in:\n%s", len(found), name, s.Render(page.DefaultBudget, ""))
	}
	return found[0]
}

func shows(s *page.Snapshot, text string) bool {
	return slices.ContainsFunc(s.Elements, func(e *page.Element) bool { return e.Shown() == text })
}

func wantShown(t testing.TB, s *page.Snapshot, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !shows(s, text) {
			t.Errorf("the page does not show %q:\n%s", text, s.Render(page.DefaultBudget, ""))
		}
	}
}

// act does an action and returns the page after it.
func act(t testing.TB, w *Window, action journal.Action) *page.Snapshot {
	t.Helper()
	move, err := w.Prepare(t.Context(), action)
	check(t, err)
	outcome, err := move.Send(t.Context())
	check(t, err)
	return outcome.After
}

func clickOn(t testing.TB, w *Window, name string) *page.Snapshot {
	t.Helper()
	return act(t, w, journal.Action{Verb: step.Click, Element: controlNamed(t, look(t, w), name).Number, Target: name})
}
