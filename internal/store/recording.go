package store

import (
	"context"
	"io"
	"path/filepath"
)

const recordingFile = "recording.jsonl.gz"

// RecordingPath is where the run's recording is streamed to. A run need not have one.
func (w *Writer) RecordingPath() string { return filepath.Join(w.folder, recordingFile) }

// Recording opens a run's recording. If it has none, the error matches fs.ErrNotExist.
func (s *Store) Recording(ctx context.Context, id string) (file io.ReadCloser, err error) {
	err = s.db.retry(ctx, func() (err error) { file, err = s.files.Open(ctx, runKey(id, recordingFile)); return err })
	return file, err
}
