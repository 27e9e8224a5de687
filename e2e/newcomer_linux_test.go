package e2e

import (
	"context"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
	"github.com/errand/errand/internal/frontend/demo"
)

const nobody = 65534

// newcomer is an ordinary user with an empty home, who has none of errand's settings and nothing of the checkout.
type newcomer struct {
	// shelf is a folder for programs, which the newcomer can read.
	home, shelf string
	env         []string
}

func arrive(t *testing.T) newcomer {
	// The folders of t.TempDir are closed to other users.
	shelf, err := os.MkdirTemp("", "errand-newcomer-")
	check(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(shelf) })
	n := newcomer{home: filepath.Join(shelf, "home"), shelf: shelf}
	check(t, os.Chmod(shelf, 0o755))
	check(t, os.Mkdir(n.home, 0o700))
	if os.Geteuid() == 0 {
		check(t, os.Chown(n.home, nobody, nobody))
	}
	n.env = []string{"HOME=" + n.home, "DBUS_SESSION_BUS_ADDRESS=", "PATH=" + filepath.Dir(chromiumtest.Path(t)) + ":/usr/bin:/bin"}
	return n
}

// try runs a program in the newcomer's home, and returns all that it printed.
func (n newcomer) try(t *testing.T, program string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(t.Context(), hangLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = n.home, n.env, 10*time.Second
	if os.Geteuid() == 0 {
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func (n newcomer) do(t *testing.T, program string, args ...string) string {
	t.Helper()
	output, err := n.try(t, program, args...)
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", program, args, err, output)
	}
	return output
}

// take copies a program onto the shelf.
func (n newcomer) take(t *testing.T, program string) string {
	content, err := os.ReadFile(program)
	check(t, err)
	return n.shelve(t, filepath.Base(program), content)
}

func (n newcomer) shelve(t *testing.T, name string, content []byte) string {
	// A child that another test forks meanwhile would hold the file open, and it could not be run.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	path := filepath.Join(n.shelf, name)
	check(t, os.WriteFile(path, content, 0o755))
	check(t, os.Chmod(path, 0o755))
	return path
}

// heed does as the doctor says where the machine allows no sandbox.
func (n *newcomer) heed(t *testing.T, errand string) {
	if said, err := n.try(t, errand, "doctor"); err != nil && strings.Contains(said, "set ERRAND_SANDBOX=false") {
		t.Log("Chromium's sandbox cannot be used here:\n", said)
		n.env = append(n.env, "ERRAND_SANDBOX=false")
	}
}

func serveTracker(t *testing.T) string {
	server := httptest.NewServer(demo.Handler())
	t.Cleanup(server.Close)
	return server.URL
}

func (n newcomer) doesTheMainJob(t *testing.T, errand string) {
	n.heed(t, errand)
	tracker := serveTracker(t)
	n.do(t, errand, "run", "--url", tracker, "--app", "Tracker", demo.Task)
	wantProjects(t, tracker, "Backend API, Planned, Urgent")
	n.do(t, "ls", "dataset/tracker/create_project/guide.html", ".local/share/errand/errand.db")
}

func TestAsAnOrdinaryUser(t *testing.T) {
	t.Parallel()
	built, err := errandBinary()
	check(t, err)
	n := arrive(t)
	errand := n.take(t, built)
	n.doesTheMainJob(t, errand)

	// These flags leave Chromium as it is where the system forbids user namespaces.
	confined := n.shelve(t, "browser", []byte("#!/bin/sh\nexec '"+chromiumtest.Path(t)+"' --disable-namespace-sandbox --disable-setuid-sandbox \"$@\"\n"))
	said, _ := n.try(t, "env", "ERRAND_BROWSER="+confined, "ERRAND_SANDBOX=true", errand, "demo")
	wantIn(t, said, "could not set up its sandbox", "set ERRAND_SANDBOX=false")
	n.do(t, "env", "ERRAND_BROWSER="+confined, "ERRAND_SANDBOX=false", errand, "doctor")
}
