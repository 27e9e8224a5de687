package compat

import (
	"bufio"
	"bytes"
	"flag"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	_ "github.com/errand/errand/cluster" // as the command does
	"github.com/errand/errand/internal/frontend/cli"
)

var givenBinary = flag.String("errand", "", "test this binary, and not the command as it is compiled into the test")

// With this variable the test is the command, which spares building one.
const beErrand = "COMPAT_BE_ERRAND"

func TestMain(m *testing.M) {
	if os.Getenv(beErrand) != "" {
		os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
	}
	m.Run()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// user has a working folder with a home in it, and none of the developer's settings.
type user struct {
	folder string
	env    []string
	stdin  string
}

func newUser(t *testing.T) user {
	folder := t.TempDir()
	env := []string{beErrand + "=1", "ERRAND_HOME=" + filepath.Join(folder, "home"), "ERRAND_MODEL=none", "TZ=UTC", "DBUS_SESSION_BUS_ADDRESS="}
	for _, name := range []string{"PATH", "HOME", "TMPDIR", "XDG_CACHE_HOME", "SystemRoot", "LocalAppData"} {
		env = append(env, name+"="+os.Getenv(name))
	}
	return user{folder: folder, env: env}
}

func (u user) with(env ...string) user {
	u.env = slices.Concat(u.env, env)
	return u
}

func (u user) path(name string) string { return filepath.Join(u.folder, name) }

func (u user) read(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(u.path(name))
	check(t, err)
	return string(content)
}

func (u user) command(t *testing.T, args ...string) *exec.Cmd {
	binary, err := os.Executable()
	if *givenBinary != "" {
		binary, err = filepath.Abs(*givenBinary)
	}
	check(t, err)
	cmd := exec.CommandContext(t.Context(), binary, args...)
	cmd.Dir, cmd.Env, cmd.Stdin = u.folder, u.env, strings.NewReader(u.stdin)
	return cmd
}

func (u user) try(t *testing.T, args ...string) (stdout, stderr string, err error) {
	var complaints bytes.Buffer
	cmd := u.command(t, args...)
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	return string(out), complaints.String(), err
}

// errand returns the output of a command that must succeed.
func (u user) errand(t *testing.T, args ...string) string {
	t.Helper()
	stdout, stderr, err := u.try(t, args...)
	if err != nil {
		t.Fatalf("errand %q: %v\n%s", args, err, stderr)
	}
	return stdout
}

// server is the address of a running "errand serve".
type server string

func (u user) serve(t *testing.T, flags ...string) (s server, stop func()) {
	cmd := u.command(t, append([]string{"serve", "--addr", "127.0.0.1:0"}, flags...)...)
	stdout, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	stop = func() {
		if cmd.Process.Signal(os.Interrupt) != nil {
			_ = cmd.Process.Kill()
		}
		_ = cmd.Wait()
	}
	t.Cleanup(stop)
	line, err := bufio.NewReader(stdout).ReadString('\n')
	check(t, err)
	return server(strings.TrimSpace(line)), stop
}

func (s server) ask(t *testing.T, method, path, body string) string {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, string(s)+path, strings.NewReader(body))
	check(t, err)
	response, err := http.DefaultClient.Do(request)
	check(t, err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode >= http.StatusBadRequest {
		t.Fatalf("%s %s: %s, %v: %s", method, path, response.Status, err, content)
	}
	return string(content)
}
