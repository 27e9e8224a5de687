package store

import (
	"errors"
	"testing"
	"time"

	"github.com/errand/errand/internal/core/journal"
)

func TestFlowsAndTheirBatches(t *testing.T) {
	onBoth(t, func(t *testing.T, open opener) {
		ctx, s, now := t.Context(), open(), time.UnixMilli(1_900_000_000_000).UTC()
		flow := Flow{ID: "f", Name: "Order", Text: "task: Click Order", Written: now, Revision: 1}
		must(t, s.AddFlow(ctx, flow))
		flow.Name, flow.Revision = "Émile's order", 2
		for _, want := range []bool{true, false} {
			if revised, err := s.ReviseFlow(ctx, flow); err != nil || revised != want {
				t.Errorf("revising gave %t, %v; want %t", revised, err, want)
			}
		}
		if all, err := open().Flows(ctx); err != nil || len(all) != 1 || all[0] != flow {
			t.Errorf("the flows are %+v, %v", all, err)
		}

		for _, of := range []string{"f", ""} {
			must(t, s.Enqueue(ctx, Job{ID: NewID(), Request: []byte("sealed")}, Submission{Flow: of}, journal.Task{Query: "Click Order"}, 10))
		}
		if _, total, err := s.Page(ctx, Filter{Flow: "f"}, 0, 10); err != nil || total != 1 {
			t.Errorf("the flow has %d runs, %v", total, err)
		}

		must(t, s.AddBatch(ctx, Batch{ID: "b", Flow: "f", Source: "week.csv", Started: now}, []byte("sealed")))
		must(t, s.SetBatchRow(ctx, "b", 3, "{}"))
		must(t, s.StopBatch(ctx, "b"))
		must(t, s.EndBatch(ctx, "b", "why"))
		if stop, err := s.TouchBatch(ctx, "b", now); err != nil || !stop {
			t.Errorf("a batch that was stopped gave %t, %v", stop, err)
		}
		want := Batch{ID: "b", Flow: "f", Source: "week.csv", Started: now, Stopping: true, Failure: "why"}
		if all, err := s.Batches(ctx, "f"); err != nil || len(all) != 1 || all[0] != want {
			t.Errorf("the batches are %+v, %v", all, err)
		}
		if sealed, outcomes, err := s.BatchContent(ctx, "b"); err != nil || string(sealed) != "sealed" || outcomes[3] != "{}" {
			t.Errorf("the batch has %q and %v, %v", sealed, outcomes, err)
		}

		must(t, s.RemoveFlow(ctx, "f"))
		must(t, s.SetBatchRow(ctx, "b", 4, "{}"))
		if _, err := s.Flow(ctx, "f"); !errors.Is(err, ErrNoSuchFlow) {
			t.Errorf("a flow that was removed gave %v", err)
		}
		if all, err := s.Batches(ctx, "f"); err != nil || len(all) > 0 {
			t.Errorf("it has left %+v, %v", all, err)
		}
	})
}
