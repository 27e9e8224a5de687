package e2e

import (
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
)

func TestAnotherUserOfTheMachineNeedsTheToken(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("curl"); err != nil || os.Geteuid() != 0 {
		chromiumtest.Skip(t, "it takes curl, and root to run that as another user")
	}
	const me, other = 0, 54321
	ask := func(user uint32, status string, args ...string) string {
		t.Helper()
		curl := exec.CommandContext(t.Context(), "curl", append([]string{"-qs", "-w", "\n%{http_code}"}, args...)...)
		curl.Dir, curl.Env, curl.SysProcAttr = "/", []string{}, &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: user, Gid: user}}
		reply, err := curl.Output()
		if err != nil || !strings.HasSuffix(string(reply), "\n"+status) {
			t.Errorf("user %d, %q: want %s, got %s (%v)", user, args, status, reply, err)
		}
		return string(reply)
	}
	u := newUser(t)
	s := u.startServing(t, "--workers", "0")
	wantIn(t, ask(other, "403", s.address+"/api/runs"), "ERRAND_TOKEN")
	ask(other, "403", s.address+"/api/runs", "-d", `{"task": "Click Send", "url": "`+serveGuestbook(t).url+`"}`)
	ask(other, "403", s.address+"/mcp", "-d", "{}")
	ask(other, "200", s.address+"/api/health")
	if list := ask(me, "200", s.address+"/api/runs"); strings.Contains(list, "Click Send") {
		t.Errorf("the other user's run was queued: %s", list)
	}

	token := strings.Repeat("0123456789abcdef", 2)
	u.env = append(u.env, "ERRAND_TOKEN="+token)
	ask(other, "200", u.startServing(t, "--workers", "0").address+"/api/runs", "-H", "Authorization: Bearer "+token)
}
