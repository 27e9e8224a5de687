package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/errand/errand/internal/core/hint"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/harness/services/servicestest"
	"github.com/errand/errand/internal/platform/config"
	"github.com/errand/errand/internal/store/apps"
	"github.com/errand/errand/internal/store/blob/s3"
	"github.com/errand/errand/internal/store/postgres"
)

// opener opens a test's store once more, as another process would. With PostgreSQL, that process has a home of its own.
type opener func() *Store

func onBoth(t *testing.T, test func(*testing.T, opener)) {
	t.Run("SQLite", func(t *testing.T) {
		home := filepath.Join(t.TempDir(), "a home #1 100%")
		test(t, func() *Store { return open(t, home) })
	})
	t.Run("PostgreSQL", func(t *testing.T) {
		d := servicestest.New(t)
		test(t, func() *Store { return openShared(t, d) })
	})
}

func tryShared(t *testing.T, values map[string]string) (*Store, error) {
	flags := map[string]config.Flag{"ERRAND_HOME": {Value: t.TempDir()}}
	for name, value := range values {
		flags[name] = config.Flag{Value: value}
	}
	given, err := config.Load(flags, "")
	must(t, err)
	given.Key = values["ERRAND_KEY"] // even if that is none
	drivers := Drivers{OpenDatabase: postgres.Open, IsTransient: postgres.Passing, Explain: postgres.Explain, OpenBucket: s3.Open}
	s, err := OpenShared(t.Context(), given, drivers, slog.New(slog.DiscardHandler))
	if err == nil {
		t.Cleanup(func() { must(t, s.Close()) })
	}
	return s, err
}

func openShared(t *testing.T, d servicestest.Deployment) *Store {
	t.Helper()
	s, err := tryShared(t, d.Settings)
	must(t, err)
	return s
}

func readAll(file io.ReadCloser, err error) string {
	if err != nil {
		return err.Error()
	}
	defer func() { _ = file.Close() }()
	content, _ := io.ReadAll(file)
	return string(content)
}

// withFiles ends a run that has a screenshot, a download and a recording.
func withFiles(t *testing.T, s *Store, query string) string {
	w := begin(t, s, query, journal.Event{Kind: journal.Observed, Screenshot: []byte("png")})
	defer w.Close()
	folder, err := w.Downloads()
	must(t, err)
	must(t, errors.Join(os.WriteFile(filepath.Join(folder, "a b.csv"), []byte("table"), 0o600), os.WriteFile(w.RecordingPath(), []byte("film"), 0o600)))
	must(t, w.Add(journal.Event{Seq: 3, Kind: journal.Downloaded, Text: filepath.Join(folder, "a b.csv")}))
	must(t, errors.Join(w.Add(journal.Event{Seq: 4, Kind: journal.Finished, Status: journal.Succeeded}), w.Flush()))
	return w.ID
}

func wantFiles(t *testing.T, s *Store, id string) {
	t.Helper()
	event, err := s.EvidenceAt(t.Context(), id, 2)
	must(t, err)
	row, err := s.Row(t.Context(), id)
	must(t, err)
	if got := fmt.Sprintln(string(event.Screenshot), readAll(s.Download(t.Context(), id, "a b.csv")), readAll(s.Recording(t.Context(), id)), row.Recorded); got != "png table film true\n" {
		t.Errorf("the run has %s", got)
	}
}

func TestFilesAreFoundSizedAndRemoved(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		id, other := withFiles(t, open(), "a title with \x00 and \xff"), open()
		wantFiles(t, other, id)
		if _, err := other.Download(t.Context(), id, "../0002.png"); !errors.Is(err, ErrNoSuchFile) {
			t.Errorf("a path gave %v", err)
		}
		if excess, size, err := other.Excess(t.Context(), time.Time{}, 1); len(excess) != 1 || size < 100 {
			t.Errorf("%v take %d bytes: %v", excess, size, err)
		}
		_, err := other.Remove(t.Context(), id)
		must(t, errors.Join(err, other.Compact(t.Context())))
		if left, err := other.files.List(t.Context(), "runs"); len(left) > 0 || err != nil {
			t.Errorf("left %v, %v", left, err)
		}
	})
}

func TestPlansAreBoundedAndReplaced(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		s := open()
		save := func(id, key, replaces string) error {
			return s.SavePlan(t.Context(), plan.Plan{ID: id, Site: "shop.test", Key: key}, replaces)
		}
		var group sync.WaitGroup
		for range 4 {
			group.Go(func() {
				if err := save("old", "pay", ""); err != nil {
					t.Error(err)
				}
			})
		}
		group.Wait()
		for i := range plansPerKey + 3 {
			must(t, save(fmt.Sprint(i), "search", ""))
		}
		must(t, save("new", "pay", "old"))
		plans, err := open().Plans(t.Context(), "shop.test")
		if elsewhere, _ := s.Plans(t.Context(), "other.test"); len(plans) != plansPerKey+1 || plans[0].ID != "new" || len(elsewhere) > 0 {
			t.Errorf("kept %+v, %v", plans, err)
		}
		for _, c := range []struct {
			id   string
			want int
		}{{"new", 1}, {"", plansPerKey}} {
			if removed, err := s.RemovePlans(t.Context(), c.id); removed != c.want {
				t.Errorf("%q removed %d, %v", c.id, removed, err)
			}
		}
	})
}

func TestSmallFactsAreReplaced(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		s, other, far := open(), open(), Progress{Run: "b", Done: 2, Total: 3, URL: "u", Doubt: "d"}
		must(t, errors.Join(s.SetNote(t.Context(), "k", "1"), s.SetNote(t.Context(), "k", "2"),
			s.SetProgress(t.Context(), "k", Progress{Run: "a"}), s.SetProgress(t.Context(), "k", far)))
		_, firstErr := apps.Add(s.Apps(), "Shop", "shop.test")
		_, secondErr := apps.Add(other.Apps(), "Bank", "bank.test")
		must(t, errors.Join(firstErr, secondErr, apps.Remove(s.Apps(), "bank")))
		note, _ := other.Note(t.Context(), "k")
		progress, _ := other.Progress(t.Context(), "k")
		if own, _ := other.Apps().Own(); note != "2" || progress != far || len(own) != 1 || own[0].Name != "Shop" {
			t.Errorf("got %q, %+v, %v", note, progress, own)
		}
	})
}

func TestATaskHasOneClaimAtATime(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		s, other := open(), open()
		first, err := s.ClaimTask(t.Context(), "k row 2", func() { t.Error("the first had to wait") })
		must(t, err)
		impatient, giveUp := context.WithCancel(t.Context())
		if _, err := s.ClaimTask(impatient, "k row 2", giveUp); !errors.Is(err, ErrClaimed) {
			t.Errorf("a second claim of the same process gave %v", err)
		}
		waited := false
		second, err := other.ClaimTask(t.Context(), "k row 2", func() { waited = true; first.Release() })
		if second.Release(); err != nil || !waited {
			t.Errorf("another process waited: %t, and got %v", waited, err)
		}
	})
}

func TestATaskInheritsTheFurthestProgressOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		s, ctx := open(), t.Context()
		w, err := s.Begin(ctx)
		must(t, err)
		defer w.Close()
		done := Progress{Run: w.ID, Done: 1, Total: 1}
		must(t, errors.Join(w.Add(journal.Event{Seq: 1, Kind: journal.Started, Task: &journal.Task{Query: "Pay", URL: "http://Shop.test"}}),
			s.SetProgress(ctx, "a1", Progress{Run: "r", Done: 2, Total: 3, Doubt: "d"}), s.SetProgress(ctx, "f2", done), s.SetNote(ctx, "row 1", "f2"),
			s.SetProgress(ctx, "treset", Progress{}), s.InheritProgress(ctx, "tnew", "a1", "f2", "c3"), s.InheritProgress(ctx, "treset", "f2")))
		heir, _ := s.Progress(ctx, "tnew")
		reset, _ := s.Progress(ctx, "treset")
		starts, startsErr := s.FormerStarts(ctx, "Pay")
		rows, rowsErr := s.FormerRows(ctx, "Pay")
		if must(t, errors.Join(startsErr, rowsErr)); heir != done || reset.Begun() || fmt.Sprint(starts, rows) != "[http://Shop.test] [row 1]" {
			t.Errorf("got %+v, %+v, %q, %q", heir, reset, starts, rows)
		}
	})
}

func TestExamplesAreFoundByTheirWords(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		s := open()
		var id string
		for _, e := range []hint.Example{
			{Host: "a.test", Task: "Archive the invoice"}, {Host: "a.test", Task: "Archive the project Apollo"},
			{Host: "b.test", Task: "Archive a café's report"}, {Host: "b.test", Task: "Invite Ada"},
		} {
			w := begin(t, s, e.Task, succeeded)
			id, e.RunID = w.ID, w.ID
			must(t, errors.Join(s.KeepExample(t.Context(), e), s.KeepExample(t.Context(), e)))
			w.Close()
		}
		for goal, want := range map[string]string{
			`Archive "projects" -now & then | or !`: "Archive a café's report; Archive the project Apollo; Archive the invoice; ",
			"CAFÉ":                                  "Archive a café's report; ", "Water plants": "",
		} {
			found, err := s.SearchExamples(t.Context(), "b.test", goal)
			var got strings.Builder
			for _, e := range found {
				got.WriteString(e.Task + "; ")
			}
			if err != nil || got.String() != want {
				t.Errorf("%s found %q, %v", goal, &got, err)
			}
		}
		must(t, s.SetVector(t.Context(), id, "model", []float32{1, -2}))
		if all, err := s.Examples(t.Context(), "b.test", "model"); len(all) != 4 || !slices.Equal(all[0].Vector, []float32{1, -2}) || all[1].Vector != nil {
			t.Errorf("got %+v, %v", all, err)
		}
	})
}

func TestSealedRowsAreSwapped(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		ctx, s, other := t.Context(), open(), open()
		must(t, errors.Join(s.SetSecret(ctx, "pin", []byte{1}), s.SetSecret(ctx, "pin", []byte{0, 0xff})))
		swap := func(in SignIn, sealed byte) bool {
			in.Sealed = []byte{sealed}
			swapped, err := s.SwapSignIn(ctx, in)
			must(t, err)
			return swapped
		}
		unsaved, err := s.SignIn(ctx, "work", "Shop")
		must(t, err)
		first, rival := swap(unsaved, 1), swap(unsaved, 2)
		saved, err := other.SignIn(ctx, "work", "SHOP")
		must(t, err)
		if second, stale := swap(saved, 3), swap(saved, 4); !first || rival || !second || stale {
			t.Errorf("swapped %t, %t, %t, %t", first, rival, second, stale)
		}
		secrets, _ := other.Secrets(ctx)
		claimed, _ := s.ClaimCode(ctx, "code", "", "now")
		again, _ := other.ClaimCode(ctx, "code", "", "later")
		if all, err := other.SealedSignIns(ctx); len(all) != 1 || all[0].Sealed[0] != 3 || !slices.Equal(secrets["pin"], []byte{0, 0xff}) || !claimed || again {
			t.Errorf("got %+v, %v, %t, %t: %v", all, secrets, claimed, again, err)
		}
	})
}

func enqueueKeyed(t *testing.T, s *Store, key string) (Job, error) {
	job := Job{ID: NewID(), Site: "shop.test", Request: []byte{0, 0xff}}
	return job, s.Enqueue(t.Context(), job, Submission{Key: key, Options: "{}"}, journal.Task{Query: "Pay 100% now"}, 2)
}

func TestLaterAttemptFencesTheEarlier(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		ctx, s, other := t.Context(), open(), open()
		job, err := enqueueKeyed(t, s, "key")
		must(t, err)
		if _, err := enqueueKeyed(t, other, "key"); !errors.Is(err, ErrKeyTaken) {
			t.Errorf("the same key gave %v", err)
		}
		release, err := s.ClaimJob(job.ID)
		must(t, err)
		if _, err := other.ClaimJob(job.ID); !errors.Is(err, ErrClaimed) {
			t.Errorf("a second claim gave %v", err)
		}
		job, err = s.Take(ctx, job)
		must(t, err)
		w, err := s.Continue(ctx, job)
		must(t, err)
		must(t, w.Add(journal.Event{Seq: 1, Kind: journal.Started, Task: &journal.Task{Query: "Pay 100% now"}}))
		job, err = other.Take(ctx, job)
		must(t, err)
		if err := w.Add(journal.Event{Seq: 2, Kind: journal.Noted}); !errors.Is(err, ErrFenced) {
			t.Errorf("the earlier attempt got %v", err)
		}
		w.Close()
		release()
		must(t, errors.Join(other.PutBack(ctx, job, "it died"), other.RequestCancel(ctx, job.ID)))
		first, _ := s.SetAnswer(ctx, job.ID, 1, []byte("yes"))
		second, _ := s.SetAnswer(ctx, job.ID, 1, []byte("no"))
		position, _ := s.Position(ctx, job.ID)
		waiting, taken, _ := s.CountJobs(ctx)
		if job, err = s.Job(ctx, job.ID); err != nil || !job.Cancel || !job.Waiting || !first || second || position != 1 || waiting != 1 || taken != 0 {
			t.Errorf("got %+v at %d of %d, answered %t and %t: %v", job, position, waiting, first, second, err)
		}
		must(t, s.EndJob(ctx, job, &journal.Event{Kind: journal.Finished, Status: journal.Failed, Uncertain: true}))
		rows, total, err := other.Page(ctx, Filter{Words: "100% PAY", Statuses: []journal.Status{journal.Failed}}, 0, 5)
		if _, datasetsErr := other.Datasets(ctx, func(string, []journal.Event) string { return "shop/task_failed" }); total != 1 || !rows[0].Uncertain || datasetsErr != nil {
			t.Errorf("listed %+v, %v, %v", rows, err, datasetsErr)
		}
	})
}
