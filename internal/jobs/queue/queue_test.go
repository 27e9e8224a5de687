package queue

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	_ "github.com/errand/errand/cluster"
	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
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

func newQueue(t *testing.T, s config.Settings) *Queue {
	t.Helper()
	s.Home, s.Dataset, s.Key = t.TempDir(), t.TempDir(), strings.Repeat("0123456789abcdef", 2)
	client, err := engine.New(t.Context(), s)
	must(t, err)
	t.Cleanup(func() { _ = client.Close() })
	return New(client, Options{})
}

// take queues a task, and begins an attempt at it.
func take(t *testing.T, q *Queue, request Request) store.Job {
	t.Helper()
	r, err := q.Submit(t.Context(), request, "")
	must(t, err)
	job, err := q.store.Take(t.Context(), store.Job{ID: r.ID})
	must(t, err)
	return job
}

func TestAQueuedRunCannotOpenAFile(t *testing.T) {
	q := newQueue(t, config.Settings{})
	address := "file://" + filepath.ToSlash(filepath.Join(t.TempDir(), "page.html"))
	if _, err := q.Submit(t.Context(), Request{Task: "Click Pay", URL: address}, ""); !errors.Is(err, engine.ErrUsage) {
		t.Errorf("got %v, want wrong usage", err)
	}
}

func TestRecoveryTellsAStopFromACancel(t *testing.T) {
	ctx, q := t.Context(), newQueue(t, config.Settings{})
	for _, want := range []journal.Status{journal.Queued, journal.Cancelled} {
		job := take(t, q, Request{Task: "Click Pay", URL: "http://127.0.0.1:1"})
		w, err := q.store.Continue(ctx, job)
		must(t, err)
		must(t, w.Add(journal.Event{Seq: 1, Kind: journal.Started, Task: &journal.Task{Query: "Click Pay"}}))
		must(t, w.Add(journal.Event{Seq: 2, Kind: journal.Finished, Status: journal.Cancelled}))
		if w.Close(); want == journal.Cancelled {
			must(t, q.Cancel(ctx, job.ID))
		}
		_, err = q.Recover(ctx, job.ID)
		must(t, err)
		if r, err := q.Get(ctx, job.ID); err != nil || r.Status != want {
			t.Errorf("want it %s, got %s (%v)", want, r.Status, err)
		}
	}
}

// A frozen worker finds, as it wakes, both that its time is up and that another has its lease.
func TestAnAttemptThatHasLostItsRunLeavesNoDataset(t *testing.T) {
	d := servicestest.New(t)
	for name, value := range d.Settings {
		t.Setenv(name, value)
	}
	loaded, err := engine.LoadSettings()
	must(t, err)
	q := newQueue(t, config.Settings{Cluster: loaded.Cluster, Browser: chromiumtest.Path(t)})
	job := take(t, q, Request{Task: "Click Pay", URL: "http://127.0.0.1:1"})
	release, err := q.store.ClaimJob(job.ID)
	must(t, err)
	defer release()
	observer, err := q.store.Continue(t.Context(), job)
	must(t, err)
	defer observer.Close()

	ctx, timeOut := context.WithCancelCause(t.Context())
	request := engine.Request{Task: "Click Pay", URL: "http://127.0.0.1:1", OnEvent: func(e journal.Event) {
		if e.Kind == journal.Started {
			_, err := d.SQL(loaded.Cluster.DatabaseURL, `UPDATE leases SET holder = 'another'`)
			must(t, err)
			for observer.Permit(t.Context()) == nil {
				<-time.After(50 * time.Millisecond)
			}
			timeOut(context.DeadlineExceeded)
		}
	}}
	result, _, err := q.client.Attempt(ctx, request, engine.Attempt{Job: job})
	must(t, err)
	if written, _ := os.ReadDir(q.client.Settings().Dataset); len(written) > 0 || result.Dataset != "" {
		t.Errorf("it wrote the dataset %q", result.Dataset)
	}
}

func TestAnApprovalThatNeverCameIsNotSoughtAtATerminal(t *testing.T) {
	ctx, q := t.Context(), newQueue(t, config.Settings{})
	job := take(t, q, Request{Task: "Click Pay", URL: "http://127.0.0.1:1"})
	w, err := q.store.Continue(ctx, job)
	must(t, err)
	must(t, w.Add(journal.Event{Seq: 1, Kind: journal.Started, Task: &journal.Task{Query: "Click Pay"}}))
	must(t, w.Add(journal.Event{Seq: 2, Kind: journal.Asked, Question: &journal.Question{Text: "Pay?", Approval: true}}))
	must(t, w.Add(journal.Event{Seq: 3, Kind: journal.Finished, Status: journal.NeedsInput, Text: "add --yes"}))
	w.Close()
	_, err = q.conclude(ctx, job, journal.Result{Status: journal.NeedsInput})
	must(t, err)
	r, err := q.Get(ctx, job.ID)
	if must(t, err); r.Status != journal.NeedsInput || !strings.Contains(*r.Error, `"yes": true`) || strings.Contains(*r.Error, "--") {
		t.Errorf("it is %s: %s", r.Status, *r.Error)
	}
}
