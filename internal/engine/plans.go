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
	"github.com/errand/errand/internal/core/template"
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

// storedPlans reads a site's plans as steps ask for them, since a site may have thousands. Nil has none.
type storedPlans struct {
	// planned are the steps that have plans, and read returns the plans of some of them.
	planned []string
	read    func(planned []string) ([]plan.Plan, error)
	byStep  map[string][]plan.Plan
}

// forStep returns all that may bear on a step, the most recently used first.
func (s *storedPlans) forStep(step string) (plans []plan.Plan, err error) {
	if s == nil {
		return nil, nil
	}
	if plans, known := s.byStep[step]; known {
		return plans, nil
	}
	passes := template.Sieve(step)
	if plans, err = s.read(slices.DeleteFunc(slices.Clone(s.planned), func(planned string) bool { return !passes(planned) })); err == nil {
		s.byStep[step] = plans
	}
	return plans, err
}

// sitePlans returns those of a job's site, and the ones among them that fit any of some steps.
func (c *Client) sitePlans(ctx context.Context, j *job, steps []string) (stored *storedPlans, fitting []plan.Plan, err error) {
	if j.request.Isolation != nil {
		return nil, nil, nil
	}
	site := j.start.home()
	stored = &storedPlans{byStep: map[string][]plan.Plan{}, read: func(planned []string) ([]plan.Plan, error) { return c.store.PlansOf(ctx, site, planned) }}
	if stored.planned, err = c.store.PlannedSteps(ctx, site); err != nil {
		return nil, nil, err
	}
	for _, step := range slices.Compact(slices.Sorted(slices.Values(steps))) {
		plans, err := stored.forStep(step)
		if err != nil {
			return nil, nil, err
		}
		fitting = append(fitting, memory.Fitting(plans, []string{step})...)
	}
	return stored, fitting, nil
}

// loadPlans gives a job the plans that bear on it: its site's, and its flow's.
func (c *Client) loadPlans(ctx context.Context, j *job) error {
	// A goal is remembered as a model got it, with the sentences that belong to it.
	asGoals := j.task.WithGoals(j.request.Schema != nil && j.shape == nil)
	stored, fitting, err := c.sitePlans(ctx, j, slices.Concat(j.task.Steps, asGoals.Steps))
	if err != nil {
		return err
	}
	if j.request.ClearCache {
		stored, fitting, err = nil, nil, c.forget(ctx, fitting)
	}
	j.stored, j.plans = stored, each(j.request.plansWith(j.script), func(p plan.Plan) plan.Plan { return p.On(j.start.home()) })
	if j.solver != nil || len(asGoals.Steps) != len(j.task.Steps) && isCovered(asGoals.Steps, j.task.Steps, slices.Concat(fitting, j.plans)) {
		j.task = asGoals
	}
	return err
}

// isCovered reports whether each goal that was joined from several steps is remembered.
func isCovered(goals, steps []string, plans []plan.Plan) bool {
	return !slices.ContainsFunc(goals, func(goal string) bool {
		return !slices.Contains(steps, goal) && memory.Fitting(plans, []string{goal}) == nil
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
