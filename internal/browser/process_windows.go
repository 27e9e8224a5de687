package browser

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"
)

// connect hands the browser its pipes, and a process group of its own so that
// Ctrl-C reaches errand alone, which then ends the run in order.
func connect(command *exec.Cmd, input, output *os.File) {
	command.Args = append(command.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", input.Fd(), output.Fd()))
	command.SysProcAttr = &syscall.SysProcAttr{
		CreationFlags:              syscall.CREATE_NEW_PROCESS_GROUP,
		AdditionalInheritedHandles: []syscall.Handle{syscall.Handle(input.Fd()), syscall.Handle(output.Fd())},
	}
}

func kill(browser *os.Process) { _ = browser.Kill() }

func alive(pid int) bool {
	found, err := os.FindProcess(pid)
	if err == nil {
		_ = found.Release()
	}
	// An administrator's process refuses to be opened, and is there all the same.
	return err == nil || errors.Is(err, os.ErrPermission)
}

// askToQuit has the browser end as it does from its menu, with all written to disk.
func askToQuit(browser *os.Process) {
	_ = exec.Command("taskkill", "/PID", fmt.Sprint(browser.Pid)).Run()
}
