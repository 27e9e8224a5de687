package store

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/platform/disk"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, home string) *Store {
	t.Helper()
	s, err := Open(t.Context(), home)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

// begin starts a run and journals its task, and then the events.
func begin(t *testing.T, s *Store, query string, events ...journal.Event) *Writer {
	t.Helper()
	w, err := s.Begin(t.Context())
	must(t, err)
	log := journal.NewJournal(nil, w.Add)
	must(t, log.Add(journal.Event{Kind: journal.Started, Task: &journal.Task{Query: query, Steps: []string{query}, App: "Shop"}}))
	for _, event := range events {
		must(t, log.Add(event))
	}
	return w
}

var succeeded = journal.Event{Kind: journal.Finished, Status: journal.Succeeded}

func TestJournalReadsBackWithItsEvidence(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		snapshot := &page.Snapshot{Title: "Cart", Elements: []*page.Element{{Number: 7, Role: "button", State: page.Control}}}
		w := begin(t, open(), "Click Pay",
			journal.Event{Kind: journal.Observed, Screenshot: []byte("png")},
			journal.Event{Kind: journal.StepStarted, Step: 1, Snapshot: snapshot}, succeeded)
		must(t, w.SetDataset("dataset/shop/pay"))
		w.Close()

		s := open()
		events, err := s.Evidence(t.Context(), w.ID)
		must(t, err)
		if len(events) != 4 || string(events[1].Screenshot) != "png" || !events[2].Snapshot.Element(7).Is(page.Control) {
			t.Errorf("read back %+v", events)
		}
		found, err := s.Find(t.Context(), "last")
		must(t, err)
		if found.ID != w.ID || found.Task != "Click Pay" || found.Status != journal.Succeeded || found.Dataset != "dataset/shop/pay" {
			t.Errorf("listed as %+v", found)
		}
	})
}

func TestUnfinishedRunIsRunningOnlyWhileItsWriterLives(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		w := begin(t, open(), "Click Pay", journal.Event{Kind: journal.StepStarted, Step: 1},
			journal.Event{Kind: journal.ActionStarted, Step: 1, Action: &journal.Action{Verb: step.Click, Target: `button "Pay"`}})
		other := open()

		if found, _ := other.Find(t.Context(), w.ID); found.Status != journal.Running {
			t.Errorf("a live run is %q", found.Status)
		}
		if _, err := other.Remove(t.Context(), w.ID); !errors.Is(err, ErrRunning) {
			t.Errorf("removing a live run gave %v", err)
		}
		w.Close()
		if found, _ := other.Find(t.Context(), w.ID); found.Status != journal.Failed {
			t.Errorf("an abandoned run is %q", found.Status)
		}
		events, err := other.Events(t.Context(), w.ID)
		must(t, err)
		if result := journal.Summarize(events); !result.Uncertain || !strings.Contains(*result.Error, "in step 1 of 1") {
			t.Errorf("its result is %+v", result)
		}
	})
}

func TestFindAndRemove(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		s := open()
		first, second := begin(t, s, "one", succeeded), begin(t, s, "two", succeeded)
		first.Close()
		second.Close()
		for _, name := range []string{"", "%", "../..", "2"} {
			if _, err := s.Remove(t.Context(), name); !errors.Is(err, ErrNoSuchRun) {
				t.Errorf("removing %q gave %v", name, err)
			}
		}
		id, err := s.Remove(t.Context(), first.ID[len(first.ID)-6:])
		must(t, err)
		list, err := s.List(t.Context(), 0)
		must(t, err)
		var orphans int
		must(t, s.db.QueryRowContext(t.Context(), `SELECT count(*) FROM events WHERE run_id = $1`, id).Scan(&orphans))
		if len(list) != 1 || list[0].ID != second.ID || orphans > 0 || exists(s.folder(first.ID)) {
			t.Errorf("left %+v and %d events", list, orphans)
		}
	})
}

func TestManyWritersShareANewHome(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		var group sync.WaitGroup
		for range 6 {
			group.Go(func() {
				s := open()
				for range 5 {
					begin(t, s, "task", succeeded).Close()
				}
			})
		}
		group.Wait()
		if list, err := open().List(t.Context(), 0); len(list) != 30 {
			t.Errorf("kept %d of 30 runs: %v", len(list), err)
		}
	})
}

func TestRewriteLeavesNoOldBytes(t *testing.T) {
	s := open(t, t.TempDir())
	w := begin(t, s, "Type swordfish "+strings.Repeat("and more ", 1000), succeeded)
	defer w.Close()
	events, err := s.Events(t.Context(), w.ID)
	must(t, err)
	events[0].Task = &journal.Task{Query: "Type " + journal.Mask}
	must(t, w.Rewrite(events))
	must(t, filepath.WalkDir(s.home, func(path string, _ fs.DirEntry, err error) error {
		if content, _ := os.ReadFile(path); bytes.Contains(content, []byte("swordfish")) {
			t.Errorf("%s still has it", path)
		}
		return err
	}))
}

func TestFullDiskIsNamed(t *testing.T) {
	s := open(t, t.TempDir())
	w := begin(t, s, "task")
	defer w.Close()
	_, err := s.db.ExecContext(t.Context(), `PRAGMA max_page_count = 1`)
	must(t, err)
	err = w.Add(journal.Event{Seq: 2, Kind: journal.Logged, Text: strings.Repeat("x", 1<<16)})
	if !errors.Is(err, disk.ErrFull) || !strings.Contains(err.Error(), "ERRAND_HOME") {
		t.Errorf("got %v", err)
	}
}

func TestOpenRefuses(t *testing.T) {
	newer, damaged, file := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "file")
	_, err := open(t, newer).db.ExecContext(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`)
	must(t, err)
	must(t, os.WriteFile(filepath.Join(damaged, databaseFile), bytes.Repeat([]byte("junk"), 2000), 0o600))
	must(t, os.WriteFile(file, nil, 0o600))
	for home, want := range map[string]string{newer: "version 999, from a newer errand", damaged: "move it away", file: "set ERRAND_HOME"} {
		if _, err := Open(t.Context(), home); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
