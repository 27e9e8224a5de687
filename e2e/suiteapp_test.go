//go:build unix

package e2e

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWatchKeepsTheAppUpUntilItEnds(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	port := freePort(t)
	u.writeFiles(t, fmt.Sprintf(`-- errand.yaml --
url: 127.0.0.1:%d
start: echo started >> log; %s demo --serve --port %d
-- a.yaml --
task: Click Offline mode
-- b.yaml --
task: Frobnicate it
`, port, u.binary, port))

	ctx, cancel := context.WithTimeout(t.Context(), hangLimit)
	defer cancel()
	cmd := u.testCommand(ctx, "--watch", "--evidence", "none")
	stderr, err := cmd.StderrPipe()
	check(t, err)
	check(t, cmd.Start())
	lines := bufio.NewScanner(stderr)
	round := func() (printed string) {
		for lines.Scan() && !strings.HasPrefix(lines.Text(), "Watching") {
			printed += lines.Text() + "\n"
		}
		return printed
	}
	wantIn(t, round(), "b.yaml:1: cannot read")
	u.writeFiles(t, "-- b.yaml --\ntask: Click Design system\n")
	wantIn(t, round(), "2 passed")
	u.writeFiles(t, "-- b.yaml --\ntask: Click Legacy importer\n")
	wantIn(t, round(), "✓ b", "1 passed")

	check(t, cmd.Process.Signal(os.Interrupt))
	round()
	check(t, cmd.Wait())
	if log, _ := os.ReadFile(filepath.Join(u.folder, "log")); string(log) != "started\n" {
		t.Errorf("the start command's log is %q", log)
	}
	if connection, err := net.Dial("tcp", fmt.Sprintf("127.0.0.1:%d", port)); err == nil {
		_ = connection.Close()
		t.Error("the app is still running")
	}
}
