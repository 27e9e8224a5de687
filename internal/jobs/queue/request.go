package queue

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/emulation"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/engine/flow"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/store"
)

const longestTimeout = 24 * time.Hour

// Request is an engine.Request as data.
type Request struct {
	Task string `json:"task,omitempty" doc:"The steps; with a model, also a goal or a question" example:"Click New project. Type Apollo into Name. Click Create."`
	Flow string `json:"flow,omitempty" doc:"The text of a flow's file, in place of a task"`
	URL  string `json:"url,omitempty" doc:"The address to start at" example:"http://localhost:3000"`
	App  string `json:"app,omitempty" doc:"The name of the app to start in"`
	Vars Vars   `json:"vars,omitempty" doc:"Values for the task's {{name}} slots"`

	SavedFlow string `json:"savedFlow,omitempty" doc:"The id of a saved flow, in place of a task"`

	Schema     json.RawMessage `json:"schema,omitempty" doc:"A JSON Schema for the result's data"`
	MaxRetries int             `json:"maxRetries,omitempty" minimum:"1" maximum:"50" doc:"The most recoveries in the run; default 10"`
	MaxSteps   int             `json:"maxSteps,omitempty" minimum:"1" doc:"The most turns of the model; default 15"`
	Timeout    float64         `json:"timeout,omitempty" minimum:"0" maximum:"86400" doc:"Seconds from the run's start until it is ended; default 1800"`
	Evidence   string          `json:"evidence,omitempty" enum:"full,none" doc:"none takes no screenshots or recording"`
	Profile    string          `json:"profile,omitempty" doc:"Whose sign-ins to use"`
	Allow      []string        `json:"allow,omitempty" doc:"The only hosts that the run may reach, the one that it starts at too"`

	Emulation emulation.Settings `json:"emulation,omitzero" required:"false" doc:"What the browser pretends to be"`

	AllowOwn      bool `json:"allowOwn,omitempty" doc:"With allow, the run may also reach the host that it starts at, and those that its task names"`
	Yes           bool `json:"yes,omitempty" doc:"Approve in advance what a model would have to ask for"`
	RespectRobots bool `json:"respectRobots,omitempty" doc:"Keep from pages that robots.txt disallows"`
	Rehearse      bool `json:"rehearse,omitempty" doc:"Stop before the action that would commit a change"`
	Judge         bool `json:"judge,omitempty" doc:"Have the model judge the run even if no step needs it"`
	Once          bool `json:"once,omitempty" doc:"Skip the steps that earlier runs of this task have done"`
	Force         bool `json:"force,omitempty" doc:"Execute every step, even with once"`
	ResetExecuted bool `json:"resetExecuted,omitempty" doc:"First mark the task's steps as not done"`
	ClearCache    bool `json:"clearCache,omitempty" doc:"First forget the task's plans"`

	// RowKey tells a row of a batch from others with the same values.
	RowKey string `json:"occasion,omitempty" hidden:"true"`
	// Meanings have the date or number that each of that row's values stands for, where its table says.
	Meanings map[string]string `json:"meanings,omitempty" hidden:"true"`
	// Test is set for a run of a suite.
	Test *Test `json:"test,omitempty" hidden:"true"`
	// ByAgent says that the request came over MCP.
	ByAgent bool `json:"byAgent,omitempty" hidden:"true"`
	// Folder is where, within the server's own, the flows that the task calls are looked for.
	Folder string `json:"folder,omitempty" hidden:"true"`
	// Written is the date of the flow, if that is known.
	Written time.Time `json:"written,omitzero" hidden:"true"`
}

// Test has those fields of an engine.Request that only a suite sets.
type Test struct {
	Isolation   engine.Isolation  `json:"isolation"`
	Definitions []task.Definition `json:"definitions,omitempty"`
	OwnSites    bool              `json:"ownSites,omitempty"`
}

// Vars are text. In JSON they may also be numbers, true or false.
type Vars map[string]string

// UnmarshalJSON keeps a number as it was written.
func (v *Vars) UnmarshalJSON(data []byte) error {
	var values map[string]json.RawMessage
	if err := json.Unmarshal(data, &values); err != nil {
		return errors.New("vars must be an object of names and values")
	}
	*v = Vars{}
	for name, value := range values {
		text := string(value)
		if strings.ContainsAny(text[:1], "{[n") || text[0] == '"' && json.Unmarshal(value, &text) != nil {
			return fmt.Errorf("the value of %q in vars must be text or a number", name)
		}
		(*v)[name] = text
	}
	return nil
}

// envelope is what is sealed in a job.
type envelope struct {
	Version int     `json:"version"`
	Request Request `json:"request"`
}

const envelopeVersion = 1

func (q *Queue) unseal(job store.Job) (Request, error) {
	var sealed envelope
	plain, err := q.client.Keys().Open("request "+job.ID, job.Request)
	if err == nil {
		err = json.Unmarshal(plain, &sealed)
	}
	if sealed.Version > envelopeVersion {
		err = errors.New("a newer errand queued it; upgrade errand")
	}
	if err != nil {
		return Request{}, fmt.Errorf("could not read the queued request: %w", err)
	}
	return sealed.Request, nil
}

func (q *Queue) read(r Request) (request engine.Request, err error) {
	request = engine.Request{Task: r.Task, URL: strings.TrimSpace(r.URL), Vars: r.Vars}
	switch {
	case r.Flow != "" && r.Task != "":
		return request, mistake("there is both a task and a flow; give only one of them")
	case r.Flow == "" && strings.TrimSpace(r.Task) == "":
		return request, mistake(`there is no task; give one, as in {"task": "Click Sign up", "url": "https://example.com"}`)
	case r.Timeout < 0 || r.Timeout > longestTimeout.Seconds():
		return request, mistake("the timeout is %g seconds; use at most %g", r.Timeout, longestTimeout.Seconds())
	case !slices.Contains([]string{"", "full", "none"}, r.Evidence):
		return request, mistake("evidence is %q; use full or none", r.Evidence)
	case r.Flow != "":
		parsed, err := engine.ParseFlow(r.Flow, r.Written)
		if err == nil {
			request, err = parsed.Request(request.URL, r.Vars)
		}
		if err != nil {
			return request, err
		}
	}
	if len(r.Schema) > 0 && string(r.Schema) != "null" {
		request.Schema = r.Schema
	}
	request.App, request.Profile = cmp.Or(r.App, request.App), r.Profile
	request.MaxRetries, request.MaxSteps, request.NoScreenshots = r.MaxRetries, r.MaxSteps, r.Evidence == "none"
	request.Allow, request.AllowOwn, request.Yes, request.RespectRobots = r.Allow, r.AllowOwn, r.Yes, r.RespectRobots
	request.Rehearse, request.Judge, request.Emulation = r.Rehearse, r.Judge, r.Emulation.Over(request.Emulation)
	request.Once, request.Force, request.ResetExecuted, request.ClearCache = r.Once, r.Force, r.ResetExecuted, r.ClearCache
	request.Access, request.ByAgent, request.Folder = q.Access, r.ByAgent, r.Folder
	if t := r.Test; t != nil {
		request.Isolation, request.Definitions, request.OwnSites = &t.Isolation, t.Definitions, t.OwnSites
	}
	return request, nil
}

func (r Request) timeout() time.Duration {
	return cmp.Or(time.Duration(r.Timeout*float64(time.Second)), DefaultTimeout)
}

// options is the request without all that can hold a secret, which the journal has in redacted form.
func (r Request) options() string {
	r.Task, r.Flow, r.URL, r.Vars, r.Schema, r.RowKey, r.Meanings, r.Written = "", "", "", nil, nil, "", nil, time.Time{}
	if r.Test != nil {
		r.Test = &Test{OwnSites: r.Test.OwnSites}
	}
	r.SavedFlow = ""
	r.ByAgent = false                                        // whoever runs it again has seen where it goes
	encoded, _ := json.Marshal(envelope{envelopeVersion, r}) // only a schema can fail
	return string(encoded)
}

// Again returns a request that would do a run again. Its secrets were not kept, so it also names the variables that have no value.
func (q *Queue) Again(ctx context.Context, id string) (request Request, missing []string, err error) {
	if _, err := q.store.Row(ctx, id); err != nil {
		return request, nil, err
	}
	events, err := q.store.Events(ctx, id)
	if err != nil {
		return request, nil, err
	}
	if len(events) == 0 || events[0].Task == nil {
		return request, nil, conflict("run %s ended before it had a task, so it cannot be run again; choose another", id)
	}
	submission, err := q.store.Submitted(ctx, id, "")
	kept := envelope{Request: Request{Rehearse: journal.Summarize(events).StoppedBefore != "", Emulation: events[0].Task.Emulation}}
	if err == nil && submission.ID != "" {
		err = json.Unmarshal([]byte(submission.Options), &kept)
	}
	f := flow.Repeating(events)
	request = kept.Request
	request.Task, request.URL, request.Vars, request.Schema = f.Task, f.URL, maps.Clone(f.Vars), events[0].Task.Schema
	missing = slices.DeleteFunc(append([]string{}, f.Variables()...), func(name string) bool {
		_, known := f.Vars[name]
		_, wasGiven := events[0].Task.Vars[name]
		// A secret that the task named and was not given is the server's own.
		return known || !wasGiven && slices.Contains(task.Variables(events[0].Task.Query), name)
	})
	return request, missing, err
}
