package store

import (
	"database/sql"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/step"
)

func enqueue(t *testing.T, s *Store, query string) Job {
	t.Helper()
	job := Job{ID: NewID(), Request: []byte("sealed"), Waiting: true}
	must(t, s.Enqueue(t.Context(), job, Submission{}, journal.Task{Query: query, Steps: []string{query}}, 10))
	return job
}

func TestAStaleAttemptCannotWrite(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		ctx, s := t.Context(), open()
		queued := enqueue(t, s, "Click Pay")
		first, err := s.Take(ctx, queued)
		must(t, err)
		w, err := s.Continue(ctx, first)
		must(t, err)
		defer w.Close()
		log := journal.NewJournal(nil, w.Add)
		must(t, log.Add(journal.Event{Kind: journal.Started, Task: &journal.Task{Query: "Click Pay"}}))

		second, err := s.Take(ctx, first)
		must(t, err)
		_, takenTwice := s.Take(ctx, first)
		for doing, err := range map[string]error{
			"act":      log.Add(journal.Event{Kind: journal.ActionStarted, Action: &journal.Action{Verb: step.Click}}),
			"take":     takenTwice,
			"export":   w.SetDataset("shop/pay_failed"),
			"put back": s.PutBack(ctx, first, ""),
			"end":      s.EndJob(ctx, first, nil),
		} {
			if !errors.Is(err, ErrFenced) {
				t.Errorf("a stale attempt could %s: %v", doing, err)
			}
		}
		must(t, s.EndJob(ctx, second, &journal.Event{Kind: journal.Finished, Status: journal.Failed}))
		if _, err := s.Job(ctx, queued.ID); !errors.Is(err, ErrNoJob) {
			t.Errorf("the request outlived its run: %v", err)
		}
		if events, _ := s.Events(ctx, queued.ID); len(events) != 2 {
			t.Errorf("want a start and an end, got %+v", events)
		}
	})
}

func TestAnUncertainEndPutsItsTaskInDoubt(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		ctx, s := t.Context(), open()
		for _, uncertain := range []bool{false, true} {
			job := enqueue(t, s, "Click Vote")
			must(t, s.SetProgress(ctx, "vote", Progress{Run: job.ID, Done: 1, Total: 3}))
			must(t, s.EndJob(ctx, job, &journal.Event{Kind: journal.Finished, Status: journal.Failed, Uncertain: uncertain}))
			if p, err := s.Progress(ctx, "vote"); err != nil || (p.Doubt != "") != uncertain {
				t.Errorf("uncertain %t: the progress is %+v (%v)", uncertain, p, err)
			}
		}
	})
}

// putBack returns a job that waits again, after an attempt that journaled so many events.
func putBack(t *testing.T, s *Store, events int) Job {
	t.Helper()
	job, err := s.Take(t.Context(), enqueue(t, s, "Click Pay"))
	must(t, err)
	w, err := s.Continue(t.Context(), job)
	must(t, err)
	log := journal.NewJournal(nil, w.Add)
	must(t, log.Add(journal.Event{Kind: journal.Started, Task: &journal.Task{Query: "Click Pay"}}))
	for range events - 1 {
		must(t, log.Add(journal.Event{Kind: journal.Noted}))
	}
	w.Close()
	must(t, s.PutBack(t.Context(), job, "errand was killed"))
	return job
}

func TestTheEndFollowsAllThatEarlierAttemptsSent(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		s := open()
		job := putBack(t, s, 4)
		must(t, s.EndJob(t.Context(), job, &journal.Event{Kind: journal.Finished, Status: journal.Cancelled}))
		if rest, err := s.Entries(t.Context(), job.ID, 4); err != nil || len(rest) != 1 || rest[0].Kind != journal.Finished {
			t.Errorf("want the end after event 4, got %+v (%v)", rest, err)
		}
	})
}

func TestAClaimKeepsOnlyARunningJobFromRemoval(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		ctx, s := t.Context(), open()
		rescued, ended := putBack(t, s, 2), enqueue(t, s, "Click Pay")
		must(t, s.EndJob(ctx, ended, &journal.Event{Kind: journal.Finished, Status: journal.Failed}))
		running, err := s.Take(ctx, enqueue(t, s, "Click Pay"))
		must(t, err)
		for id, want := range map[string]error{rescued.ID: nil, ended.ID: nil, running.ID: ErrRunning} {
			release, err := s.ClaimJob(id)
			must(t, err)
			if _, err := s.Remove(ctx, id); !errors.Is(err, want) {
				t.Errorf("want %v, got %v", want, err)
			}
			release()
		}
		_, err = s.Job(ctx, running.ID)
		must(t, err)
	})
}

func TestOneHolderOfAJob(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		release, err := open().ClaimJob("a")
		must(t, err)
		defer release()
		if _, err := open().ClaimJob("a"); !errors.Is(err, ErrClaimed) {
			t.Errorf("a job was claimed twice: %v", err)
		}
	})
}

func TestPageFindsKilledAndQueuedRuns(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		s := open()
		enqueue(t, s, "Order 100% ÄPFEL")
		begin(t, s, "Order 100 pears").release()
		for _, c := range []struct {
			filter Filter
			want   journal.Status
		}{
			{Filter{Words: "äpfel order"}, journal.Queued},
			{Filter{Words: "100%"}, journal.Queued},
			{Filter{Statuses: []journal.Status{journal.Failed, journal.Running}}, journal.Failed},
			{Filter{App: "Shop"}, journal.Failed},
		} {
			rows, total, err := s.Page(t.Context(), c.filter, 0, 5)
			if must(t, err); total != 1 || rows[0].Status != c.want {
				t.Errorf("%+v: want one that is %s, got %+v", c.filter, c.want, rows)
			}
		}
	})
}

func BenchmarkPageOf10000(b *testing.B) {
	const runs = 10_000
	ctx := b.Context()
	s, err := Open(ctx, b.TempDir())
	if err != nil {
		b.Fatal(err)
	}
	defer func() { _ = s.Close() }()
	if err := s.transact(ctx, "fill the store", func(tx *sql.Tx) (err error) {
		for i := 0; i < runs && err == nil; i++ {
			id, query := fmt.Sprint("20260101-000000-", i), fmt.Sprintf("Open the orders, find order %d, set its status to Shipped and add the note \"Left at the front desk\"", i)
			events := []journal.Event{
				{Kind: journal.Started, Task: &journal.Task{Query: query, Steps: []string{query}, App: "Shop"}},
				{Kind: journal.Finished, Status: []journal.Status{journal.Succeeded, journal.Succeeded, journal.Failed}[i%3]},
			}
			_, err = tx.ExecContext(ctx, `INSERT INTO runs (id, started_ms, status, task, app) VALUES ($1, $2, '', $3, 'Shop')`, id, time.Now().UnixMilli()+int64(i), query)
			err = errors.Join(err, digest(ctx, tx, id, events, true))
		}
		return err
	}); err != nil {
		b.Fatal(err)
	}
	for name, c := range map[string]struct {
		filter Filter
		offset int
	}{
		"first":  {},
		"last":   {offset: runs - 20},
		"failed": {filter: Filter{Statuses: []journal.Status{journal.Failed}}},
		"search": {filter: Filter{Words: "order 17,"}},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if rows, _, err := s.Page(ctx, c.filter, c.offset, 20); err != nil || len(rows) == 0 {
					b.Fatal(len(rows), err)
				}
			}
		})
	}
}
