package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/errand/errand/internal/agent/guard"
	"github.com/errand/errand/internal/agent/secret"
	"github.com/errand/errand/internal/core/columns"
	"github.com/errand/errand/internal/core/emulation"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/planner/memory"
	"github.com/errand/errand/internal/planner/model"
	"github.com/errand/errand/internal/platform/config"
	"github.com/errand/errand/internal/platform/weburl"
	"github.com/errand/errand/internal/store/apps"
)

// Request is a task, and where to do it. The public Request documents the fields that it shares with this one.
type Request struct {
	Task, URL, App, Profile string
	Vars                    map[string]string
	Schema                  json.RawMessage
	Downloads               string
	Allow                   []string
	MaxRetries, MaxSteps    int
	Emulation               emulation.Settings

	Rehearse, Judge, Yes, RespectRobots, NoScreenshots bool
	Once, Force, ResetExecuted, ClearCache             bool

	Ask     func(context.Context, journal.Question) (string, error)
	OnEvent func(journal.Event)

	// Definitions are a team's own steps, which the task may use. Each step that one stands for has, in [journal.Task.Lines], the line
	// of the step that used it. [Request.Script] lists the task's variables with theirs.
	Definitions []task.Definition
	// Folder is where the flows that the task calls are looked for. Without one, that is the working folder.
	Folder string
	// OwnSites has each of those run at its own address, as URL is the task's own. Otherwise they are moved to URL, as [task.Sites] tells.
	OwnSites bool

	// AllowOwn adds to Allow, if that lists any, the host that the task starts at and those that it names.
	AllowOwn bool
	// Access limits what the run may use of this machine. The zero value sets no limit.
	Access planner.Access
	// Pick has a person choose among the suggestions for a step that would otherwise fail.
	Pick journal.Picker
	// ByAgent says that a coding agent chose the task and the address, so only secrets that are bound to sites may be used.
	ByAgent bool
	// Isolation is set for a test.
	Isolation *Isolation
	// RowKey is set for a row of a batch, and tells it from other rows with the same values.
	RowKey string
	// Meanings have the date or number that each of that row's values stands for, where its table says.
	Meanings map[string]string

	// plans and edits come from the request's flow.
	plans []plan.Plan
	edits *journal.Edits
	// moved says that the flow is to run on another copy of the site than the one that its task names.
	moved bool
	// copyOf has the sites that the flow has been moved from.
	copyOf []string
	// called is set once the request has been read.
	called *calledFlows
	// builtIns are the values of {{today}} and the like, once its run has begun.
	builtIns map[string]string
	// interactive is set if the caller decides each action.
	interactive *InteractiveSession
	// attempt is set if the run is a job of the queue.
	attempt *Attempt
}

// FieldError is a fault in one part of a request, which a form can point at.
type FieldError struct {
	// Field is a member's name, such as "url", or "vars." and a variable's name.
	Field string
	Err   error
}

func (e FieldError) Error() string { return e.Err.Error() }
func (e FieldError) Unwrap() error { return e.Err }

var errNoStart = FieldError{"url", errors.New(`the task does not say where to start; give --url, put an address in the task, ` +
	`or name an app that "errand apps" lists, as in "… in Linear"`)}

// job is a request that has been read.
type job struct {
	request Request
	query   string
	script  task.Script
	task    task.Task
	start   startTarget
	// noStart says that there is no address yet. startGuessed says that the user gave none, so any address is a model's.
	noStart, startGuessed bool
	// apps are those that it can name.
	apps    apps.List
	secrets []string
	kept    keptSecrets
	ring    *secret.Keyring
	guard   *guard.Guard
	solver  *model.Planner
	// plans are those of its flows, and stored those of its site.
	plans  []plan.Plan
	stored *storedPlans
	// environment is the request's Emulation.
	environment emulation.Environment
	// builtIns are those of the request's that its task uses.
	builtIns map[string]string
	// shape is set if the task's last table fills its schema, with no model.
	shape *columns.Shape
	// key is that of its progress, and ownKey the same without the steps of the flows that it calls.
	key, ownKey taskKey
	// prelude holds what happened before there was a journal.
	prelude []journal.Event
}

// prepare reads a request. current is where the session's window is, if that is open.
func (c *Client) prepare(request Request, current *startTarget) (job, error) {
	known, err := apps.Load(c.store.Apps())
	if err != nil {
		return job{}, err
	}
	request.called = cmp.Or(request.called, new(calledFlows))
	script, err := request.script(c.sitesOf(request, known))
	if err == nil {
		request.Vars, err = script.Bind(request.Vars)
	}
	if err != nil {
		return job{}, err
	}
	variables := script.Variables()
	vars, kept, err := c.withSecrets(request, variables...)
	if err != nil {
		return job{}, err
	}
	builtIns := request.addBuiltIns(variables, vars)
	parsed, err := request.parse(script, vars)
	if unset, is := errors.AsType[task.UnsetError](err); is {
		return job{}, FieldError{"vars." + unset.Name, err}
	} else if err != nil {
		return job{}, err
	}
	parsed = parsed.WithApps(known.Names(), func(name string) string {
		app, _ := known.Named(name)
		if request.URL != "" && strings.EqualFold(name, parsed.Opening(known.Names())) {
			return apps.Origin(request.URL) // the copy of it that the task started on
		}
		return app.URL
	})
	j := job{request: request, query: parsed.Text, script: script, task: parsed, secrets: parsed.Secrets, kept: kept, apps: known, builtIns: builtIns}
	if j.environment, err = request.Emulation.Resolve(); err != nil {
		return job{}, err
	}
	if request.edits != nil {
		j.prelude = []journal.Event{{Kind: journal.Edited, Edits: request.edits}}
	}
	j.prelude = append(j.prelude, request.attempt.prelude()...)
	names := known.Names()
	appName := strings.TrimSpace(request.App)
	if appName != "" {
		names = []string{appName}
	}
	// In "Click on GitHub" the name is the target, which shows in that no step is left without it.
	if name, rest, ok := parsed.InApp(names); ok && (readable(rest, request.Access) || !readable(parsed, request.Access)) {
		appName, j.task = cmp.Or(appName, name), rest
	}
	app, _ := known.Named(appName)

	address := cmp.Or(task.WithSecrets(request.URL, vars), parsed.URL, app.URL)
	switch {
	case address == "" && appName != "":
		return job{}, unknownApp(appName)
	case address == "" && current != nil:
		j.start = *current
		j.start.url = ""
	case address == "" && c.settings.StartURL == "":
		j.noStart, j.startGuessed = true, true
	default:
		// The secrets in an app's address, or in the settings', are filled as those of the request's are.
		if address = cmp.Or(address, c.settings.StartURL); request.URL == "" && task.VariablesAt("", address) != nil {
			request.URL = address
			return c.prepare(request, current)
		}
		if address, err = weburl.Parse(address); err != nil {
			return job{}, FieldError{"url", err}
		}
		j.start = startAt(known, address)
	}
	j.start.app = cmp.Or(app.Name, appName, j.start.app)
	if err := cmp.Or(j.checkOpening(parsed.Opening(append(known.Names(), names...))), j.checkWhole()); err != nil {
		return job{}, err
	}

	for name, value := range vars {
		if task.IsSecretName(name) {
			j.secrets = append(j.secrets, value)
		}
	}
	j.secrets = append(j.secrets, task.PasswordsAt(address)...)
	j.task.Type = j.task.TypeWithout(append(kept.values(), j.secrets...))
	if err := c.joinProfile(&j); err != nil {
		return job{}, err
	}
	j.key = newTaskKey(j.start, j.task.Steps, j.task.Depths, j.secrets)
	if script.Flows != nil {
		j.ownKey = newTaskKey(startTarget{url: request.URL, profile: j.start.profile}, append(j.task.OwnSteps(), parsed.Site, j.folder()), nil, j.secrets)
	}
	return j, cmp.Or(c.checkIsolation(request), request.Access.Open(j.start.url), config.CheckRetries(cmp.Or(request.MaxRetries, 1)), config.CheckSteps(cmp.Or(request.MaxSteps, 1)))
}

func (r Request) parse(script task.Script, vars map[string]string) (task.Task, error) {
	if r.RowKey == "" {
		return script.Parse(vars)
	}
	return script.ParseRow(vars, func(step string) bool {
		return slices.ContainsFunc(memory.Fitting(r.plansWith(script), []string{step}), func(p plan.Plan) bool { return p.Source == journal.Model })
	})
}

func (j job) started() *journal.Task {
	return &journal.Task{
		Query: j.query, Steps: j.task.Steps, Lines: j.task.Lines, Calls: j.calls(), Depths: j.task.Depths, URL: j.start.url, App: j.start.app, Type: j.task.Type,
		Vars: j.request.Vars, BuiltIns: j.builtIns, Schema: j.request.Schema, Rehearsal: j.request.Rehearse, Emulation: j.request.Emulation,
	}
}
