//go:build freeze

package compat

import (
	"archive/zip"
	"bytes"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/errand/errand/internal/harness/services/servicestest"
)

var freeze = flag.String("freeze", "", "make a frozen home, flow and recording under this name, with the binary of -errand")

// TestFreeze is how the fixtures are made. It needs Linux and rrweb.
func TestFreeze(t *testing.T) {
	u, site := newUser(t).atDesk(t)
	// The journal has the path of each download, and this one says nothing of the machine.
	u = u.with("ERRAND_HOME=/proc/self/cwd/home")
	run := func(u user, args ...string) {
		u.errand(t, append([]string{"run", "--viewport", "400x300"}, args...)...)
	}
	u.errand(t, "apps", "add", "Desk", deskURL)
	u.stdin = deskPassword
	u.errand(t, "secrets", "set", "desk", "--site", "desk.localhost")
	u.stdin = ""
	run(u, "--url", deskURL+"door", signingIn)
	run(u, "--app", "Desk", "--var", "title=Chair", "--once", writing)
	run(u, "--app", "Desk", "Click Export")
	if _, _, err := u.try(t, "run", "--app", "Desk", "--evidence", "none", "--max-retries", "1", "Click Escalate"); err == nil {
		t.Fatal("want a run that fails")
	}
	run(u.withModel(t), "--app", "Desk", "--var", "title=Lamp", lodging)
	site.wantHeard(t, "signed in", "ada: Chair", "ada: Lamp")
	u.errand(t, "flow", "save", "last", "kept/ticket.yaml")
	u.errand(t, "export", "last", "--out", "kept/ticket.vbrec")
	s, stop := u.serve(t, "--workers", "0")
	s.ask(t, http.MethodPost, "/api/runs", fmt.Sprintf(`{"task": %q, "app": "Desk", "vars": {"title": "Queued"}, "evidence": "none"}`, writing))
	stop()

	check(t, os.CopyFS(u.path("kept/home"), os.DirFS(u.path("home"))))
	u.pack(t, u.tell(t), frozenPath("frozen", *freeze))
}

// pack makes an archive of the folder "kept", and of what errand has said.
func (u user) pack(t *testing.T, said map[string]string, path string) {
	check(t, os.Mkdir(u.path("kept/said"), 0o755))
	for name, text := range said {
		if strings.Contains(text, u.folder) || strings.Contains(text, deskPassword) {
			t.Fatalf("%s holds a path of this machine, or the password", name)
		}
		check(t, os.WriteFile(u.path("kept/said/"+name), []byte(text), 0o644))
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	check(t, errors.Join(archive.AddFS(os.DirFS(u.path("kept"))), archive.Close()))
	// One that is there already stays as it is, for good.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	check(t, err)
	_, err = packed.WriteTo(file)
	check(t, errors.Join(err, file.Close()))
}

// TestFreezeShared moves the frozen home of that name into a shared store, and freezes that too.
func TestFreezeShared(t *testing.T) {
	d := servicestest.New(t)
	u := thaw(t, frozenPath("frozen", *freeze))
	s, stop := u.serve(t, "--workers", "0")
	s.ask(t, http.MethodPost, "/api/runs/"+u.runs(t)[0].ID+"/cancel", "") // a queued run does not move
	stop()
	u = u.inCluster(d)
	u.errand(t, "migrate", u.path("home"))
	u.errand(t, "schedules", "add", "ticket.yaml", "--var", "title=Yearly", "--cron", "0 0 29 2 *", "--zone", "Europe/Oslo")
	s, stop = u.serve(t, "--workers", "0")
	s.ask(t, http.MethodPost, "/api/runs", fmt.Sprintf(`{"task": %q, "app": "Desk", "vars": {"title": "Shared"}, "evidence": "none"}`, writing))
	stop()
	said := u.tellShared(t)
	check(t, os.CopyFS(u.path("kept/files"), os.DirFS(u.path("files"))))
	check(t, os.WriteFile(u.path("kept/database.sql"), dump(t, d), 0o644))
	u.pack(t, said, frozenPath("frozen-shared", *freeze))
}
