package schedule

import (
	"bytes"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	_ "github.com/errand/errand/cluster"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/harness/services/servicestest"
	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/platform/config"
	"github.com/errand/errand/internal/store"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// rig is a real store with two schedulers, and a clock that the test sets. No browser does its runs: the test ends them.
type rig struct {
	*testing.T
	*Scheduler
	second   *Scheduler
	settings config.Settings
	clock    time.Time
}

func newRig(t *testing.T, cluster config.Cluster) *rig {
	r := &rig{T: t, settings: config.Settings{Home: t.TempDir(), Dataset: t.TempDir(), Key: strings.Repeat("0123456789abcdef", 2), Cluster: cluster}}
	r.clock = time.Date(2027, 10, 30, 12, 0, 0, 0, time.UTC)
	r.Scheduler, r.second = r.open(), r.open()
	return r
}

func (r *rig) open() *Scheduler {
	client, err := engine.New(r.Context(), r.settings)
	must(r.T, err)
	r.Cleanup(func() { _ = client.Close() })
	s := New(client, queue.New(client, queue.Options{Length: 1}), slog.New(slog.DiscardHandler))
	s.now = func() time.Time { return r.clock }
	return s
}

func sharedRig(t *testing.T) *rig {
	for name, value := range servicestest.New(t).Settings {
		t.Setenv(name, value)
	}
	loaded, err := engine.LoadSettings()
	must(t, err)
	return newRig(t, loaded.Cluster)
}

func onBoth(t *testing.T, test func(*rig)) {
	t.Run("SQLite", func(t *testing.T) { test(newRig(t, config.Cluster{})) })
	t.Run("PostgreSQL", func(t *testing.T) { test(sharedRig(t)) })
}

func paying(cron string) Spec {
	return Spec{Name: "pay", Cron: cron, Request: queue.Request{Task: "Click Pay", URL: "http://127.0.0.1:1"}}
}

func (r *rig) add(d Spec) Schedule {
	r.Helper()
	added, err := r.Add(r.Context(), d)
	must(r.T, err)
	return added
}

func (r *rig) state() Schedule {
	r.Helper()
	found, err := r.Get(r.Context(), "pay")
	must(r.T, err)
	return found
}

// after moves the clock, and has both schedulers look at the same moment.
func (r *rig) after(length time.Duration) {
	r.Helper()
	r.clock = r.clock.Add(length)
	var both sync.WaitGroup
	var first, second error
	both.Go(func() { first = r.tick(r.Context()) })
	both.Go(func() { second = r.second.tick(r.Context()) })
	both.Wait()
	must(r.T, errors.Join(first, second))
}

func (r *rig) wantRuns(want int, when string) {
	r.Helper()
	runs, err := r.store.List(r.Context(), 0)
	if must(r.T, err); len(runs) != want {
		r.Fatalf("%s: there are %d runs, want %d", when, len(runs), want)
	}
}

// perform journals an attempt at the last run, and ends it if the last event says so.
func (r *rig) perform(task string, events ...journal.Event) {
	r.Helper()
	job, err := r.store.Take(r.Context(), store.Job{ID: r.state().LastRun})
	must(r.T, err)
	w, err := r.store.Continue(r.Context(), job)
	must(r.T, err)
	for i, e := range append([]journal.Event{{Kind: journal.Started, Task: &journal.Task{Query: task}}}, events...) {
		e.Seq, e.Time = i+1, r.clock
		must(r.T, w.Add(e))
	}
	if w.Close(); events[len(events)-1].Kind == journal.Finished {
		must(r.T, r.store.EndJob(r.Context(), job, nil))
	}
}

var succeeded = journal.Event{Kind: journal.Finished, Status: journal.Succeeded}

func TestATimeGetsOneRun(t *testing.T) {
	onBoth(t, func(r *rig) {
		d := paying("30 2 * * *")
		d.Zone = "Europe/Paris"
		r.add(d)
		r.after(12*time.Hour + 29*time.Minute)
		r.wantRuns(0, "a minute early")
		stale, err := r.find(r.Context(), "pay")
		must(r.T, err)
		r.after(time.Minute)
		r.wantRuns(1, "on time, with two servers")
		r.perform("Click Pay", succeeded)
		r.after(time.Hour)
		r.wantRuns(1, "when the clocks have gone back to the same time")
		r.after(-2 * time.Hour)
		r.after(time.Hour)
		r.wantRuns(1, "when the machine's clock has been set back")

		must(r.T, r.queue.Remove(r.Context(), r.state().LastRun, false))
		if err := r.attend(r.Context(), stale, r.clock); !errors.Is(err, store.ErrOvertaken) {
			r.Errorf("a server that had been frozen got %v", err)
		}
		r.wantRuns(0, "when the run has been removed")
		r.after(25 * time.Hour)
		r.wantRuns(1, "on the next day")
		must(r.T, r.Remove(r.Context(), "pay"))
		r.after(24 * time.Hour)
		r.wantRuns(1, "when the schedule is gone")
	})
}

func TestMissedTimesGetOneRunIfTheLatestIsRecent(t *testing.T) {
	r := newRig(t, config.Cluster{})
	r.add(paying("0 13 * * *"))
	r.after(2*time.Hour + time.Minute)
	r.wantRuns(0, "over an hour late")
	if s := r.state(); !strings.Contains(s.Problem, "2027-10-30 13:00 UTC") || s.Next.Format(time.DateTime) != "2027-10-31 13:00:00" {
		t.Errorf("it stands as %+v", s)
	}
	r.after(10*24*time.Hour - 2*time.Minute)
	r.perform("Click Pay", succeeded)
	r.after(time.Second)
	r.wantRuns(1, "ten days later, and 59 minutes late")
	if s := r.state(); s.Problem != "" || s.LastStatus != journal.Succeeded {
		t.Errorf("it stands as %+v", s)
	}
}

func TestATimeIsSkippedWhileTheLastRunGoesOn(t *testing.T) {
	r := newRig(t, config.Cluster{})
	d := paying("@every 1m")
	r.add(d)
	_, err := r.queue.Submit(t.Context(), d.Request, "")
	must(t, err)
	r.after(time.Minute)
	r.wantRuns(2, "with a full queue")
	r.after(time.Minute)
	r.wantRuns(2, "while it waits")
	if s := r.state(); !strings.Contains(s.Problem, "had not ended") {
		t.Errorf("it stands as %+v", s)
	}
	must(t, r.queue.Remove(t.Context(), r.state().LastRun, false))
	r.after(time.Minute)
	r.wantRuns(2, "when the run that waited has been removed")
}

func TestAScheduleThatCannotRunHoldsUpNoOther(t *testing.T) {
	r := newRig(t, config.Cluster{})
	_, err := r.client.AddApp("Shop", "http://127.0.0.1:1")
	must(t, err)
	r.add(Spec{Name: "pay", Cron: "@hourly", Request: queue.Request{Task: "Click Pay", App: "Shop"}})
	r.add(Spec{Name: "repay", Cron: "@hourly", Request: paying("").Request})
	must(t, r.client.RemoveApp("Shop"))
	r.after(time.Hour)
	if r.wantRuns(1, "without the app"); !strings.Contains(r.state().Problem, "Shop") {
		t.Errorf("it stands as %+v", r.state())
	}
}

func (r *rig) wantNotStored(secrets ...string) {
	r.Helper()
	files, err := filepath.Glob(filepath.Join(r.settings.Home, "errand.db*"))
	if must(r.T, err); len(files) == 0 {
		r.Fatal("there is no database")
	}
	for _, file := range files {
		content, err := os.ReadFile(file)
		must(r.T, err)
		for _, secret := range secrets {
			if bytes.Contains(content, []byte(secret)) {
				r.Errorf("%s has %q", file, secret)
			}
		}
	}
}

func TestSecretsAreSealedAndMasked(t *testing.T) {
	r := newRig(t, config.Cluster{})
	d := paying("@hourly")
	d.Request.Task, d.Request.Vars = "Type {{password}} into Password. Type tulip into Word.", queue.Vars{"password": "swordfish"}
	r.add(d)
	r.after(time.Hour)
	r.wantNotStored("swordfish")
	masked := strings.Replace(r.state().Task, "tulip", journal.Mask, 1)
	r.perform(masked, succeeded)
	if r.after(time.Second); r.state().Task != masked {
		t.Errorf("after the run found a password, the task is %q", r.state().Task)
	}
}

func TestAddRefuses(t *testing.T) {
	r := newRig(t, config.Cluster{})
	r.add(paying("@daily"))
	for want, spoil := range map[string]func(*Spec){
		"already":     func(d *Spec) { d.Name = " pay " },
		"one line":    func(d *Spec) { d.Name = "a\nb" },
		"never comes": func(d *Spec) { d.Cron = "0 0 30 2 *" },
		"five fields": func(d *Spec) { d.Cron = "" },
		"time zone":   func(d *Spec) { d.Zone = "Paris" },
		"first run":   func(d *Spec) { d.Request.Once = true },
		"no task":     func(d *Spec) { d.Request.Task = "" },
	} {
		d := paying("@daily")
		spoil(&d)
		if _, err := r.Add(t.Context(), d); !errors.Is(err, engine.ErrUsage) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if err := r.Remove(t.Context(), ""); !errors.Is(err, queue.ErrNotFound) {
		t.Errorf("removing no name gave %v", err)
	}
}

func TestAHomesScheduleGoesOnInTheSharedStore(t *testing.T) {
	home, shared := newRig(t, config.Cluster{}), sharedRig(t)
	home.add(paying("@hourly"))
	for _, want := range []int{1, 0} {
		m, err := shared.client.Migrate(t.Context(), home.settings.Home, home.settings.Key, func(int, int) {})
		if must(t, err); m.Schedules != want || m.NamesTaken != nil {
			t.Errorf("want %d copied, got %+v", want, m)
		}
	}
	shared.after(time.Hour)
	shared.wantRuns(1, "after the move")
}
