package store

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/store/blob"
)

const snapshotVersion = 1

type snapshotFile struct {
	Version  int            `json:"version"`
	Snapshot *page.Snapshot `json:"snapshot"`
}

const lockFile, downloadsFolder = "running.lock", "downloads"

func (s *Store) folder(id string) string   { return filepath.Join(s.home, "runs", id) }
func (s *Store) lockPath(id string) string { return filepath.Join(s.folder(id), lockFile) }

// runKey is that of a run's file, or with "" of its folder.
func runKey(id, name string) string { return strings.TrimSuffix("runs/"+id+"/"+name, "/") }

func evidenceKey(id string, seq int, extension string) string {
	return runKey(id, fmt.Sprintf("%04d.%s", seq, extension))
}

// LocateScreenshot returns the path or the address of an event's screenshot.
func (s *Store) LocateScreenshot(id string, seq int) string {
	return s.files.Locate(evidenceKey(id, seq, "png"))
}

func (w *Writer) writeEvidence(event journal.Event) error {
	write := func(extension string, content []byte) error {
		return w.put(w.ctx, evidenceKey(w.ID, event.Seq, extension), bytes.NewReader(content), int64(len(content)))
	}
	if event.Kind == journal.Downloaded {
		return w.copy(w.ctx, downloadsFolder+"/"+filepath.Base(event.Text))
	}
	if len(event.Screenshot) > 0 {
		if err := write("png", event.Screenshot); err != nil {
			return err
		}
	}
	if event.Snapshot == nil {
		return nil
	}
	content, err := json.Marshal(snapshotFile{snapshotVersion, event.Snapshot})
	if err != nil {
		return err
	}
	return write("json", content)
}

func (s *Store) readFile(ctx context.Context, key string) (content []byte, err error) {
	err = s.db.retry(ctx, func() (err error) { content, err = blob.Read(ctx, s.files, key); return err })
	return content, err
}

func (s *Store) removeFiles(ctx context.Context, id string) error {
	return s.db.retry(ctx, func() error { return s.files.Remove(ctx, runKey(id, "")) })
}

func (s *Store) readSnapshot(ctx context.Context, id string, seq int) (*page.Snapshot, error) {
	key := evidenceKey(id, seq, "json")
	content, err := s.readFile(ctx, key)
	if err != nil {
		return nil, err
	}
	path := s.files.Locate(key)
	var file snapshotFile
	err = json.Unmarshal(content, &file)
	if file.Version > snapshotVersion {
		return nil, fmt.Errorf("%s has version %d, from a newer errand; upgrade errand", path, file.Version)
	}
	if err != nil || file.Snapshot == nil {
		return nil, fmt.Errorf("%s is damaged; remove the run with \"errand runs rm %s\"", path, id)
	}
	file.Snapshot.Link()
	return file.Snapshot, nil
}
