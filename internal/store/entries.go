package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"

	"github.com/errand/errand/internal/core/journal"
)

// ErrNoSuchFile says that a run has no such screenshot, snapshot or download.
var ErrNoSuchFile = errors.New("no such file")

// JournalEntry is an event that says what evidence is kept beside it.
type JournalEntry struct {
	journal.Event
	HasScreenshot bool `json:"screenshot,omitempty"`
	HasSnapshot   bool `json:"snapshot,omitempty"`
}

// Entries returns those of a run's events that have been written after a seq.
func (s *Store) Entries(ctx context.Context, id string, after int) ([]JournalEntry, error) {
	entries, err := s.queryEntries(ctx, `run_id = $1 AND seq > $2`, id, after)
	return entries, s.explain(err, "read run "+id)
}

// EvidenceAt returns one event, with its screenshot or snapshot.
func (s *Store) EvidenceAt(ctx context.Context, id string, seq int) (journal.Event, error) {
	entries, err := s.queryEntries(ctx, `run_id = $1 AND seq = $2`, id, seq)
	if err == nil && len(entries) == 0 {
		return journal.Event{}, fmt.Errorf("%w: run %s has no event %d; its journal lists them", ErrNoSuchFile, id, seq)
	}
	if err != nil {
		return journal.Event{}, s.explain(err, "read run "+id)
	}
	event, err := s.withEvidence(ctx, id, entries[0])
	return event, s.explain(err, "read run "+id)
}

// Download opens a file that a run has downloaded.
func (s *Store) Download(ctx context.Context, id, name string) (file io.ReadCloser, err error) {
	missing := fmt.Errorf("%w: run %s downloaded no %q; its result lists what it did", ErrNoSuchFile, id, name)
	if name != filepath.Base(name) || !filepath.IsLocal(name) || name == "." {
		return nil, missing
	}
	err = s.db.retry(ctx, func() (err error) { file, err = s.files.Open(ctx, runKey(id, downloadsFolder+"/"+name)); return err })
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) {
		return nil, missing
	}
	return file, s.explain(err, "read run "+id)
}

func (s *Store) queryEntries(ctx context.Context, test string, arguments ...any) ([]JournalEntry, error) {
	return queryAll(ctx, s.db, func(rows *sql.Rows, entry *JournalEntry) error {
		var body []byte
		if err := rows.Scan(&body, &entry.HasScreenshot, &entry.HasSnapshot); err != nil {
			return err
		}
		return json.Unmarshal(body, &entry.Event)
	}, `SELECT body, has_screenshot, has_snapshot FROM events WHERE `+test+` ORDER BY seq`, arguments...)
}

func (s *Store) withEvidence(ctx context.Context, id string, entry JournalEntry) (event journal.Event, err error) {
	if event = entry.Event; entry.HasScreenshot {
		event.Screenshot, err = s.readFile(ctx, evidenceKey(id, event.Seq, "png"))
	}
	if err == nil && entry.HasSnapshot {
		event.Snapshot, err = s.readSnapshot(ctx, id, event.Seq)
	}
	return event, err
}
