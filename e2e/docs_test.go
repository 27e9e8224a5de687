package e2e

import (
	"bufio"
	"context"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
	"github.com/errand/errand/internal/export/rrweb/rrwebtest"
	"github.com/errand/errand/internal/tools/manual"
)

// notRun says which commands of the manual are not run here, and why. internal/frontend/cli still parses their calls of errand.
var notRun = []struct{ pattern, reason string }{
	{`Linear|Notion|https://\w+\.example\.com|"On shop\.example\.com|"\$URL"`, "it needs a site on the internet"},
	{`_API_KEY=|OPENAI_BASE_URL=|doctor --model|furthest along|How far along|with test data|File a bug`, "it needs a model"},
	{`Sign in as`, "the practice tracker has no sign-in; signin.txtar of cmd/errand does the same"},
	{`plans show \w+|stock\.yaml`, "it names what the reader has made"},
	{`errand worker|\.services/env`, "it needs the three services; TestCluster does the same"},
	{`^docker `, "it needs a Docker engine"},
	{`^claude `, "it needs that client; TestMCP does the same"},
	{`^go run \./examples/`, "TestExamples runs it"},
	{`^go (mod edit|get) |^cd dist|^tar |^errand_|\.local/bin|^make (demo|build$|release)`, `"make test-install" does the same`},
	{`^make |^go test `, "it builds, tests or measures errand itself"},
	{`^(\./)?errand record`, "it waits for a person; TestDemonstrations plays one"},
	{`^errand setup`, "it may install programs"},
}

func excuseFor(line string) int {
	return slices.IndexFunc(notRun, func(e struct{ pattern, reason string }) bool { return regexp.MustCompile(e.pattern).MatchString(line) })
}

func readManual(t *testing.T) []manual.Page {
	pages, err := manual.Read(os.DirFS(".."))
	check(t, err)
	return pages
}

func readPage(t *testing.T, path string) manual.Page {
	pages := readManual(t)
	return pages[slices.IndexFunc(pages, func(p manual.Page) bool { return p.Path == path })]
}

func TestManual(t *testing.T) {
	t.Parallel()
	used := map[int]bool{}
	for _, page := range readManual(t) {
		for _, line := range page.Commands {
			used[excuseFor(line)] = true
		}
		// TestExamples also looks at what these did.
		if len(page.Commands) > 0 && page.Path != "examples/README.md" {
			t.Run(filepath.Base(page.Path), func(t *testing.T) {
				t.Parallel()
				newReader(t).follow(t, page)
			})
		}
	}
	for i, excuse := range notRun {
		if !used[i] {
			t.Errorf("no command matches /%s/; take it out of notRun", excuse.pattern)
		}
	}
}

// reader types the manual's commands into a shell, in a folder that has the examples.
type reader struct {
	user
	// tracker and server stand in for localhost:3000 and localhost:8080.
	tracker, server string
}

func newReader(t *testing.T) *reader {
	for _, program := range []string{"bash", "curl", "jq", "openssl"} {
		if _, err := exec.LookPath(program); err != nil {
			chromiumtest.Skip(t, err.Error())
		}
	}
	rrwebtest.Need(t)
	// A command that should be in notRun must not reach the site that it names.
	r := &reader{user: newUser(t).withBrowserFlag(t, `'--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'`)}
	r.env = append(r.env, "ERRAND_BROWSER="+r.browser, "PATH="+r.folder+":"+os.Getenv("PATH"), "DBUS_SESSION_BUS_ADDRESS=")
	check(t, os.Symlink(r.binary, filepath.Join(r.folder, "errand")))
	r.tracker = r.start(t, "errand demo --serve --port 0")

	flows, err := filepath.Glob("../examples/flows/*.*")
	check(t, err)
	for _, pattern := range []string{"../examples/suite/*.*", "../examples/suite/tests/*.*"} {
		paths, err := filepath.Glob(pattern)
		check(t, err)
		flows = append(flows, paths...)
	}
	files := map[string]string{
		"playwright/.auth/user.json": `{"cookies": [], "origins": [{"origin": "http://localhost:3000", "localStorage": [{"name": "token", "value": "abc"}]}]}`,
		".variables":                 "",
	}
	for _, path := range flows {
		content, err := os.ReadFile(path)
		check(t, err)
		files[strings.TrimPrefix(path, "../")] = string(content)
	}
	for name, content := range files {
		path := filepath.Join(r.folder, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o755))
		check(t, os.WriteFile(path, []byte(r.localise(content)), 0o644))
	}
	return r
}

func (r *reader) localise(text string) string {
	return strings.NewReplacer("localhost:3000", strings.TrimPrefix(r.tracker, "http://"), "localhost:8080", strings.TrimPrefix(r.server, "http://")).Replace(text)
}

// follow runs a page's commands in order, and returns all that they printed on stdout.
func (r *reader) follow(t *testing.T, page manual.Page) (stdout string) {
	for _, line := range page.Commands {
		if i := excuseFor(line); i >= 0 {
			t.Logf("not run, as %s: %s", notRun[i].reason, line)
			continue
		}
		t.Log("run:", line)
		switch line = strings.TrimSuffix(line, " &"); {
		case strings.HasSuffix(line, "errand demo --serve"):
			// Every reader has started with that.
		case strings.HasSuffix(line, "errand serve"):
			r.server = r.start(t, line+" --addr 127.0.0.1:0")
		case strings.Contains(line, "errand replay "):
			r.start(t, line+" --no-open")
		default:
			stdout += r.enter(t, line)
		}
	}
	return stdout
}

func (r *reader) shell(ctx context.Context, script string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "bash", "-e", "-o", "pipefail", "-c", script)
	cmd.Dir, cmd.Env, cmd.WaitDelay = r.folder, r.env, 10*time.Second
	return cmd
}

// enter runs a line, which must succeed, and keeps its variables for the next.
func (r *reader) enter(t *testing.T, line string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), hangLimit)
	defer cancel()
	var stderr strings.Builder
	cmd := r.shell(ctx, "set -a; . ./.variables\n"+r.localise(line)+"\nstatus=$?; export -p > .variables; exit $status")
	// What a command asks for is a secret, and this one is also a TOTP key.
	cmd.Stdin, cmd.Stderr = strings.NewReader("JBSWY3DPEHPK3PXPJBSWY3DPEHPK3PXP\n"), &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", line, err, stdout, &stderr)
	}
	return string(stdout)
}

// start runs a command that serves until the test ends, and returns the address that it prints, which must answer.
func (r *reader) start(t *testing.T, line string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := r.shell(t.Context(), "exec "+line)
	cmd.Stderr, cmd.Cancel = &stderr, func() error { return cmd.Process.Signal(os.Interrupt) }
	stdout, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	address, err := bufio.NewReader(stdout).ReadString('\n')
	if address = strings.TrimSpace(address); err != nil {
		t.Fatalf("%s: %v\n%s", line, cmd.Wait(), &stderr)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	reply, err := http.Get(address)
	check(t, err)
	if reply.Body.Close(); reply.StatusCode != http.StatusOK {
		t.Fatalf("%s answers %s", line, reply.Status)
	}
	return address
}
