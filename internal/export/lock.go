package export

import (
	"path/filepath"

	"github.com/errand/errand/internal/platform/disk"
)

// whileLocked changes a dataset's folder, if there is one, while no other process does. It follows a link to the folder.
func whileLocked(folder string, change func(folder string) error) error {
	if linked, err := filepath.EvalSymlinks(folder); err == nil {
		folder = linked
	}
	if !present(folder) {
		return nil
	}
	lock, err := disk.Acquire(beside(folder, "lock"))
	if err != nil {
		return err
	}
	defer lock.Release()
	return change(folder)
}
