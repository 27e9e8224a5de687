package app

import (
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// group is a shell in a job object, whose processes the system ends when errand closes it or is killed.
type group struct {
	shell *exec.Cmd
	job   windows.Handle
}

func startGroup(line, folder string, output *os.File) (group, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return group{}, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation, uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	g := group{exec.Command("cmd"), job}
	g.shell.Dir, g.shell.Stdout, g.shell.Stderr = folder, output, output
	g.shell.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /S /C "` + line + `"`, CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
	if err == nil {
		err = g.shell.Start()
	}
	if err == nil {
		err = g.adopt()
	}
	if err != nil {
		g.kill()
	}
	return g, err
}

func (g group) adopt() error {
	handle, err := windows.OpenProcess(windows.PROCESS_SET_QUOTA|windows.PROCESS_TERMINATE, false, uint32(g.shell.Process.Pid))
	if err == nil {
		defer func() { _ = windows.CloseHandle(handle) }()
		err = windows.AssignProcessToJobObject(g.job, handle)
	}
	if err != nil {
		_ = g.shell.Process.Kill()
	}
	return err
}

func (g group) terminate() {
	_ = windows.GenerateConsoleCtrlEvent(windows.CTRL_BREAK_EVENT, uint32(g.shell.Process.Pid))
}

func (g group) kill() { _ = windows.CloseHandle(g.job) }
