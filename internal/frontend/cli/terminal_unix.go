//go:build unix

package cli

import (
	"os"

	"golang.org/x/sys/unix"
)

// inBackground reports whether the keyboard is another job's, so that reading it would suspend this process.
func inBackground(keyboard *os.File) bool {
	foreground, err := unix.IoctlGetInt(int(keyboard.Fd()), unix.TIOCGPGRP)
	own, _ := unix.Getpgid(0) // a process can always ask for its own
	return err == nil && foreground != own
}

// enableEscapes has nothing to do, as these terminals always obey them.
func enableEscapes(*os.File) bool { return true }
