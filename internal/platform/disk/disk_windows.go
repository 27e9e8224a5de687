package disk

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

func isFull(err error) bool {
	return errors.Is(err, windows.ERROR_DISK_FULL) || errors.Is(err, windows.ERROR_HANDLE_DISK_FULL)
}

func lock(file *os.File, flags uint32) error {
	return windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, new(windows.Overlapped))
}

func lockExclusive(file *os.File) error { return lock(file, windows.LOCKFILE_EXCLUSIVE_LOCK) }

func isLocked(file *os.File) bool {
	return errors.Is(lock(file, windows.LOCKFILE_FAIL_IMMEDIATELY), windows.ERROR_LOCK_VIOLATION)
}

// Windows refuses to remove an open file, so the next holder's is safe.
func closeAndRemove(file *os.File) {
	_ = file.Close()
	_ = os.Remove(file.Name())
}
