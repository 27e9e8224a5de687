package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/planner/model"
)

// Job is a whole task, or else the text of a flow.
type Job struct {
	Task, Flow, URL string
	Vars            map[string]string
	Schema          json.RawMessage
	// Written is the date of the flow, and Folder the one that its calls start from.
	Written time.Time
	Folder  string
	// Ask is nil if the client cannot put a question to its user.
	Ask     journal.Asker
	OnEvent func(journal.Event)
}

// Runner does a job, and cancels it when the context ends. One that outlasts the server leaves it be if that is why.
type Runner func(context.Context, Job) (journal.Result, error)

// direct does jobs in this process, a few at a time.
func (o Options) direct() Runner {
	const atOnce = 4
	busy := make(chan struct{}, atOnce)
	return func(ctx context.Context, job Job) (journal.Result, error) {
		request := engine.Request{Task: job.Task, URL: job.URL, Vars: job.Vars, Schema: job.Schema}
		if job.Flow != "" {
			flow, err := engine.ParseFlow(job.Flow, job.Written)
			if err == nil {
				request, err = flow.Request(job.URL, job.Vars)
			}
			if err != nil {
				return journal.Result{}, err
			}
		}
		request.Ask, request.OnEvent, request.Folder = job.Ask, job.OnEvent, job.Folder
		select {
		case busy <- struct{}{}:
			defer func() { <-busy }()
			return o.Client.Run(ctx, o.forAgent(request))
		case <-ctx.Done():
			return journal.Result{}, context.Cause(ctx)
		}
	}
}

type tasking struct {
	Task, URL, Flow string
	Vars            variables
	Schema          json.RawMessage
}

func (s *session) runTask(ctx context.Context, a tasking) (sdk.Content, error) {
	path, err := s.destination(a.Flow)
	if err != nil {
		return nil, err
	}
	if string(a.Schema) == "null" {
		a.Schema = nil
	}
	return s.run(ctx, Job{Task: a.Task, URL: a.URL, Vars: a.Vars, Schema: a.Schema}, path)
}

type replaying struct {
	Flow, URL string
	Vars      variables
}

func (s *session) runFlow(ctx context.Context, a replaying) (sdk.Content, error) {
	job := Job{URL: a.URL, Vars: a.Vars}
	flow, err := s.flow(ctx, a.Flow)
	if err == nil {
		job.Flow, job.Written, err = flow.Text()
		job.Folder = flow.Folder()
	}
	if err != nil {
		return nil, err
	}
	return s.run(ctx, job, "")
}

func (s *session) run(ctx context.Context, job Job, keepAt string) (sdk.Content, error) {
	if err := s.ready(); err != nil {
		return nil, err
	}
	job.Ask, job.OnEvent = s.asker(), callOf(ctx).reporter()
	result, err := s.options.Runner(ctx, job)
	if err != nil {
		return nil, err
	}
	return s.conclude(ctx, result, keepAt)
}

// conclude tells how a run went, and writes it as a flow if it succeeded and there is a path.
func (s *session) conclude(ctx context.Context, result journal.Result, path string) (sdk.Content, error) {
	text := tell(result)
	if result.Status != journal.Succeeded {
		return nil, errors.New(text)
	}
	if path == "" {
		return say(text, nil)
	}
	flow, err := s.options.Client.SaveFlow(context.WithoutCancel(ctx), result.ID, path)
	if err != nil {
		return nil, fmt.Errorf("%s\nDo not repeat it, but its flow was not written: %w", text, err)
	}
	return say(fmt.Sprintf("%s\nKept as %s; variables: %s", text, path, cmp.Or(strings.Join(flow.Variables(), ", "), "none")), nil)
}

func tell(result journal.Result) string {
	head := fmt.Sprintf("%s: run %s, %s", result.Status, result.ID, journal.Count(result.ModelCalls, "model call"))
	if result.Uncertain {
		head += "\nuncertain: it may have changed something, so look before you try again"
	}
	var facts []string
	add := func(label, text string) {
		if text != "" {
			facts = append(facts, label+": "+text)
		}
	}
	if result.Error != nil {
		add("error", *result.Error)
	}
	if result.Answer != nil {
		add("answer", *result.Answer)
	}
	if string(result.Data) != "null" {
		add("data", string(result.Data))
	}
	for i, step := range result.Steps {
		if result.Status != journal.Succeeded && len(result.Steps) > 1 {
			add(fmt.Sprintf("%sstep %d %s", strings.Repeat("  ", step.Depth), i+1, step.Status), page.Shorten(step.Text, 60))
		}
		add(fmt.Sprint("loop of step ", i+1), tellItems(step))
		if len(step.Suggestions) > 0 {
			list, _ := json.Marshal(step.Suggestions) // it holds only text
			add("suggestions", string(list))
		}
		for _, choice := range step.Choices {
			add("did", choice.String())
		}
		add("repaired", strings.Join(step.Repairs, "; "))
	}
	add("downloaded", strings.Join(result.Downloads, ", "))
	if add("url", page.Shorten(result.FinalURL, 400)); facts == nil {
		return head
	}
	return head + "\n" + model.Fence(strings.Join(facts, "\n"))
}
