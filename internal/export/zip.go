package export

import (
	"archive/zip"
	"bytes"
	"maps"
	"path"
	"slices"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/export/guide"
)

// Zip packs a run's dataset, judgement and guide, and its recording unless that is nil.
func Zip(id string, events []journal.Event, recording []byte) ([]byte, error) {
	files := map[string]func() ([]byte, error){
		"judgement.json": func() ([]byte, error) { return indented(journal.Summarize(events).Judgement) },
		guideFile:        guide.Of(events, guide.Options{}).HTML,
	}
	if recording != nil {
		files["recording.vbrec"] = func() ([]byte, error) { return recording, nil }
	}
	d := collect(id, events)
	d.Guide = ""
	for name, content := range d.files {
		if name != guideFile {
			files[path.Join("dataset", name)] = content
		}
	}
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	var list []File
	for _, name := range slices.Sorted(maps.Keys(files)) {
		list = append(list, File{name, files[name]})
	}
	if err := Pack(archive, "", list, events[0].Time); err != nil {
		return nil, err
	}
	err := archive.Close()
	return out.Bytes(), err
}
