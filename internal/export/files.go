package export

import (
	"archive/zip"
	"path"
	"slices"
	"time"

	"github.com/errand/errand/internal/core/journal"
)

// File is one file of a dataset. Its content is made when it is asked for.
type File struct {
	Name    string
	Content func() ([]byte, error)
}

// Files lists a run's dataset: its pictures in the order of the run, and then the rest.
func Files(id string, events []journal.Event) (files []File) {
	if len(events) == 0 {
		return nil
	}
	d := collect(id, events)
	for _, name := range slices.Concat(d.Screenshots, d.Snapshots, []string{metadataFile, d.Guide}) {
		if name != "" {
			files = append(files, File{name, d.files[name]})
		}
	}
	return files
}

// Pack adds files to a folder of an archive.
func Pack(archive *zip.Writer, folder string, files []File, modified time.Time) error {
	for _, file := range files {
		header := &zip.FileHeader{Name: path.Join(folder, file.Name), Method: zip.Deflate, Modified: modified}
		if path.Ext(file.Name) == ".png" {
			header.Method = zip.Store
		}
		content, err := file.Content()
		if err != nil {
			return err
		}
		entry, err := archive.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(content)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
