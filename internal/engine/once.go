package engine

import (
	"context"
	"fmt"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/store"
)

// course is how far a job's task has got, over all its runs.
type course struct {
	store.Progress
	key string
	// resumes says that this run goes on from there, and doubt why it must not.
	resumes bool
	doubt   string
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
	return (request.Once || c.settings.Once) && !request.Force
}

// progressOf returns a task's progress on an occasion. Starts are where the first release has begun a task of its words.
func (c *Client) progressOf(ctx context.Context, key taskKey, occasion string, starts func() ([]string, error)) (store.Progress, error) {
	own := key.on(occasion)
	progress, err := c.store.Progress(ctx, own)
	if err != nil || progress.Run != "" {
		return progress, err
	}
	addresses, err := starts()
	if err == nil {
		err = c.store.InheritProgress(ctx, own, key.formerly(occasion, addresses)...)
	}
	if err != nil {
		return progress, err
	}
	return c.store.Progress(ctx, own)
}

// courseOf looks up a job's progress, once its steps are settled.
func (c *Client) courseOf(ctx context.Context, j job) (k course, err error) {
	k = course{key: j.key.on(j.request.RowKey), resumes: c.resumes(j.request)}
	if j.request.ResetExecuted && j.request.Rehearse {
		return k, nil
	} else if j.request.ResetExecuted {
		return k, c.resetProgress(ctx, k.key)
	}
	if j.request.RowKey != "" {
		k.Progress, err = c.store.Progress(ctx, k.key) // its batch has looked under the former keys
	} else {
		k.Progress, err = c.progressOf(ctx, j.key, "", func() ([]string, error) { return c.store.FormerStarts(ctx, j.query) })
	}
	if err != nil || !k.resumes || k.Run == "" || k.Complete() {
		return k, err
	}
	switch k.doubt = k.Doubt; {
	case c.store.IsLive(k.Run) && !j.request.attempt.is(k.Run):
		k.doubt = "is still at work on it"
	case k.doubt != "":
	case k.Done > 0 && k.Total != len(j.task.Steps):
		k.doubt = "split the task into other steps"
	case !j.task.CanStartAt(k.Done):
		k.doubt = "read a value that the remaining steps need"
	}
	return k, err
}

func (c *Client) resetProgress(ctx context.Context, key string) error {
	return c.store.SetProgress(ctx, key, store.Progress{})
}

// skipped counts the steps that this run passes over.
func (k course) skipped(steps int) int {
	switch {
	case !k.resumes || k.doubt != "":
		return 0
	case k.Complete():
		return steps
	}
	return k.Done
}

// preamble tells of those steps, and ends the run if there is nothing more that it may do.
func (k course) preamble(steps int) (events []journal.Event, ends bool) {
	if k.doubt != "" {
		return []journal.Event{{Kind: journal.Finished, Status: journal.NeedsInput, Uncertain: true, Text: fmt.Sprintf(
			"run %s %s, so it is not safe to go on; look at the site, and then use --force to do the whole task", k.Run, k.doubt)}}, true
	}
	for step := range k.skipped(steps) {
		events = append(events, journal.Event{Kind: journal.StepSkipped, Step: step + 1, Text: "skipped, as an earlier run has done it; --force executes it anyway"})
	}
	if ends = len(events) == steps; ends {
		events = append(events, journal.Event{Kind: journal.Finished, Status: journal.Succeeded})
	}
	return events, ends
}

// tracker returns a sink that keeps the task's progress as the run makes it. What an earlier run has done stays done.
func (c *Client) tracker(ctx context.Context, j job, k course, id string) func(journal.Event) error {
	ctx, total := context.WithoutCancel(ctx), len(j.task.Steps)
	doubt := journal.SideEffects{Sent: k.Doubt}
	if k.Total != total && !k.Complete() {
		k.Done = 0
	}
	return func(e journal.Event) error {
		next := k.Progress
		switch {
		case j.request.Rehearse, k.doubt != "", e.Kind == journal.Checkpoint && e.Done < k.Done:
			return nil
		case e.Kind == journal.Checkpoint && (!k.Complete() || e.Done == total):
			next = store.Progress{Run: id, Done: e.Done, Total: total, URL: e.URL}
		case k.Complete():
			return nil
		case e.Kind == journal.StepStarted:
			next.Run, next.Total = id, total
		}
		doubt.Follow(e)
		if next.Doubt = doubt.String(); next == k.Progress {
			return nil
		}
		k.Progress = next
		return c.store.SetProgress(ctx, k.key, next)
	}
}
