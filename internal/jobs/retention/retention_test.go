package retention

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	_ "github.com/errand/errand/cluster"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/harness/services/servicestest"
	"github.com/errand/errand/internal/platform/config"
	"github.com/errand/errand/internal/store"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, s config.Settings) *store.Store {
	s.Home = t.TempDir()
	client, err := engine.New(t.Context(), s)
	must(t, err)
	t.Cleanup(func() { _ = client.Close() })
	return client.Store()
}

func openShared(t *testing.T) *store.Store {
	for name, value := range servicestest.New(t).Settings {
		t.Setenv(name, value)
	}
	settings, err := engine.LoadSettings()
	must(t, err)
	return open(t, settings)
}

// addRun stores one with a screenshot of 0.4 MB. It has ended once the writer is closed and its job ended, which end does.
func addRun(t *testing.T, s *store.Store, id string, scheduled bool) (w *store.Writer, end func()) {
	ctx, job, submission := t.Context(), store.Job{ID: id, Request: []byte{0}}, store.Submission{}
	if scheduled {
		schedule := store.Schedule{ID: "often", Name: "often", Request: []byte{0}, Next: time.Unix(1, 0)}
		_, err := s.AddSchedule(ctx, schedule, "")
		must(t, err)
		stored, err := s.Schedules(ctx, schedule.ID)
		must(t, err)
		submission.Firing = &store.Firing{Schedule: stored[0], Next: schedule.Next}
	}
	must(t, s.Enqueue(ctx, job, submission, journal.Task{}, 10))
	job, err := s.Take(ctx, job)
	must(t, err)
	w, err = s.Continue(ctx, job)
	must(t, err)
	must(t, w.Add(journal.Event{Seq: 1, Kind: journal.Observed, Screenshot: make([]byte, 4e5)}))
	return w, func() {
		w.Close()
		must(t, s.EndJob(ctx, job, &journal.Event{Kind: journal.Finished, Status: journal.Succeeded}))
	}
}

func wantLeft(t *testing.T, s *store.Store, want string) {
	t.Helper()
	must(t, sweep(t.Context(), s, slog.New(slog.DiscardHandler)))
	runs, err := s.List(t.Context(), 0)
	must(t, err)
	var left []string
	for _, r := range runs {
		left = append(left, r.ID)
	}
	if slices.Sort(left); strings.Join(left, " ") != want {
		t.Errorf("left %v, want %s", left, want)
	}
}

func TestALimitRemovesOnlyWhatNothingNeeds(t *testing.T) {
	for name, opener := range map[string]func(*testing.T) *store.Store{
		"SQLite": func(t *testing.T) *store.Store { return open(t, config.Settings{}) }, "PostgreSQL": openShared,
	} {
		t.Run(name, func(t *testing.T) {
			ctx, s := t.Context(), opener(t)
			for _, id := range []string{"doubtful", "former", "once", "repeat", "row", "s1", "s2"} {
				_, end := addRun(t, s, id, id[0] == 's')
				end()
			}
			_, end := addRun(t, s, "live", false)
			defer end()
			must(t, errors.Join(
				s.SetProgress(ctx, "t1", store.Progress{Run: "doubtful", Doubt: "sent it"}), s.SetProgress(ctx, "a2", store.Progress{Run: "former", Done: 1}),
				s.SetProgress(ctx, "t3", store.Progress{Run: "once", Done: 1, Total: 1}), s.SetProgress(ctx, "t4", store.Progress{Run: "row", Done: 1}), s.SetNote(ctx, "a row", "t4"),
				s.SetProgress(ctx, "t4 row 2", store.Progress{Run: "repeat", Done: 1})))
			wantLeft(t, s, "doubtful former live once repeat row s1 s2")
			must(t, SetLimit(ctx, s, NoLimit))
			wantLeft(t, s, "doubtful former live once repeat row s1 s2")
			if err := SetLimit(ctx, s, 5); !errors.Is(err, engine.ErrUsage) {
				t.Errorf("a limit of 5 bytes gave %v", err)
			}
			must(t, SetLimit(ctx, s, 1e6))
			wantLeft(t, s, "doubtful former live repeat row s2")
			if progress, err := s.Progress(ctx, "t3"); err != nil || !progress.Complete() {
				t.Errorf("--once is left with %+v (%v)", progress, err)
			}
			must(t, ResetLimit(ctx, s))
			if storage, err := Measure(ctx, s); err != nil || !storage.Default || storage.UsedBytes/1e5 != 20 || storage.CountedBytes/1e5 != 4 {
				t.Errorf("it stands as %+v (%v)", storage, err)
			}
		})
	}
}

func TestTheDefaultRemovesOnlyScheduledRunsWithoutDownloads(t *testing.T) {
	s := open(t, config.Settings{})
	// Each of these files is over the limit, and takes no room.
	huge := func(path string) {
		must(t, errors.Join(os.WriteFile(path, nil, 0o600), os.Truncate(path, DefaultLimit+1)))
	}
	for _, id := range []string{"own", "s-download", "s-large", "s-last"} {
		w, end := addRun(t, s, id, id[0] == 's')
		downloads, err := w.Downloads()
		switch must(t, err); id {
		case "s-download":
			huge(filepath.Join(downloads, "invoice.pdf"))
		case "own", "s-large":
			huge(filepath.Join(downloads, "..", "2.png"))
		}
		end()
	}
	wantLeft(t, s, "own s-download s-last")
}

func TestABusyScheduleDoesNotPushOutOthers(t *testing.T) {
	runs := []store.RunSize{{ID: "own", Bytes: 10}, {ID: "monthly", Schedule: "m", Bytes: 10}}
	for _, id := range []string{"1", "2", "3", "4"} {
		runs = append(runs, store.RunSize{ID: id, Schedule: "busy", Bytes: 10})
	}
	if got := excess(runs, 35); !slices.Equal(got, []string{"1", "2", "3"}) {
		t.Errorf("it picks %v", got)
	}
}

func TestAHomesLimitStaysBehindWhenItIsMoved(t *testing.T) {
	home, shared := open(t, config.Settings{}), openShared(t)
	must(t, SetLimit(t.Context(), home, 1e6))
	_, err := shared.CopyFrom(t.Context(), home, func(int, int) {})
	must(t, err)
	if storage, err := Measure(t.Context(), shared); err != nil || !storage.Default {
		t.Errorf("the shared store stands as %+v (%v)", storage, err)
	}
}
