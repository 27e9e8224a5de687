package errand

import (
	"context"
	"fmt"
	"strings"

	"github.com/errand/errand/internal/english"
	"github.com/errand/errand/internal/plan"
	"github.com/errand/errand/internal/run"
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

// keyOf tells a task from all others: by its start and profile, its steps however they are quoted, and which row of a batch it is.
func keyOf(j job) string {
	words := []string{j.place.host, strings.TrimRight(j.place.url, "/"), j.request.occasion + j.place.flag()}
	for _, step := range j.task.Steps {
		for _, token := range english.Read(step).Drop(english.List(".")) {
			words = append(words, token.Text)
		}
		words = append(words, "\n")
	}
	// Of a password it has enough to tell two apart, and too little to test guesses against.
	text := strings.Join(words, " ")
	return plan.Digest(run.NewRedactor(j.secrets...).Redact(text) + plan.Digest(text)[:4])
}

// courseOf looks up a job's progress, once its steps are settled.
func (c *Client) courseOf(ctx context.Context, j job) (k course, err error) {
	k = course{key: j.key, resumes: (j.request.Once || c.settings.Once) && !j.request.Force}
	if j.request.ResetExecuted && j.request.Rehearse {
		return k, nil
	} else if j.request.ResetExecuted {
		return k, c.resetProgress(ctx, k.key)
	}
	if k.Progress, err = c.store.Progress(ctx, k.key); err != nil || !k.resumes || k.Run == "" || k.Complete() {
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
func (k course) preamble(steps int) (events []run.Event, ends bool) {
	if k.doubt != "" {
		return []run.Event{{Kind: run.Finished, Status: run.NeedsInput, Uncertain: true, Text: fmt.Sprintf(
			"run %s %s, so it is not safe to go on; look at the site, and then use --force to do the whole task", k.Run, k.doubt)}}, true
	}
	for step := range k.skipped(steps) {
		events = append(events, run.Event{Kind: run.Passed, Step: step + 1, Text: "skipped, as an earlier run has done it; --force executes it anyway"})
	}
	if ends = len(events) == steps; ends {
		events = append(events, run.Event{Kind: run.Finished, Status: run.Succeeded})
	}
	return events, ends
}

// tracker returns a sink that keeps the task's progress as the run makes it. What an earlier run has done stays done.
func (c *Client) tracker(ctx context.Context, j job, k course, id string) func(run.Event) error {
	ctx, total := context.WithoutCancel(ctx), len(j.task.Steps)
	doubt := run.Doubt{Sent: k.Doubt}
	if k.Total != total && !k.Complete() {
		k.Done = 0
	}
	return func(e run.Event) error {
		next := k.Progress
		switch {
		case j.request.Rehearse, k.doubt != "", e.Kind == run.Reached && e.Done < k.Done:
			return nil
		case e.Kind == run.Reached && (!k.Complete() || e.Done == total):
			next = store.Progress{Run: id, Done: e.Done, Total: total, URL: e.URL}
		case k.Complete():
			return nil
		case e.Kind == run.StepStarted:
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
