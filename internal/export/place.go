package export

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/platform/disk"
)

var errTaken = errors.New("it holds the dataset of another task; move that away")

// Dataset writes a run, with its evidence, to root/<app>/<task_type>, and returns that folder.
// If that holds a dataset which the run may not replace, the name also gets a digest of the task.
func Dataset(root, id string, events []journal.Event) (string, error) {
	if len(events) == 0 || events[0].Task == nil {
		return "", errors.New("could not write the dataset: the run's journal has no task; run the task again")
	}
	d := collect(id, events)
	folder, own := filepath.Join(root, d.folder("")), filepath.Join(root, d.folder("_"+d.digest()))
	err := errTaken
	// A task stays in its own folder even when the plain one has become free.
	if !present(own) {
		err = swapIn(folder, d.checkPlace, d.write)
	}
	if errors.Is(err, errTaken) {
		folder, err = own, swapIn(own, d.checkPlace, d.write)
	}
	if err != nil {
		return "", disk.Explain(err, "write the dataset", folder, "SCREENSHOT_DIR")
	}
	return folder, nil
}

// FolderOf is where, from the root and with a slash, [Dataset] would write a run if the root were empty.
func FolderOf(id string, events []journal.Event) string { return collect(id, events).folder("") }

func (d *dataset) folder(mark string) string {
	return folderName(d.Task.App, "app") + "/" + folderName(d.Task.Type, "task") + mark + d.suffix
}

// checkPlace lets a run replace only one of the same task, and one with pictures only if it has some too.
func (d *dataset) checkPlace(folder string) error {
	old, ours := metadataIn(folder)
	if !ours {
		return nil
	}
	if old.Task.URL == nil {
		// Its first snapshot is all that says where it started.
		saved := func() ([]byte, error) { return os.ReadFile(filepath.Join(folder, firstSnapshot)) }
		if was, is := pageIn(saved), pageIn(d.files[firstSnapshot]); was != "" && was != is {
			return errTaken
		}
		old.Task.URL = d.Task.URL
	}
	if old.identity() != d.identity() || len(old.Screenshots) > 0 && len(d.Screenshots) == 0 {
		return errTaken
	}
	return nil
}

const firstSnapshot = "accessibility_step1.json"

// pageIn returns the address in a snapshot's file, or "" if there is none.
func pageIn(read func() ([]byte, error)) string {
	var snapshot struct{ URL string }
	if read != nil {
		content, _ := read()
		_ = json.Unmarshal(content, &snapshot)
	}
	return snapshot.URL
}

// identity tells tasks apart by their words and their start. The values of their variables may differ.
func (m *metadata) identity() string {
	words := strings.TrimRight(strings.Join(strings.Fields(m.Task.Query), " "), ".")
	return fmt.Sprintf("%q %q %t", words, strings.TrimRight(*m.Task.URL, "/"), m.Execution.Success)
}

func (d *dataset) digest() string {
	sum := sha256.Sum256(fmt.Append(nil, d.identity(), len(d.Screenshots) > 0))
	return fmt.Sprintf("%x", sum[:5])
}
