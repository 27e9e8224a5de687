//go:build unix

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
)

// emulatedFlow is given a zone by its file, and is to be given a language by whoever runs it.
const emulatedFlow = `-- flow.yaml --
url: %s
locale: es
timezone: Asia/Tokyo
task: Verify that the page shows "{{want}}"
-- rows.csv --
want
de Asia/Tokyo
de Asia
`

// serveEmulation shows the browser's language and time zone.
func serveEmulation(t *testing.T) string {
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<!doctype html><body><script>document.write(navigator.language, " ", Intl.DateTimeFormat().resolvedOptions().timeZone)</script>`)
	}))
	t.Cleanup(site.Close)
	return site.URL
}

func (u user) wantEmulatedBatch(t *testing.T, says string) {
	t.Helper()
	u.writeFiles(t, fmt.Sprintf(emulatedFlow, serveEmulation(t)))
	said, err := u.command(t, "flow", "run", "flow.yaml", "--each", "rows.csv", "--out", "out.csv", "--locale", "de", "--evidence", "none").CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	wantIn(t, string(said), says)
	wantIn(t, u.readFile(t, "out.csv"), "de Asia/Tokyo,succeeded", "de Asia,succeeded")
}

func TestEmulationInABatch(t *testing.T) {
	t.Parallel()
	newUser(t).wantEmulatedBatch(t, "2 succeeded")
}

func TestEmulationOnWorkers(t *testing.T) {
	t.Parallel()
	f := newFleet(t, nil)
	u, worker := f.user(), f.worker()
	u.wantEmulatedBatch(t, "over 1 worker")
	result := u.test(t, "flow.yaml", "--locale", "fr", "--var", "want=fr Asia/Tokyo", "--evidence", "none")
	result.want(t, 0, "flow passed 1")
	wantIn(t, worker.said(), result.Tests[0].Run)
}

func TestEmulationInAQueuedRun(t *testing.T) {
	t.Parallel()
	s, site := newUser(t).startServing(t), serveEmulation(t)
	id := s.submit(t, site, `Verify that the page shows "de Asia/Tokyo"`, `, "emulation": {"locale": "de", "timezone": "Asia/Tokyo"}`)
	s.wantEnd(t, id, "succeeded", false, "")
	s.want(t, 400, "POST /api/runs", fmt.Sprintf(`{"url": %q, "task": "Reload the page", "emulation": {"device": "toaster"}}`, site))
}
