package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
	"github.com/errand/errand/internal/harness/services/servicestest"
)

// waitTimeout bounds waits that end at once unless something is broken.
const waitTimeout = time.Minute

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"errand": main}) }

func TestWithoutABrowser(t *testing.T) { runScripts(t, "testdata/plain", "no-such-browser") }

func TestInABrowser(t *testing.T) { runScripts(t, "testdata/browser", chromiumtest.Path(t)) }

type siteKey struct{}

func runScripts(t *testing.T, folder, browser string) {
	testscript.Run(t, testscript.Params{
		Dir:                 folder,
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			shop := newSite()
			server := httptest.NewServer(shop)
			env.Defer(server.Close)
			env.Values[siteKey{}] = shop
			env.Setenv("SITE", server.URL)
			env.Setenv("DEAD_SITE", servicestest.DeadURL(t))
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("DBUS_SESSION_BUS_ADDRESS", "") // not the developer's keyring
			env.Setenv("ERRAND_HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("ERRAND_BROWSER", browser)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "result": result, "nowhere": nowhere, "midway": midway, "orders": orders,
		},
	})
}

func statusOf(ts *testscript.TestScript, err error) string {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return strconv.Itoa(exit.ExitCode())
	}
	ts.Check(err)
	return "0"
}

// exits STATUS PROGRAM ARG... runs a program and checks its exit status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	if status := statusOf(ts, ts.Exec(args[1], args[2:]...)); status != args[0] {
		ts.Fatalf("the exit status is %s", status)
	}
}

// result STATUS checks that stdout is one JSON object, with this status.
func result(ts *testscript.TestScript, _ bool, args []string) {
	var printed struct{ Status string }
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &printed))
	if printed.Status != args[0] {
		ts.Fatalf("the status is %q", printed.Status)
	}
}

// nowhere TEXT checks that no file or file name under the script's folder has the text, packed or not.
func nowhere(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(filepath.WalkDir(ts.MkAbs("."), func(path string, _ fs.DirEntry, err error) error {
		if bytes.Contains(unpacked(path), []byte(args[0])) || strings.Contains(path, args[0]) {
			ts.Fatalf("%s has it", path)
		}
		return err
	}))
}

// unpacked reads a file, and as much of a gzipped one as is whole.
func unpacked(path string) []byte {
	content, _ := os.ReadFile(path)
	if plain, err := gzip.NewReader(bytes.NewReader(content)); err == nil {
		content, _ = io.ReadAll(plain)
	}
	return content
}

// orders N checks how many orders the site has received.
func orders(ts *testscript.TestScript, _ bool, args []string) {
	if got := strconv.Itoa(int(ts.Value(siteKey{}).(*site).orders.Load())); got != args[0] {
		ts.Fatalf("the site has %s orders", got)
	}
}

// midway SIGNAL STATUS ARG... runs errand until its order is with the site,
// checks that the run is listed as running, sends the signal, and checks the
// exit status (-1 for none) and that no browser is left.
func midway(ts *testscript.TestScript, _ bool, args []string) {
	cmd := exec.Command("errand", args[2:]...)
	cmd.Dir = ts.MkAbs(".")
	for _, name := range []string{"PATH", "HOME", "TMPDIR", "ERRAND_HOME", "ERRAND_BROWSER"} {
		cmd.Env = append(cmd.Env, name+"="+ts.Getenv(name))
	}
	var stdout bytes.Buffer
	cmd.Stdout = &stdout
	ts.Check(cmd.Start())
	ts.Defer(func() { _ = cmd.Process.Kill() })
	select {
	case <-ts.Value(siteKey{}).(*site).ordered:
	case <-time.After(waitTimeout):
		ts.Fatalf("the order never came")
	}
	lister := exec.Command("errand", "runs", "--limit", "1")
	lister.Dir, lister.Env = cmd.Dir, cmd.Env
	if listed, err := lister.Output(); !bytes.Contains(listed, []byte("running")) {
		ts.Fatalf("the live run is listed as %s, %v", listed, err)
	}
	if len(browsersUnder(cmd.Dir)) == 0 {
		ts.Fatalf("found no browser while the run was live, so finding none later would prove nothing")
	}

	ts.Check(cmd.Process.Signal(map[string]syscall.Signal{"INT": syscall.SIGINT, "KILL": syscall.SIGKILL}[args[0]]))
	if status := statusOf(ts, cmd.Wait()); status != args[1] {
		ts.Fatalf("the exit status is %s", status)
	}
	_, _ = stdout.WriteTo(ts.Stdout())
	for deadline := time.Now().Add(waitTimeout); len(browsersUnder(cmd.Dir)) > 0; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			ts.Fatalf("left behind: %q", browsersUnder(cmd.Dir))
		}
	}
}

// browsersUnder lists the processes whose profile is in the folder. It needs Linux.
func browsersUnder(folder string) []string {
	var found []string
	commands, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range commands {
		if command, _ := os.ReadFile(path); bytes.Contains(command, []byte("--user-data-dir="+folder+"/")) {
			found = append(found, path)
		}
	}
	return found
}
