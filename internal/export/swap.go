package export

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/errand/errand/internal/platform/disk"
)

// swapIn replaces the folder with one that write fills. What a person put in
// the old folder moves to the new one. An export that was killed half-way is
// cleared up by the next. Check may refuse the old folder, which no other export can change meanwhile.
func swapIn(folder string, check, write func(folder string) error) error {
	if linked, err := filepath.EvalSymlinks(folder); err == nil {
		folder = linked
	}
	if err := os.MkdirAll(filepath.Dir(folder), 0o755); err != nil {
		return err
	}
	lock, err := disk.Acquire(beside(folder, "lock"))
	if err != nil {
		return err
	}
	defer lock.Release()

	fresh, old := beside(folder, "new"), beside(folder, "old")
	if err := errors.Join(os.RemoveAll(fresh), retire(old, folder)); err != nil {
		return err
	}
	if err := check(folder); err != nil {
		return err
	}
	if err := os.Mkdir(fresh, 0o755); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(fresh) }()
	if err := write(fresh); err != nil {
		return err
	}
	if err := checkRoom(folder, fresh); err != nil {
		return err
	}
	if present(folder) {
		if err := robustio.Rename(folder, old); err != nil {
			return err
		}
	}
	return errors.Join(robustio.Rename(fresh, folder), retire(old, folder))
}

// beside names a hidden path that belongs to a folder.
func beside(folder, purpose string) string {
	parent, name := filepath.Split(folder)
	return filepath.Join(parent, "."+name+".errand-"+purpose)
}

// checkRoom refuses when a file that is not errand's has the name of a new one.
func checkRoom(folder, fresh string) error {
	_, foreign, err := sortFiles(folder)
	for _, name := range foreign {
		if present(filepath.Join(fresh, name)) {
			return fmt.Errorf("its %s was not written by errand; move that file away, or set SCREENSHOT_DIR to another folder", name)
		}
	}
	return err
}

// retire removes the old folder, or puts it back if no new one took its place.
func retire(old, folder string) error {
	if !present(old) {
		return nil
	}
	if !present(folder) {
		return robustio.Rename(old, folder)
	}
	own, foreign, err := sortFiles(old)
	if err != nil {
		return err
	}
	for _, name := range foreign {
		from, to := filepath.Join(old, name), filepath.Join(folder, name)
		if present(to) {
			return fmt.Errorf("%s cannot go back to %s, which exists; move one of them away", from, to)
		}
		if err := robustio.Rename(from, to); err != nil {
			return err
		}
	}
	for _, name := range own {
		if err := os.Remove(filepath.Join(old, name)); err != nil {
			return err
		}
	}
	return os.Remove(old)
}

// sortFiles tells the files that the folder's metadata names from all others.
// The metadata comes last in own, so that it is removed last.
func sortFiles(folder string) (own, foreign []string, err error) {
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, nil
	}
	listed, ours := metadataIn(folder)
	for _, entry := range entries {
		switch name := entry.Name(); {
		case ours && name == metadataFile:
		case ours && entry.Type().IsRegular() && (slices.Contains(listed.Screenshots, name) || slices.Contains(listed.Snapshots, name) || name == listed.Guide):
			own = append(own, name)
		default:
			foreign = append(foreign, name)
		}
	}
	if ours {
		own = append(own, metadataFile)
	}
	return own, foreign, err
}

func present(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// CheckRoot reports, before a run acts, that its dataset could not be written. It leaves nothing behind.
func CheckRoot(root string) error {
	nearest := root
	for !present(nearest) && nearest != filepath.Dir(nearest) {
		nearest = filepath.Dir(nearest)
	}
	probe, err := os.CreateTemp(nearest, ".errand-*")
	if err == nil {
		_, err = probe.WriteString(generator)
		_ = probe.Close()
		_ = os.Remove(probe.Name())
	}
	// The probe's name would mean nothing to the reader.
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		failure.Op, failure.Path = "write to", nearest
	}
	return disk.Explain(err, "write the dataset", root, "SCREENSHOT_DIR")
}
