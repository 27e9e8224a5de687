//go:build unix

package main

import (
	"os/exec"
	"syscall"
)

// startGroup starts a command so that stop ends its children too.
func startGroup(cmd *exec.Cmd) (stop func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Wait()
	}, cmd.Start()
}
