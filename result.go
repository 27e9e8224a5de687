package errand

import (
	"context"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/store"
)

type (
	// Result is what came of a run. Its JSON is what "errand run --json" prints.
	Result = journal.Result
	// Step is what came of one step of a run.
	Step = journal.Step
	// Status is how a run or a step stands.
	Status = journal.Status
	// Action is one thing done to the page: a Verb, its Target, and for some verbs a Value.
	Action = journal.Action
	// Verdict says whether the page showed that an action worked.
	Verdict = journal.Verdict
	// Question is something that a run needs of the user: an answer or an approval.
	Question = journal.Question
	// Choice is a suggested step that was done in place of a clause.
	Choice = journal.Choice
	// Judgement is how well a run did its task.
	Judgement = journal.Judgement
	// ItemResult says what became of one item of a loop.
	ItemResult = journal.ItemResult
	// RunSummary is one line of the list of runs.
	RunSummary = store.Summary
)

// The statuses of runs and steps.
const (
	Queued     = journal.Queued
	Running    = journal.Running
	Succeeded  = journal.Succeeded
	Failed     = journal.Failed
	NeedsInput = journal.NeedsInput
	Cancelled  = journal.Cancelled
	Skipped    = journal.Skipped
)

// Runs returns the latest runs, newest first. A limit of 0 means all.
func (c *Client) Runs(ctx context.Context, limit int) ([]RunSummary, error) {
	return c.engine.Runs(ctx, limit)
}

// Journal returns a run's result and its events, without their screenshots and
// snapshots. The name is the run's id, the start or the end of it, or "last".
func (c *Client) Journal(ctx context.Context, name string) (Result, []Event, error) {
	result, events, err := c.engine.Journal(ctx, name)
	return result, each(events, eventOf), err
}

// RemoveRun deletes a run's journal, screenshots and downloads, and returns its id. Its dataset stays.
func (c *Client) RemoveRun(ctx context.Context, name string) (string, error) {
	return c.engine.RemoveRun(ctx, name)
}

// Bounds say which runs to keep. A zero is no bound.
type Bounds struct {
	Age time.Duration
	// Size is in bytes, for the runs' journals and files together.
	Size int64
	// DryRun removes nothing.
	DryRun bool
}

// PruneRuns removes the oldest runs until the rest are within bounds, and returns them with the bytes that they took.
func (c *Client) PruneRuns(ctx context.Context, bounds Bounds) (removed []RunSummary, bytes int64, err error) {
	return c.engine.PruneRuns(ctx, engine.RetentionPolicy(bounds))
}
