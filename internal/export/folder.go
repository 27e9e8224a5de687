package export

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/platform/disk"
)

// DatasetAt writes a run's dataset to a folder that is new, empty, or holds an earlier dataset.
func DatasetAt(folder, id string, events []journal.Event) error {
	entries, _ := os.ReadDir(folder)
	if info, err := os.Stat(folder); err == nil && !info.IsDir() || len(entries) > 0 && !present(filepath.Join(folder, metadataFile)) {
		return fmt.Errorf("could not write the dataset to %s: other files are there; name a new or an empty folder", folder)
	}
	whole, err := filepath.Abs(folder)
	if err == nil {
		err = swapIn(whole, func(string) error { return nil }, collect(id, events).write)
	}
	return disk.Explain(err, "write the dataset", folder, "--out")
}
