package e2e

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"sync/atomic"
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
			keyboard, program := openTerminal(t)
			cmd := exec.CommandContext(t.Context(), u.binary, "run", "--evidence", "none", "--url", site.URL, "Somehow sort out my drafts")
			cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stdout, cmd.Stderr = u.folder, append(u.env, "ERRAND_BROWSER="+u.browser, "TERM=xterm"), program, program, program
			check(t, cmd.Start())
			check(t, program.Close())
			var screen []byte
			for buffer, answered := make([]byte, 4096), false; ; {
				n, err := keyboard.Read(buffer)
				if err != nil {
					break // the program has ended
				}
				if screen = append(screen, buffer[:n]...); !answered && bytes.Contains(screen, []byte("[y/N]")) {
					_, err = keyboard.WriteString(c.keys)
					check(t, err)
					answered = true
				}
			}
			if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != c.status || int(deletes.Load()) != c.deletes {
				t.Errorf("%s, after %d deletions:\n%s", cmd.ProcessState, deletes.Load(), screen)
			}
		})
	}
}
