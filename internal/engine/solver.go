package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/errand/errand/internal/agent"
	"github.com/errand/errand/internal/core/columns"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/llm"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/planner/memory"
	"github.com/errand/errand/internal/planner/model"
	"github.com/errand/errand/internal/planner/rules"
	"github.com/errand/errand/internal/platform/weburl"
)

const needsModel = "set OPENAI_API_KEY, GEMINI_API_KEY, ANTHROPIC_API_KEY or OPENAI_BASE_URL"

// attachModel gives a job its model, if the client has one, and asks that where to start if nothing else says.
func (s *Session) attachModel(ctx context.Context, j *job) error {
	c, request := s.client, j.request
	if request.interactive != nil && j.noStart {
		return usage(errors.New("no page is open; give the address to open"))
	}
	if j.noStart {
		if err := c.loadStart(ctx, j); err != nil {
			return err
		}
	}
	schema, err := j.readSchema()
	if err != nil {
		return usage(err)
	}
	if c.model == nil {
		switch {
		case schema != nil && j.shape == nil:
			return usage(errors.New(`a schema takes a model to fill it, unless it is a list of flat objects and the task ends in a step such as "Read the table"; ` + needsModel))
		case request.Judge:
			return usage(errors.New("the judge is a model; " + needsModel))
		case j.noStart:
			return usage(errNoStart)
		}
		return nil
	}
	settings := c.settings
	options := model.Options{
		Schema: schema, Task: j.query, KnownApp: j.start.app != j.start.host, Rehearse: request.Rehearse, Redactor: s.redactor, Ask: j.asker(),
		MaxTurns: cmp.Or(request.MaxSteps, settings.MaxSteps), PageTokens: settings.PageTokens, MaxTokens: settings.MaxTokens,
		Hints: func(ctx context.Context, goal string) []string { return c.hintsFor(ctx, j.start.home(), goal) },
	}
	if request.Isolation != nil {
		options.Hints = func(context.Context, string) []string { return nil }
	}
	if task.HasBraces(j.query) || j.calls() != nil {
		options.Task = strings.Join(j.task.Steps, "\n")
	}
	j.solver = model.New(c.model, options)
	if j.noStart {
		return c.proposeStart(ctx, j)
	}
	return nil
}

// readSchema returns the request's schema, or nil, and notes whether the task's last table can fill it.
func (j *job) readSchema() (schema *model.Schema, err error) {
	if j.request.Schema == nil {
		return nil, nil
	}
	if schema, err = model.ParseSchema(j.request.Schema); err == nil && j.task.EndsInTable() {
		j.shape = columns.ShapeOf(schema.Resolved())
	}
	return schema, err
}

func (c *Client) proposeStart(ctx context.Context, j *job) error {
	app, address, err := j.solver.Start(ctx, func(e journal.Event) { j.prelude = append(j.prelude, e) })
	if errors.Is(err, llm.ErrSettings) {
		return usage(err)
	} else if err != nil {
		return fmt.Errorf("the task does not say where to start, and the model could not be asked: %w", err)
	}
	if address, err = weburl.Parse(address); err != nil || !strings.HasPrefix(address, "http") {
		return usage(errNoStart)
	}
	if j.start = startAt(j.apps, address).as(j.start.profile); j.start.app == j.start.host && app != "" {
		j.start.app = app
	}
	return nil
}

func (s *Session) newAgent(j job) (*agent.Agent, error) {
	if d := j.request.interactive; d != nil {
		return d.agent(j)
	}
	remembered := func(healer planner.Healer) *memory.Memory {
		m := memory.New(j.start.home(), j.plans, healer, s.redactor)
		m.Unique, m.Stored = j.builtIns[task.Unique], j.stored.forStep
		if j.request.RowKey != "" {
			m.RowValues = slices.Collect(maps.Values(j.request.Vars))
		}
		return m
	}
	if j.solver != nil {
		return agent.New(j.task, remembered(j.solver), j.solver, rulesWithin(j.request.Access))
	}
	actor, err := agent.New(j.task, remembered(nil), nil, rulesWithin(j.request.Access))
	if _, final := errors.AsType[planner.FatalError](err); err != nil && !final {
		err = fmt.Errorf("%w\nGoals and questions take a model: %s", err, needsModel)
	}
	return actor, err
}

func rulesWithin(access planner.Access) *rules.Planner {
	p := rules.New()
	p.Access = access
	return p
}

func readable(t task.Task, access planner.Access) bool {
	_, err := agent.New(t, new(memory.Memory), nil, rulesWithin(access))
	return err == nil
}
