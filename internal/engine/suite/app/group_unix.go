//go:build unix

package app

import (
	"os"
	"os/exec"
	"syscall"
)

// group is a shell in a process group of its own.
type group struct {
	shell *exec.Cmd
	// lifeline is closed by the system if errand is killed.
	lifeline *os.File
}

// watched runs its argument beside a watchdog, which ends the group once the lifeline closes.
const watched = `(trap '' TERM; read -r _ <&3; kill -TERM 0; sleep 5; kill -KILL 0) >/dev/null 2>&1 &
exec sh -c "$1" 3<&-`

func startGroup(line, folder string, output *os.File) (group, error) {
	watchdogEnd, lifeline, err := os.Pipe()
	if err != nil {
		return group{}, err
	}
	defer func() { _ = watchdogEnd.Close() }()
	shell := exec.Command("sh", "-c", watched, "sh", line)
	shell.Dir, shell.Stdout, shell.Stderr, shell.ExtraFiles = folder, output, output, []*os.File{watchdogEnd}
	shell.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err = shell.Start(); err != nil {
		_ = lifeline.Close()
	}
	return group{shell, lifeline}, err
}

func (g group) terminate() { _ = syscall.Kill(-g.shell.Process.Pid, syscall.SIGTERM) }

func (g group) kill() {
	_ = syscall.Kill(-g.shell.Process.Pid, syscall.SIGKILL)
	_ = g.lifeline.Close()
}
