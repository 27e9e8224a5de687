package store

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/hint"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/harness/services/servicestest"
)

func TestOutagesLoseAndDoubleNothing(t *testing.T) {
	d := servicestest.New(t)
	database, files := d.Through(t, "ERRAND_DATABASE_URL"), d.Through(t, "AWS_ENDPOINT_URL")
	s := openShared(t, d)
	w := begin(t, s, "task")
	defer w.Close()
	seq := 1
	add := func() error {
		seq++
		return w.Add(journal.Event{Seq: seq, Kind: journal.Observed, Screenshot: []byte{byte(seq)}})
	}
	for _, link := range []*servicestest.Link{database, files} {
		link.Cut()
		if err := s.Ping(t.Context()); !errors.Is(err, ErrUnavailable) || !strings.Contains(err.Error(), link.Address) {
			t.Errorf("a ping gave %v", err)
		}
		refused := link.Cut()
		go func() { <-refused; link.Mend() }()
		must(t, add())
	}
	database.Swallow("COMMIT")
	must(t, add())
	database.Swallow("COMMIT")
	_, err := enqueueKeyed(t, s, "key")
	must(t, err)

	events, err := s.Evidence(t.Context(), w.ID)
	must(t, err)
	jobs, err := s.Jobs(t.Context())
	if len(events) != seq || len(jobs) != 1 || database.Swallowed() != 2 {
		t.Fatalf("kept %d of %d events and %d jobs, with %d replies lost: %v", len(events), seq, len(jobs), database.Swallowed(), err)
	}
	for _, e := range events[1:] {
		if !slices.Equal(e.Screenshot, []byte{byte(e.Seq)}) {
			t.Errorf("event %d has the screenshot %v", e.Seq, e.Screenshot)
		}
	}
}

// freeze leaves a lease as a process finds it that has stood still for a minute.
func freeze(t *testing.T, l *lease) {
	l.end()
	// Time cannot be moved to before the server's start, so it must have run for a term.
	_, err := l.store.db.ExecContext(t.Context(), `SELECT pg_sleep_until(pg_postmaster_start_time() + interval '9 seconds')`)
	must(t, err)
	_, err = l.store.db.ExecContext(t.Context(), `UPDATE leases SET renewed = now() - interval '1 minute' WHERE name = $1`, l.name)
	must(t, err)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.confirmed = l.confirmed.Add(-leaseTerm)
}

func TestThawedWriterActsOnlyIfItsRunHasNotMoved(t *testing.T) {
	d := servicestest.New(t)
	s, other := openShared(t, d), openShared(t, d)
	job, err := enqueueKeyed(t, s, "")
	must(t, err)
	release, err := s.ClaimJob(job.ID)
	must(t, err)
	job, err = s.Take(t.Context(), job)
	must(t, err)
	w, err := s.Continue(t.Context(), job)
	must(t, err)
	defer w.Close()

	freeze(t, w.lease)
	must(t, w.Permit(t.Context()))
	if _, err := other.ClaimJob(job.ID); !errors.Is(err, ErrClaimed) {
		t.Fatalf("a run that went on could be claimed: %v", err)
	}
	freeze(t, w.lease)
	_, err = other.ClaimJob(job.ID)
	must(t, err)
	for _, err := range []error{w.Permit(t.Context()), w.Add(journal.Event{Seq: 1, Kind: journal.Observed, Screenshot: []byte("png")})} {
		if !errors.Is(err, ErrFenced) {
			t.Errorf("the thawed writer got %v", err)
		}
	}
	if release(); !other.IsLive(job.ID) {
		t.Error("the thawed writer released the other's claim")
	}
}

func TestSiteHasSoManyPlaces(t *testing.T) {
	d := servicestest.New(t)
	s, other := openShared(t, d), openShared(t, d)
	release, firstErr := s.ClaimSite(t.Context(), "shop.test", 2)
	_, secondErr := other.ClaimSite(t.Context(), "shop.test", 2)
	_, elsewhereErr := s.ClaimSite(t.Context(), "bank.test", 2)
	must(t, errors.Join(firstErr, secondErr, elsewhereErr))
	if _, err := other.ClaimSite(t.Context(), "shop.test", 2); !errors.Is(err, ErrClaimed) {
		t.Errorf("a third place gave %v", err)
	}
	release()
	_, err := other.ClaimSite(t.Context(), "shop.test", 2)
	must(t, err)
}

func TestOpenSharedRefuses(t *testing.T) {
	d := servicestest.New(t)
	openShared(t, d)
	address, working := d.Settings["ERRAND_DATABASE_URL"], maps.Clone(d.Settings)
	d.Through(t, "ERRAND_DATABASE_URL").Cut()
	d.Through(t, "AWS_ENDPOINT_URL").Cut()
	refused := func(name, value, want string) {
		t.Helper()
		values := maps.Clone(working)
		values[name] = value
		if _, err := tryShared(t, values); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), d.Password) {
			t.Errorf("%s gave %v, want %q", name, err, want)
		}
	}
	refused("ERRAND_DATABASE_URL", d.Settings["ERRAND_DATABASE_URL"], "does not answer")
	refused("ERRAND_DATABASE_URL", strings.Replace(address, "@", "x@", 1), "correct the name and password")
	refused("ERRAND_DATABASE_URL", strings.Replace(address, "@", "%zz@", 1), "percent-encoded")
	refused("ERRAND_DATABASE_URL", strings.Replace(address, "/postgres?", "/absent?", 1), "createdb")
	refused("AWS_ENDPOINT_URL", d.Settings["AWS_ENDPOINT_URL"], "correct AWS_ENDPOINT_URL")
	refused("ERRAND_BLOB_URL", "file://"+t.TempDir(), "the same ERRAND_BLOB_URL")
	refused("ERRAND_KEY", strings.Repeat("k", 32), "set ERRAND_KEY to what the other machines have")
	refused("ERRAND_KEY", "", "set ERRAND_KEY to what the other machines have")
	_, err := d.SQL(address, `INSERT INTO errand_version (version_id, is_applied) VALUES (999, true)`)
	must(t, err)
	refused("ERRAND_DATABASE_URL", address, "version 999, from a newer errand")
}

func TestMachinesWithoutAKeyAgreeOnOne(t *testing.T) {
	d := servicestest.New(t)
	d.Settings["ERRAND_KEY"], d.Settings["ERRAND_BLOB_URL"] = "", "file://"+t.TempDir()
	first, second := openShared(t, d).Deployment(), openShared(t, d).Deployment()
	sealed, err := first.Keys.Seal("test", []byte("plain"))
	must(t, err)
	if plain, err := second.Keys.Open("test", sealed); string(plain) != "plain" || first.ID != second.ID || first.KeyFile == "" {
		t.Errorf("%+v opened %q: %v", second, plain, err)
	}
}

func TestHomeIsCopiedOnce(t *testing.T) {
	ctx, shared, home := t.Context(), openShared(t, servicestest.New(t)), open(t, t.TempDir())
	id := withFiles(t, home, "Archive the invoice")
	defer begin(t, home, "still going on").Close()
	must(t, errors.Join(home.KeepExample(ctx, hint.Example{RunID: id, Task: "Archive the invoice"}), home.SavePlan(ctx, plan.Plan{ID: "p"}, ""),
		home.AddFlow(ctx, Flow{ID: "f", Name: "Archive", Text: "task: Click Archive", Revision: 1}),
		home.SetProgress(ctx, "further", Progress{Done: 2}), shared.SetProgress(ctx, "further", Progress{Done: 1}),
		home.SetProgress(ctx, "behind", Progress{Done: 1}), shared.SetProgress(ctx, "behind", Progress{Done: 2})))
	for _, want := range []Copied{{Runs: 1, Unfinished: 1, Files: 3, Bytes: 12, Plans: 1, Flows: 1}, {Present: 1, Unfinished: 1}} {
		if got, err := shared.CopyFrom(ctx, home, func(int, int) {}); got != want || err != nil {
			t.Errorf("copied %+v, %v; want %+v", got, err, want)
		}
	}
	wantFiles(t, shared, id)
	wantFiles(t, home, id)
	examples, err := shared.SearchExamples(ctx, "", "invoice")
	further, _ := shared.Progress(ctx, "further")
	if behind, _ := shared.Progress(ctx, "behind"); len(examples) != 1 || further.Done != 2 || behind.Done != 2 {
		t.Errorf("got %v, %+v, %+v: %v", examples, further, behind, err)
	}

	tables, err := home.ids(ctx, `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'example_words*'
		AND name NOT IN ('goose_db_version', 'sqlite_sequence') ORDER BY name`)
	if got := strings.Join(tables, " "); got != "batch_rows batches deliveries events examples flows jobs notes plans progress runs schedules secrets sessions sign_ins submissions" {
		t.Errorf("a home has the tables %s (%v); see to it that a new one is copied", got, err)
	}
}
