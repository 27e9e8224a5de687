//go:build unix

package browser

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
)

// connect hands the browser its pipes, and a process group of its own so that
// Ctrl-C reaches errand alone, which then ends the run in order.
func connect(command *exec.Cmd, input, output *os.File) {
	command.ExtraFiles = []*os.File{input, output}
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
}

func kill(browser *os.Process) { _ = syscall.Kill(-browser.Pid, syscall.SIGKILL) }

func alive(pid int) bool { return !errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) }

// askToQuit has the browser end as it does from its menu, with all written to disk.
func askToQuit(browser *os.Process) { _ = browser.Signal(os.Interrupt) }
