package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/planner/memory"
)

// Plans returns what errand remembers, the most recently used first. A name, if it is not "",
// picks those whose ID or key starts with it, or those of that site.
func (c *Client) Plans(ctx context.Context, name string) ([]plan.Plan, error) {
	plans, err := c.store.Plans(ctx, "")
	plans = slices.DeleteFunc(plans, func(p plan.Plan) bool {
		return !strings.HasPrefix(p.ID, name) && !strings.HasPrefix(p.Key, name) && p.Site != name
	})
	if err == nil && name != "" && len(plans) == 0 {
		err = usage(fmt.Errorf(`no plan has the id, key or site %q; "errand plans" lists them`, name))
	}
	return plans, err
}

// RemovePlans forgets the plans that [Client.Plans] would return, and returns how many there were.
func (c *Client) RemovePlans(ctx context.Context, name string) (int, error) {
	if name == "" {
		return c.store.RemovePlans(ctx, "")
	}
	plans, err := c.Plans(ctx, name)
	if err == nil && plans[0].Site != name && slices.ContainsFunc(plans, func(p plan.Plan) bool { return p.Key != plans[0].Key }) {
		err = usage(fmt.Errorf("%q fits the plans of several steps; give more of the id", name))
	}
	if err != nil {
		return 0, err
	}
	return len(plans), c.forget(ctx, plans)
}

func (c *Client) forget(ctx context.Context, plans []plan.Plan) (err error) {
	for _, p := range plans {
		_, failure := c.store.RemovePlans(ctx, p.ID)
		err = errors.Join(err, failure)
	}
	return err
}

// loadPlans gives a job the plans that bear on it: its site's, and its flow's.
func (c *Client) loadPlans(ctx context.Context, j *job) error {
	known, err := c.store.Plans(ctx, j.start.home())
	if err != nil {
		return err
	}
	if j.request.Isolation != nil {
		known = nil
	}
	// A goal is remembered as a model got it, with the sentences that belong to it.
	asGoals := j.task.WithGoals(j.request.Schema != nil && j.shape == nil)
	steps := slices.Concat(j.task.Steps, asGoals.Steps)
	if j.request.ClearCache {
		known, err = nil, c.forget(ctx, memory.Fitting(known, steps))
	}
	for _, p := range j.request.plansWith(j.script) {
		known = append(known, p.On(j.start.home()))
	}
	j.plans = known
	if j.solver != nil || len(asGoals.Steps) != len(j.task.Steps) && isCovered(asGoals.Steps, j) {
		j.task = asGoals
	}
	return err
}

// isCovered reports whether each step that was joined from several is remembered.
func isCovered(steps []string, j *job) bool {
	return !slices.ContainsFunc(steps, func(step string) bool {
		return !slices.Contains(j.task.Steps, step) && memory.Fitting(j.plans, []string{step}) == nil
	})
}

// savePlans keeps the plans and the example of a run that has passed.
func (c *Client) savePlans(ctx context.Context, id string, j job, events []journal.Event) error {
	ctx = context.WithoutCancel(ctx)
	for _, e := range events {
		var p plan.Plan
		if e.Kind == journal.Remembered && json.Unmarshal(e.Plan, &p) == nil {
			if err := c.store.SavePlan(ctx, p, e.Text); err != nil {
				return err
			}
		}
	}
	if j.noStart {
		if err := c.store.SetNote(ctx, startKey(j), j.start.url); err != nil {
			return err
		}
	}
	if j.request.RowKey != "" {
		return nil // the rows of a batch are all one example
	}
	return c.keepExample(ctx, id, j.start.home(), events)
}

// loadStart gives a task that names no address the one that a model proposed for it in a run that succeeded.
func (c *Client) loadStart(ctx context.Context, j *job) error {
	start, err := c.store.Note(context.WithoutCancel(ctx), startKey(*j))
	if err != nil || start == "" || j.request.ClearCache {
		return err
	}
	j.start, j.noStart = startAt(j.apps, start).as(j.start.profile), false
	return nil
}

func startKey(j job) string { return "start " + j.key.asWritten(j.request.RowKey) }
