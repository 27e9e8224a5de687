package session

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// The process gets a hidden console of its own. With none at all, each program that it starts would show one.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW | windows.CREATE_NEW_PROCESS_GROUP}
}
