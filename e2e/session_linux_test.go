package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
)

const faultyGuestbook = `<!doctype html><title>Guestbook</title><link rel=icon href="data:,"><h1>Guestbook</h1><img src=/door.png alt="The door">
<label>Password <input type=password></label><p id=count>0 waves</p>
<button onclick="count.textContent = '1 wave'; tally.add()">Wave</button>
<button onclick="fetch('/erase', {method: 'POST'})">Delete all entries</button><script>fetch('/entries')</script>`

// shell is a coding agent's, in a folder of its user's.
type shell struct {
	user
	t *testing.T
}

func (s shell) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, s.binary, args...)
	cmd.Dir, cmd.Env = s.folder, append(s.env[:len(s.env):len(s.env)], "ERRAND_BROWSER="+s.browser)
	return cmd
}

// want has no WaitDelay, so it also shows that the session's process keeps none of the command's streams.
func (s shell) want(status int, pattern string, args ...string) string {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), hangLimit)
	defer cancel()
	cmd := s.command(ctx, args...)
	out, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status || !regexp.MustCompile("(?s)"+pattern).Match(out) {
		s.t.Fatalf("errand %q: want status %d and /%s/; got %s:\n%s", args, status, pattern, cmd.ProcessState, out)
	}
	return string(out)
}

func TestSessionCommands(t *testing.T) {
	t.Parallel()
	var erased, slowed atomic.Int32
	arrived, release := make(chan struct{}, 8), make(chan struct{})
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/":
			fmt.Fprint(w, faultyGuestbook)
		case "/slow":
			slowed.Add(1)
			arrived <- struct{}{}
			select {
			case <-release:
			case <-r.Context().Done():
			}
			fmt.Fprint(w, "<!doctype html><h1>At last</h1>")
		case "/erase":
			erased.Add(1)
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(site.Close)
	const password = "walnut-7c41e9"
	s := shell{newUser(t), t}
	s.env = append(s.env, "ERRAND_SECRET_BOOK="+password, "ERRAND_SITES_BOOK=127.0.0.1")
	below := s
	below.folder = filepath.Join(s.folder, "tests")
	check(t, os.Mkdir(below.folder, 0o700))
	check(t, os.Mkdir(filepath.Join(s.folder, ".git"), 0o700))
	t.Cleanup(func() { s.want(0, "", "session", "close") })

	s.want(2, "--viewport", "session", "start", "--viewport", "wide")
	s.want(0, `button "Wave"`, "session", "open", site.URL)
	s.want(2, "no run is open", "session", "snapshot", "--session", "other")
	s.want(0, "", "session", "close", "--session", "other")
	s.want(0, "1. verified.*2. faulty.*tally is not defined", "session", "act", "Type {{secret.book}} into Password", "Click Wave")
	s.want(3, `"status": "needs_input"`, "session", "act", "--json", "Click Delete all entries")
	s.want(0, "/entries: 404", "session", "inspect", "network")
	below.want(0, "Saved", "session", "save-test", "wave.yaml")
	below.want(2, "takes uploads from", "session", "act", "Upload wave.yaml to Photo")
	picture := strings.TrimSpace(s.want(0, `\.png`, "session", "screenshot"))
	if content, err := os.ReadFile(picture); err != nil || !strings.HasPrefix(string(content), "\x89PNG") {
		t.Errorf("%s is no picture (%v)", picture, err)
	}
	s.want(1, "tally is not defined.*/entries.*door", "test", "tests/wave.yaml")

	// A shell that runs out of time ends the command, and not its work.
	slow := s.command(t.Context(), "session", "open", site.URL+"/slow")
	check(t, slow.Start())
	<-arrived
	check(t, slow.Process.Signal(syscall.SIGTERM))
	_ = slow.Wait()
	close(release)
	if s.want(0, "At last", "session", "result"); slow.ProcessState.ExitCode() != 130 || slowed.Load() != 1 || erased.Load() != 0 {
		t.Errorf("the command ended with %s; the site was asked %d times, and erased %d times", slow.ProcessState, slowed.Load(), erased.Load())
	}

	var list struct{ Sessions []struct{ PID int } }
	check(t, json.Unmarshal([]byte(s.want(0, "running", "session", "list", "--json")), &list))
	process := fmt.Sprint("/proc/", list.Sessions[0].PID)
	if line, err := os.ReadFile(process + "/cmdline"); err != nil || strings.Contains(string(line), password) {
		t.Errorf("the session runs as %q (%v)", line, err)
	}
	profiles := filepath.Join(os.TempDir(), fmt.Sprintf("errand-*-%d-*", list.Sessions[0].PID))
	before, _ := filepath.Glob(profiles)
	s.want(0, "is closed", "session", "close")
	after, _ := filepath.Glob(profiles)
	files, _ := os.ReadDir(filepath.Join(s.folder, "home", "sessions"))
	if _, err := os.Stat(filepath.Dir(picture)); err == nil || len(files) > 0 || len(before) != 1 || len(after) > 0 {
		t.Errorf("left behind: the files %v, the browser's profiles %v of %v, the socket's folder: %t", files, after, before, err == nil)
	}
}
