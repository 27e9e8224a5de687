// Package disk holds what everything that writes files needs: a file that is
// replaced whole, a lock that dies with its process, and errors that say what to do.
package disk

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"
)

// ErrFull is in the chain of every explained error that came of a full disk.
var ErrFull = errors.New("the disk is full")

// Explain words a failure to write in a folder. The setting is the one that
// moves that folder elsewhere. A nil error stays nil.
func Explain(err error, doing, folder, setting string) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, ErrFull) || isFull(err):
		return fmt.Errorf("could not %s in %s: %w; free some space, or set %s to a folder on another disk",
			doing, folder, ErrFull, setting)
	case errors.As(err, new(*fs.PathError)) || errors.As(err, new(*os.LinkError)):
		return fmt.Errorf("could not %s in %s: %w; set %s to a folder that you can write to", doing, folder, err, setting)
	}
	return fmt.Errorf("could not %s in %s: %w", doing, folder, err)
}

// Replace writes a file that only its owner can read. A reader finds the old
// content or the new, never a part, even if this process is killed.
func Replace(path string, content []byte) error { return ReplaceFrom(path, bytes.NewReader(content)) }

// ReplaceFrom is [Replace] for content that need not fit in memory.
func ReplaceFrom(path string, content io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	_, err = io.Copy(draft, content)
	if closeErr := draft.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		// Windows refuses while another process, such as a virus scanner, is reading either file.
		err = robustio.Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name())
	}
	return err
}
