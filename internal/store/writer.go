package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/platform/disk"
)

// Writer keeps the journal of one run as it happens. The run reads as running
// until it has a Finished event, or the writer is closed, or its process ends.
type Writer struct {
	// ID names the run: its start in UTC, and some random letters.
	ID string
	// Base is the seq that its events follow.
	Base int

	// attempt is 0 unless the run has a job.
	attempt int
	store   *Store
	ctx     context.Context
	started time.Time
	// folder is on this machine, and release has the run no longer read as live.
	folder  string
	release func()

	// With a shared store, the run has a lease, and the folder's files are copied.
	lease *lease
	// claim is the lease on its task, if it has one.
	claim   *lease
	copying sync.Mutex
	copied  map[string]fs.FileInfo
}

// NewID names a run that starts now.
func NewID() string {
	return time.Now().UTC().Format("20060102-150405-") + strings.ToLower(rand.Text()[:6])
}

// Begin adds a run. Cancelling the context does not stop the writer: how a run
// was cancelled belongs in its journal.
func (s *Store) Begin(ctx context.Context) (*Writer, error) {
	w := &Writer{store: s, ctx: detached(ctx), started: time.Now()}
	w.ID = NewID()
	if err := w.begin(); err != nil {
		_ = os.RemoveAll(w.folder)
		return nil, s.explain(err, "keep the run")
	}
	return w, nil
}

func (w *Writer) begin() (err error) {
	// The lock comes before the row, or a reader could take the new run for a killed one.
	if err := w.acquire(); err != nil {
		return err
	}
	_, err = w.store.db.ExecContext(w.ctx, `INSERT INTO runs (id, started_ms, status) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
		w.ID, w.started.UnixMilli(), journal.Running)
	if err != nil {
		w.release()
	}
	return err
}

func (w *Writer) lock() error {
	lock, err := disk.Acquire(w.store.lockPath(w.ID))
	if err == nil {
		w.release = lock.Release
	}
	return err
}

// Add keeps an event, in place of any that has the same Seq. It is a sink for a journal.Journal.
func (w *Writer) Add(event journal.Event) error { return w.store.explain(w.add(event), "keep the run") }

func (w *Writer) add(event journal.Event) error {
	// The files come first, so that no event names a file that is cut short.
	if err := w.writeEvidence(event); err != nil {
		return err
	}
	return w.store.db.transact(w.ctx, func(tx *sql.Tx) error {
		if err := w.fence(tx, event); err != nil {
			return err
		}
		if err := putEvent(w.ctx, tx, w.ID, event); err != nil {
			return err
		}
		return w.updateRow(tx, event)
	})
}

func putEvent(ctx context.Context, tx *sql.Tx, id string, event journal.Event) error {
	body, err := json.Marshal(event)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `INSERT INTO events (run_id, seq, body, has_screenshot, has_snapshot) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (run_id, seq) DO UPDATE SET body = excluded.body, has_screenshot = excluded.has_screenshot, has_snapshot = excluded.has_snapshot`,
		id, event.Seq, string(body), len(event.Screenshot) > 0, event.Snapshot != nil)
	return err
}

func (w *Writer) updateRow(tx *sql.Tx, event journal.Event) (err error) {
	switch {
	case event.Kind == journal.Started && event.Task != nil:
		w.started = event.Time
		_, err = tx.ExecContext(w.ctx, `UPDATE runs SET task = $1, app = $2, search = $3, vars = $4 WHERE id = $5`,
			event.Task.Query, event.Task.App, searchText(w.ID, *event.Task), encodedValues(*event.Task), w.ID)
	case event.Kind == journal.Planned && event.Task != nil && event.Task.App != "":
		_, err = tx.ExecContext(w.ctx, `UPDATE runs SET app = $1 WHERE id = $2`, event.Task.App, w.ID)
	case event.Kind == journal.Finished && w.attempt == 0: // a job's run ends with the job
		_, err = tx.ExecContext(w.ctx, `UPDATE runs SET status = $1, duration_ms = $2 WHERE id = $3`,
			event.Status, event.Time.Sub(w.started).Milliseconds(), w.ID)
	}
	return err
}

// Rewrite puts these events in place of the kept ones, and leaves no byte of
// the old. It is for a secret that was recognised only after it was journaled.
func (w *Writer) Rewrite(events []journal.Event) error {
	for _, event := range events {
		if err := w.Add(event); err != nil {
			return err
		}
	}
	if w.store.shared() {
		return nil // the old rows go with the next vacuum
	}
	_, err := w.store.db.ExecContext(w.ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
	return w.store.explain(err, "keep the run")
}

// SetDataset notes the folder that the run was exported to.
func (w *Writer) SetDataset(folder string) error {
	whole, _ := filepath.Abs(folder) // without a working folder, the path stands as it is
	return w.store.transact(w.ctx, "keep the run", func(tx *sql.Tx) error {
		err := w.fence(tx, journal.Event{})
		if err == nil {
			_, err = tx.ExecContext(w.ctx, `UPDATE runs SET dataset = $1, dataset_path = $2 WHERE id = $3`, folder, whole, w.ID)
		}
		return err
	})
}

// Downloads creates and returns the folder for the files that the run downloads.
func (w *Writer) Downloads() (string, error) {
	return w.downloads(), w.store.explain(os.MkdirAll(w.downloads(), 0o700), "keep the run")
}

func (w *Writer) downloads() string { return filepath.Join(w.folder, downloadsFolder) }

// Close ends the writing.
func (w *Writer) Close() {
	_ = os.Remove(w.downloads()) // only if it is empty
	w.release()
	if w.attempt == 0 {
		_ = w.store.digestEnded(w.ctx, w.ID) // or else the next list does it
	}
}
