package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/store/blob"
)

// A journal never changes once its run has ended, so later edits to the guide are a file among the run's others.
const editsName, editsVersion = "guide.json", 1

type editsFile struct {
	Version int            `json:"version"`
	Edits   *journal.Edits `json:"edits"`
}

// SetGuideEdits keeps edits to a run's guide, in place of all that it had.
func (s *Store) SetGuideEdits(ctx context.Context, id string, edits journal.Edits) error {
	content, err := json.Marshal(editsFile{editsVersion, &edits})
	if err == nil {
		err = s.db.retry(ctx, func() error { return blob.Write(ctx, s.files, runKey(id, editsName), content) })
	}
	return s.explain(err, "keep the edits to the guide of run "+id)
}

// WithGuideEdits returns a run's events with the edits that were made to its guide since.
func (s *Store) WithGuideEdits(ctx context.Context, id string, events []journal.Event) ([]journal.Event, error) {
	key := runKey(id, editsName)
	content, err := s.readFile(ctx, key)
	if errors.Is(err, fs.ErrNotExist) {
		return events, nil
	} else if err != nil {
		return nil, s.explain(err, "read the edits to the guide of run "+id)
	}
	var file editsFile
	err = json.Unmarshal(content, &file)
	if file.Version > editsVersion {
		return nil, fmt.Errorf("%s has version %d, from a newer errand; upgrade errand", s.files.Locate(key), file.Version)
	}
	if err != nil || file.Edits == nil {
		return nil, fmt.Errorf("%s is damaged; remove that file, and edit the guide again", s.files.Locate(key))
	}
	return journal.WithEdits(events, *file.Edits), nil
}
