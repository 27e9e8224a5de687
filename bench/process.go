//go:build linux

package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// process is known by its start as well as its id, as ids are used again.
type process struct {
	id, parent int
	started    string
}

// adoptOrphans keeps daemons, and the browsers of tools that died, among this program's descendants.
func adoptOrphans() error { return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

func liveProcess(id int) (p process, alive bool) {
	stat := procFile(id, "stat")
	fields := strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:])
	if len(fields) < 20 || fields[0] == "Z" {
		return process{}, false
	}
	parent, _ := strconv.Atoi(fields[1])
	return process{id, parent, fields[19]}, true
}

func procFile(id int, name string) string {
	content, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", id, name))
	return string(content)
}

// family returns a process and its descendants, less the branches that start at one to leave out.
func family(root int, leaveOut func(process) bool) (members []process) {
	children := map[int][]process{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		id, _ := strconv.Atoi(entry.Name())
		if p, alive := liveProcess(id); alive && id == root {
			members = append(members, p)
		} else if alive {
			children[p.parent] = append(children[p.parent], p)
		}
	}
	for i := 0; i < len(members); i++ {
		for _, child := range children[members[i].id] {
			if leaveOut == nil || !leaveOut(child) {
				members = append(members, child)
			}
		}
	}
	return members
}

// stopFamily asks a process to leave, and then kills what remains of it and its descendants.
func stopFamily(root int, ask func()) {
	members := family(root, nil)
	ask()
	gone := func(p process) bool {
		now, alive := liveProcess(p.id)
		return !alive || now.started != p.started
	}
	for deadline := time.Now().Add(5 * time.Second); len(members) > 0 && time.Now().Before(deadline); {
		pause(context.Background(), 10*time.Millisecond)
		members = slices.DeleteFunc(members, gone)
	}
	kill(members)
}

// killDescendants leaves nothing running that this program started.
func killDescendants() {
	for range 10 {
		descendants := family(os.Getpid(), nil)[1:]
		if len(descendants) == 0 {
			return
		}
		kill(descendants)
		pause(context.Background(), 50*time.Millisecond)
	}
}

func kill(processes []process) {
	for _, p := range processes {
		_ = syscall.Kill(p.id, syscall.SIGKILL) // it may just have ended
	}
}

// ownMemory is the peak resident memory, in MB, of a tool's processes without its browser's.
func ownMemory(root int) (megabytes float64) {
	// No tool has this flag itself, and each gives it to its browser.
	isBrowser := func(p process) bool { return strings.Contains(procFile(p.id, "cmdline"), "--remote-debugging-") }
	for _, p := range family(root, isBrowser) {
		_, peak, _ := strings.Cut(procFile(p.id, "status"), "VmHWM:")
		var kibibytes float64
		_, _ = fmt.Sscan(peak, &kibibytes)
		megabytes += kibibytes * 1024 / 1e6
	}
	return megabytes
}

// workplace is a folder and an environment that hold none of the user's settings, keys or proxies.
type workplace struct {
	folder string
	env    []string
}

func newWorkplace(folder string, env ...string) (workplace, error) {
	base := []string{"PATH=" + os.Getenv("PATH"), "HOME=" + folder, "TMPDIR=" + folder, "LANG=C.UTF-8"}
	return workplace{folder, append(base, env...)}, os.MkdirAll(folder, 0o700)
}

func (w workplace) path(name string) string { return filepath.Join(w.folder, name) }

// command makes a process that Ctrl-C does not reach, so that the harness can stop things in order.
func (w workplace) command(ctx context.Context, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = w.folder, w.env, time.Second
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error {
		kill(family(cmd.Process.Pid, nil))
		return nil
	}
	return cmd
}

// output runs a command to its end.
func output(ctx context.Context, cmd *exec.Cmd) (string, error) {
	var out, complaints strings.Builder
	cmd.Stdout, cmd.Stderr = &out, &complaints
	err := cmd.Run()
	switch {
	case ctx.Err() != nil:
		return "", context.Cause(ctx)
	case err != nil:
		return "", fmt.Errorf("%s: %w: %s %s", filepath.Base(cmd.Path), err, tail(complaints.String()), tail(out.String()))
	}
	return out.String(), nil
}

func tail(text string) string { return strings.TrimSpace(text[max(0, len(text)-800):]) }
