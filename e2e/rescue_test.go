//go:build unix

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

func TestRunsThatBreakOff(t *testing.T) {
	t.Parallel()
	u, site := newUser(t), serveGuestbook(t)
	wrapper, pidFile := filepath.Join(t.TempDir(), filepath.Base(u.browser)), filepath.Join(t.TempDir(), "pid")
	check(t, os.WriteFile(wrapper, fmt.Appendf(nil, "#!/bin/sh\necho $$ >'%s'\nexec '%s' \"$@\"\n", pidFile, u.browser), 0o755))
	u.browser = wrapper
	flags := []string{"--workers", "2", "--drain", "100ms"}
	s := u.startServing(t, flags...)

	for _, mishap := range []struct {
		name, cause, changing, sent string
		happen                      func()
	}{
		{"kill", "errand was killed", signing("stall-kill"), "stall-kill", func() {
			s.kill()
			s = u.startServing(t, flags...)
		}},
		{"crash", "the browser crashed", `Click "Sign at once"`, "stall-by-link", func() {
			text, err := os.ReadFile(pidFile)
			check(t, err)
			pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
			check(t, err)
			check(t, syscall.Kill(-pid, syscall.SIGKILL))
		}},
		{"drain", "errand was stopped", signing("stall-drain"), "stall-drain", func() {
			check(t, s.cmd.Process.Signal(syscall.SIGTERM))
			check(t, s.cmd.Wait())
			s = u.startServing(t, flags...)
		}},
	} {
		untouched := s.submit(t, site.url+"/stall/"+mishap.name, signing("again-"+mishap.name), withoutEvidence)
		changing := s.submit(t, site.url, mishap.changing, withoutEvidence)
		waiting := s.submit(t, site.url, signing("later-"+mishap.name), withoutEvidence)
		site.awaitStalls(t, 2)
		mishap.happen()

		s.wantEnd(t, untouched, "succeeded", false, "")
		s.wantEnd(t, changing, "failed", true, "done: "+mishap.cause)
		s.wantEnd(t, waiting, "succeeded", false, "")
		wantIn(t, s.want(t, 200, "GET /api/runs/"+untouched+"/events", "", "Last-Event-ID", "1"), "run_started", "started again: "+mishap.cause)
		s.wantEnd(t, s.submit(t, site.url, mishap.changing, `, "once": true`+withoutEvidence), "needs_input", true, "not safe to go on")
		site.wantOnce(t, "again-"+mishap.name, mishap.sent, "later-"+mishap.name)
	}

	// With time to drain, the run in hand is finished.
	s.kill()
	s = u.startServing(t, "--workers", "1", "--drain", "3m")
	inHand := s.submit(t, site.url, "Wait 1 second. "+signing("drained"), withoutEvidence)
	for strings.Contains(s.want(t, 200, "GET /api/runs/"+inHand+"?wait=0.02", ""), `"status":"queued"`) {
	}
	check(t, s.cmd.Process.Signal(syscall.SIGTERM))
	check(t, s.cmd.Wait())
	s = u.startServing(t, "--workers", "0")
	s.wantEnd(t, inHand, "succeeded", false, "")
}
