package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// CheckOutput says why WriteOutput would fail, so that no work is done in vain.
func CheckOutput(path string) error {
	target := followed(path)
	folder := filepath.Dir(target)
	if info, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() {
		return fmt.Errorf("could not write %s: there is no folder %s; create it, or choose another path", path, folder)
	}
	if info, err := os.Stat(target); err == nil {
		if !info.Mode().IsRegular() {
			return fmt.Errorf("could not write %s: it is a folder or a device; name a file", path)
		}
		file, err := os.OpenFile(target, os.O_WRONLY, 0)
		if err != nil {
			return explainOutput(err, path)
		}
		_ = file.Close()
	}
	probe, err := os.CreateTemp(folder, "."+filepath.Base(target)+".*")
	if err == nil {
		err = errors.Join(probe.Close(), os.Remove(probe.Name()))
	}
	return explainOutput(err, path)
}

// WriteOutput is Replace for a file that the user named. Other programs are meant to
// read it, so it keeps the permissions that it has, and a new one is readable by all.
// It replaces a file of any sort, so a path that may be anything goes to [Kind.Write].
func WriteOutput(path string, content []byte) error {
	if err := CheckOutput(path); err != nil {
		return err
	}
	target, mode := followed(path), fs.FileMode(0o644)
	if info, err := os.Stat(target); err == nil {
		mode = info.Mode().Perm()
	}
	if err := Replace(target, content); err != nil {
		return explainOutput(err, path)
	}
	_ = os.Chmod(target, mode) // some disks have no permissions
	return nil
}

// followed keeps a link from being replaced by a file.
func followed(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

func explainOutput(err error, path string) error {
	switch {
	case err == nil:
		return nil
	case isFull(err):
		return fmt.Errorf("could not write %s: %w; free some space, or choose a path on another disk", path, ErrFull)
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause // without the draft's name
	}
	return fmt.Errorf("could not write %s: %w; close it if it is open in another program, or choose a path that you can write to", path, err)
}
