package engine

import (
	"context"
	"errors"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/export"
	"github.com/errand/errand/internal/store"
	"github.com/errand/errand/internal/store/apps"
)

// Runs returns the latest runs, newest first. A limit of 0 means all.
func (c *Client) Runs(ctx context.Context, limit int) ([]store.Summary, error) {
	if err := c.store.CatchUp(ctx); err != nil {
		return nil, err
	}
	return c.store.List(ctx, limit)
}

// Journal returns a run's result and its events, without their screenshots and
// snapshots. The name is the run's id, the start or the end of it, or "last".
func (c *Client) Journal(ctx context.Context, name string) (journal.Result, []journal.Event, error) {
	found, err := c.store.Find(ctx, name)
	if err != nil {
		return journal.Result{}, nil, usageIfMisnamed(err)
	}
	events, err := c.store.Events(ctx, found.ID)
	if err != nil {
		return journal.Result{}, nil, err
	}
	result := journal.Summarize(events)
	result.ID, result.Dataset = found.ID, found.Dataset
	if found.Status == journal.Queued && result.Status == journal.Running {
		result.Status = journal.Queued
	}
	result.Guide = export.GuideIn(found.Dataset, found.ID)
	return result, events, nil
}

// evidence returns the id of a run, and its events with their screenshots and snapshots.
func (c *Client) evidence(ctx context.Context, name string) (id string, events []journal.Event, err error) {
	found, err := c.store.Find(ctx, name)
	if err != nil {
		return "", nil, usageIfMisnamed(err)
	}
	events, err = c.store.Evidence(ctx, found.ID)
	return found.ID, events, err
}

// RemoveRun deletes a run's journal, screenshots and downloads, and returns its id. Its dataset stays.
func (c *Client) RemoveRun(ctx context.Context, name string) (string, error) {
	id, err := c.store.Remove(ctx, name)
	return id, usageIfMisnamed(err)
}

// RetentionPolicy says which runs to keep. A zero is no limit.
type RetentionPolicy struct {
	Age time.Duration
	// Size is in bytes, for the runs' journals and files together.
	Size int64
	// DryRun removes nothing.
	DryRun bool
}

// PruneRuns removes the oldest runs until the rest meet the policy, and returns them with the bytes that they took.
func (c *Client) PruneRuns(ctx context.Context, policy RetentionPolicy) (removed []store.Summary, bytes int64, err error) {
	if policy.Age <= 0 && policy.Size <= 0 {
		return nil, 0, usage(errors.New("there is no bound to prune to; give an age with --older-than, or a size with --max-size"))
	}
	var before time.Time
	if policy.Age > 0 {
		before = time.Now().Add(-policy.Age)
	}
	if removed, bytes, err = c.store.Excess(ctx, before, policy.Size); err != nil || policy.DryRun || len(removed) == 0 {
		return removed, bytes, err
	}
	for _, r := range removed {
		if _, err := c.store.Remove(ctx, r.ID); err != nil && !errors.Is(err, store.ErrNoSuchRun) {
			return nil, 0, err
		}
	}
	return removed, bytes, c.store.Compact(ctx)
}

func usageIfMisnamed(err error) error {
	if errors.Is(err, store.ErrNoSuchRun) || errors.Is(err, store.ErrRunning) {
		return usage(err)
	}
	return err
}

// Apps returns the apps that a task can name.
func (c *Client) Apps() ([]apps.App, error) {
	list, err := apps.Load(c.store.Apps())
	return list, usage(err)
}

// AddApp gives a name to an address, in place of any that it had.
func (c *Client) AddApp(name, address string) (apps.App, error) {
	app, err := apps.Add(c.store.Apps(), name, address)
	return app, usage(err)
}

// RemoveApp undoes [Client.AddApp].
func (c *Client) RemoveApp(name string) error { return usage(apps.Remove(c.store.Apps(), name)) }
