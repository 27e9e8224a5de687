package disk

import (
	"os"
	"time"

	"github.com/rogpeppe/go-internal/robustio"
)

// Lock is a file held by one holder at a time. The system releases it when the
// process ends, however it ends, so it cannot go stale as a process id can.
type Lock struct{ file *os.File }

// Acquire waits for the lock at this path. The file exists only while it is held.
func Acquire(path string) (*Lock, error) {
	for {
		file, err := openForLock(path, robustio.IsEphemeralError)
		if err != nil {
			return nil, err
		}
		if err := lockExclusive(file); err != nil {
			_ = file.Close()
			return nil, &os.PathError{Op: "lock", Path: path, Err: err}
		}
		// The holder that we waited for has removed the file that we locked, unless it was killed.
		locked, lockedErr := file.Stat()
		current, currentErr := os.Stat(path)
		if lockedErr == nil && currentErr == nil && os.SameFile(locked, current) {
			return &Lock{file}, nil
		}
		_ = file.Close()
		if lockedErr != nil {
			return nil, lockedErr
		}
	}
}

// openForLock tries again for a second after an error that may pass: Windows refuses to open a file while its last holder removes it.
func openForLock(path string, mayPass func(error) bool) (*os.File, error) {
	for tries := 1; ; tries++ {
		file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
		if err == nil || !mayPass(err) || tries == 100 {
			return file, err
		}
		<-time.After(10 * time.Millisecond)
	}
}

// Release gives the lock up.
func (l *Lock) Release() { closeAndRemove(l.file) }

// Held reports whether a living process holds the lock at this path.
func Held(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	return isLocked(file)
}
