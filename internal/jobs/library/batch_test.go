package library

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/jobs/queue"
)

func TestATableThatCannotBeRunLeavesNothing(t *testing.T) {
	ctx, l := t.Context(), newLibrary(t)
	saved := add(t, l, "url: http://127.0.0.1:1\ntask: Set Due to {{due}}")
	for content, field := range map[string]string{"": "table", "name\nAda": "table", "due\n03/04/2031": "dates"} {
		_, err := l.StartBatch(ctx, saved.ID, BatchRequest{Table: []byte(content)})
		if fault, _ := errors.AsType[engine.FieldError](err); !errors.Is(err, engine.ErrUsage) || fault.Field != field {
			t.Errorf("%q gave %v, for the field %q", content, err, fault.Field)
		}
	}
	if _, err := l.StartBatch(ctx, saved.ID, BatchRequest{Table: []byte("due\nsoon\n" + journal.Mask)}); err == nil || !strings.Contains(err.Error(), "line 3") {
		t.Errorf("a masked cell gave %v", err)
	}
	if batches, err := l.Batches(ctx, saved.ID); err != nil || len(batches) > 0 {
		t.Errorf("got %+v, %v", batches, err)
	}
}

// No pool takes the runs here, so the first row waits until the batch is stopped.
func TestAStoppedBatchTakesBackItsRows(t *testing.T) {
	ctx, l := t.Context(), newLibrary(t)
	saved := add(t, l, "url: http://127.0.0.1:1\ntask: Type {{name}} into Name. Type {{code}} into Password.")
	people := BatchRequest{Table: []byte("Name;Code\n;horse-9\nBob;horse-8\n"), Filename: "people.csv"}
	started, err := l.StartBatch(ctx, saved.ID, people)
	must(t, err)
	if _, err := l.StartBatch(ctx, saved.ID, people); !errors.Is(err, queue.ErrConflict) {
		t.Errorf("a second batch gave %v", err)
	}
	must(t, l.StopBatch(ctx, saved.ID, started.ID))
	l.batches.Wait()
	results, err := l.Results(ctx, saved.ID, started.ID)
	must(t, err)
	if rows := results.Rows; results.Status != ended || rows[0].Outcome != "cancelled" || rows[1].Outcome != "not run" || !slices.Equal(rows[1].Cells, []string{"Bob", journal.Mask}) {
		t.Errorf("got %+v", results)
	}
}
