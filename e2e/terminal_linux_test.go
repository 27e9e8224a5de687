package e2e

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"sync/atomic"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// openTerminal returns the two ends of a pseudo-terminal.
func openTerminal(t *testing.T) (keyboard, program *os.File) {
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	check(t, err)
	t.Cleanup(func() { _ = keyboard.Close() })
	fd := int(keyboard.Fd())
	check(t, unix.IoctlSetPointerInt(fd, unix.TIOCSPTLCK, 0))
	check(t, unix.IoctlSetWinsize(fd, unix.TIOCSWINSZ, &unix.Winsize{Row: 24, Col: 200}))
	number, err := unix.IoctlGetInt(fd, unix.TIOCGPTN)
	check(t, err)
	program, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	check(t, err)
	return keyboard, program
}

// inTerminal runs a command on a terminal of its own, and types the keys when the screen first shows the cue.
func (u user) inTerminal(t *testing.T, cue, keys, command string, args ...string) (shown string, status int) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), hangLimit)
	defer cancel()
	keyboard, program := openTerminal(t)
	cmd := exec.CommandContext(ctx, command, args...)
	cmd.Dir, cmd.Env = u.folder, append(slices.Clip(u.env), "ERRAND_BROWSER="+u.browser, "TERM=xterm", "NO_COLOR=1")
	cmd.Stdin, cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = program, program, program, &syscall.SysProcAttr{Setsid: true, Setctty: true}
	check(t, cmd.Start())
	check(t, program.Close())
	var screen []byte
	for buffer, answered := make([]byte, 4096), false; ; {
		n, err := keyboard.Read(buffer)
		if err != nil {
			break // the program has ended
		}
		if screen = append(screen, buffer[:n]...); !answered && bytes.Contains(screen, []byte(cue)) {
			_, err = keyboard.WriteString(keys)
			check(t, err)
			answered = true
		}
	}
	_ = cmd.Wait() // the status tells
	return string(screen), cmd.ProcessState.ExitCode()
}

func TestApprovalInATerminal(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		keys            string
		status, deletes int
	}{"yes": {"y\r", 0, 1}, "Enter": {"\r", 1, 0}, "Ctrl-D": {"\x04", 3, 0}, "Ctrl-C": {"\x03", 130, 0}} {
		t.Run(name, func(t *testing.T) {
			var deletes atomic.Int32
			site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if r.Method == http.MethodPost {
					fmt.Fprint(w, "<h1>Drafts gone: ", deletes.Add(1), "</h1>")
					return
				}
				fmt.Fprint(w, `<!doctype html><form method="post"><button>Delete</button></form>`)
			}))
			t.Cleanup(site.Close)
			u := newUser(t).withModel(serveModel(t, script{turns: []string{`[{"do": "click", "target": "Delete"}, {"do": "task_complete", "text": "Drafts gone"}]`}}))
			screen, status := u.inTerminal(t, "[y/N]", c.keys, u.binary, "run", "--evidence", "none", "--url", site.URL, "Somehow sort out my drafts")
			if status != c.status || int(deletes.Load()) != c.deletes {
				t.Errorf("exit status %d, after %d deletions:\n%s", status, deletes.Load(), screen)
			}
		})
	}
}
