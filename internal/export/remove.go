package export

import (
	"os"
	"path/filepath"

	"github.com/errand/errand/internal/platform/disk"
)

// Remove deletes a run's dataset from a folder, unless a later run has taken that. What a person put there stays.
func Remove(folder, id string) error {
	return disk.Explain(remove(folder, id), "remove the dataset", folder, "SCREENSHOT_DIR")
}

func remove(folder, id string) error {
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
	if listed, ours := metadataIn(folder); !ours || listed.RunID != id {
		return nil
	}
	own, foreign, err := sortFiles(folder)
	for i := 0; i < len(own) && err == nil; i++ {
		err = os.Remove(filepath.Join(folder, own[i]))
	}
	if err != nil || len(foreign) > 0 {
		return err
	}
	return os.Remove(folder)
}
