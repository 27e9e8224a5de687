package engine

import (
	"context"
	"fmt"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/store"
)

// checkpoint is how far a job's task has got, over all its runs.
type checkpoint struct {
	store.Progress
	key string
	// resumes says that this run is to go on from there. blocker, if it is set, says why that is not safe.
	resumes bool
	blocker string
}

// claim keeps other runs from the task of a job that is to do it only once. It comes before the task's progress is read.
func (c *Client) claim(ctx context.Context, j job) (store.TaskClaim, error) {
	if j.request.Rehearse || !c.resumes(j.request) && j.request.RowKey == "" {
		return store.TaskClaim{}, nil
	}
	return c.store.ClaimTask(ctx, j.key.on(j.request.RowKey), func() {
		if j.request.OnEvent != nil && j.request.attempt == nil {
			j.request.OnEvent(journal.Event{Kind: journal.Noted, Time: time.Now(), Text: "waiting for another run of this task to end"})
		}
	})
}

func (c *Client) resumes(request Request) bool {
	return (request.Once || c.settings.Once) && !request.Force && request.Isolation == nil
}

// progressOf returns a task's progress under a row key, and takes over what the first release stored.
// starts returns the addresses at which that release began a task with the same words.
func (c *Client) progressOf(ctx context.Context, key taskKey, rowKey string, starts func() ([]string, error)) (store.Progress, error) {
	own := key.on(rowKey)
	progress, err := c.store.Progress(ctx, own)
	if err != nil || progress.Run != "" {
		return progress, err
	}
	addresses, err := starts()
	if err == nil {
		err = c.store.InheritProgress(ctx, own, key.formerly(rowKey, addresses)...)
	}
	if err != nil {
		return progress, err
	}
	return c.store.Progress(ctx, own)
}

// checkpointOf looks up a job's progress, once its steps are settled.
func (c *Client) checkpointOf(ctx context.Context, j job) (cp checkpoint, err error) {
	cp = checkpoint{key: j.key.on(j.request.RowKey), resumes: c.resumes(j.request)}
	if j.request.ResetExecuted && j.request.Rehearse {
		return cp, nil
	} else if j.request.ResetExecuted {
		return cp, c.resetProgress(ctx, cp.key)
	}
	if j.request.RowKey != "" {
		cp.Progress, err = c.store.Progress(ctx, cp.key) // its batch has looked under the former keys
	} else {
		cp.Progress, err = c.progressOf(ctx, j.key, "", func() ([]string, error) { return c.store.FormerStarts(ctx, j.query) })
	}
	if err != nil || !cp.resumes || cp.Run == "" || cp.Complete() {
		return cp, err
	}
	switch cp.blocker = cp.Doubt; {
	case c.store.IsLive(cp.Run) && !j.request.attempt.is(cp.Run):
		cp.blocker = "is still at work on it"
	case cp.blocker != "":
	case cp.Begun() && cp.Total != len(j.task.Steps):
		cp.blocker = "split the task into other steps"
	case !j.task.CanStartAt(cp.Done):
		cp.blocker = "read a value that the remaining steps need"
	}
	return cp, err
}

func (c *Client) resetProgress(ctx context.Context, key string) error {
	return c.store.SetProgress(ctx, key, store.Progress{})
}

// skipped counts the steps that this run skips.
func (cp checkpoint) skipped(steps int) int {
	switch {
	case !cp.resumes || cp.blocker != "":
		return 0
	case cp.Complete():
		return steps
	}
	return cp.Done
}

// preamble returns an event for each skipped step, and a last one if the run has nothing left that it may do.
func (cp checkpoint) preamble(steps int) (events []journal.Event, ends bool) {
	if cp.blocker != "" {
		return []journal.Event{{Kind: journal.Finished, Status: journal.NeedsInput, Uncertain: true, Text: fmt.Sprintf(
			"run %s %s, so it is not safe to go on; look at the site, and then use --force to do the whole task", cp.Run, cp.blocker)}}, true
	}
	for step := range cp.skipped(steps) {
		events = append(events, journal.Event{Kind: journal.StepSkipped, Step: step + 1, Text: "skipped, as an earlier run has done it; --force executes it anyway"})
	}
	if ends = len(events) == steps; ends {
		events = append(events, journal.Event{Kind: journal.Finished, Status: journal.Succeeded})
	}
	return events, ends
}

// tracker returns a sink that keeps the task's progress as the run makes it. What an earlier run has done stays done.
func (c *Client) tracker(ctx context.Context, j job, cp checkpoint, id string) func(journal.Event) error {
	ctx, total := context.WithoutCancel(ctx), len(j.task.Steps)
	effects := journal.SideEffects{Sent: cp.Doubt}
	if cp.Total != total && !cp.Complete() {
		cp.Done, cp.Items = 0, ""
	}
	loops := loopTracker{kept: decodeLoop(cp.Items)}
	return func(e journal.Event) error {
		next := cp.Progress
		switch {
		case j.request.Rehearse, cp.blocker != "", e.Kind == journal.Checkpoint && e.Done < cp.Done:
			return nil
		case e.Kind == journal.Checkpoint && (!cp.Complete() || e.Done == total):
			next = store.Progress{Run: id, Done: e.Done, Total: total, URL: e.URL}
		case cp.Complete():
			return nil
		case e.Kind == journal.StepStarted:
			next.Run, next.Total = id, total
		}
		if !loops.follow(e, &effects) {
			effects.Follow(e)
		}
		if next.Doubt, next.Items = effects.String(), loops.encode(cp.Items); next == cp.Progress {
			return nil
		}
		cp.Progress = next
		return c.store.SetProgress(ctx, cp.key, next)
	}
}
