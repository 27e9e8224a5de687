package export

import (
	"os"
	"path/filepath"

	"github.com/errand/errand/internal/platform/disk"
)

// Remove deletes a run's dataset from a folder, unless a later run has taken that. What a person put there stays.
func Remove(folder, id string) error {
	err := whileLocked(folder, func(folder string) error { return remove(folder, id) })
	return disk.Explain(err, "remove the dataset", folder, "SCREENSHOT_DIR")
}

func remove(folder, id string) error {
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
