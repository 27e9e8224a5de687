package errand

import (
	"context"
	"encoding/json"
	"time"

	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/engine"
)

// Flow is a task with its variables and its plans. It needs no model, and nothing from the home folder that it was made in.
type Flow struct{ flow engine.Flow }

func flowOf(flow engine.Flow, err error) (Flow, error) { return Flow{flow}, err }

// Flow makes a flow of a run that succeeded. The name is as for [Client.Journal].
func (c *Client) Flow(ctx context.Context, name string) (Flow, error) {
	return flowOf(c.engine.Flow(ctx, name))
}

// SaveFlow is like [Client.Flow], and also writes the flow to a file. It keeps the guide section of a flow that it replaces.
func (c *Client) SaveFlow(ctx context.Context, name, path string) (Flow, error) {
	return flowOf(c.engine.SaveFlow(ctx, name, path))
}

// LoadFlow reads and checks a flow's file.
func LoadFlow(path string) (Flow, error) { return flowOf(engine.LoadFlow(path)) }

// ParseFlow reads and checks the text of a flow's file.
func ParseFlow(text string) (Flow, error) { return flowOf(engine.ParseFlow(text, time.Time{})) }

// Encode returns the text of the flow's file.
func (f Flow) Encode() ([]byte, error) { return f.flow.Encode() }

// Variables lists the names that the flow takes values for.
func (f Flow) Variables() []string { return f.flow.Variables() }

// GuidePath is where the flow keeps its guide, or "".
func (f Flow) GuidePath() string { return f.flow.GuidePath() }

// Request returns the flow as a request. The address, if it is not "", is that of another copy of the site.
// The variables win over the flow's own.
func (f Flow) Request(address string, vars map[string]string) (Request, error) {
	r, err := f.flow.Request(address, vars)
	return Request{Task: r.Task, URL: r.URL, App: r.App, Vars: r.Vars, Schema: r.Schema, fromFlow: r}, err
}

// Plan is the verified actions of one step on one kind of page, as errand remembers them.
type Plan struct {
	// ID names this plan. Key is shared by all plans of its step.
	ID, Key string
	// Site and Page are where it applies.
	Site, Page string
	// Step is its wording, with {{1}} and so on for the values that may vary.
	Step    string
	Learned time.Time
	// Uses counts the runs that it has served since.
	Uses int

	whole plan.Plan
}

// MarshalJSON writes the plan with its actions, as "errand plans --json" does.
func (p Plan) MarshalJSON() ([]byte, error) { return json.Marshal(p.whole) }

// Plans returns what errand remembers, the most recently used first. A name, if it is not "",
// picks those whose ID or key starts with it, or those of that site.
func (c *Client) Plans(ctx context.Context, name string) ([]Plan, error) {
	plans, err := c.engine.Plans(ctx, name)
	return each(plans, func(p plan.Plan) Plan {
		return Plan{ID: p.ID, Key: p.Key, Site: p.Site, Page: p.Page, Step: p.Step, Learned: p.Learned, Uses: p.Uses, whole: p}
	}), err
}

// RemovePlans forgets the plans that [Client.Plans] would return, and returns how many there were.
func (c *Client) RemovePlans(ctx context.Context, name string) (int, error) {
	return c.engine.RemovePlans(ctx, name)
}
