package export

import (
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/export/guide"
	"github.com/errand/errand/internal/platform/disk"
)

// FileName is what a run's files are called, without an extension: its guide's title, less what that blurs.
func FileName(events []journal.Event, options guide.Options) string {
	return strings.ReplaceAll(folderName(guide.Of(events, options).Title, "task"), "_", "-")
}

// RewriteGuide writes the guide in a run's dataset again, unless a later run has taken the folder.
func RewriteGuide(folder, id string, events []journal.Event) error {
	err := whileLocked(folder, func(folder string) error { return rewriteGuide(folder, id, events) })
	return disk.Explain(err, "write the guide in the dataset", folder, "SCREENSHOT_DIR")
}

func rewriteGuide(folder, id string, events []journal.Event) error {
	path := GuideIn(folder, id)
	if path == "" {
		return nil
	}
	content, err := guide.Of(events, guide.Options{}).HTML()
	if err != nil {
		return err
	}
	return disk.WriteOutput(path, content)
}
