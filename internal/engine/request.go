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

// Request is a task, and where to do it.
//
// It starts at the first of: URL, an address in the task, the address of App,
// an app that the task names ("in Linear"), where its [Window] is, the
// settings' StartURL, and where the model proposes. A task that opens with
// another site than that ("On shop.example.com, …") is refused.
type Request struct {
	// Task is the steps, as a list, lines or sentences; with a model, also a goal or a question.
	Task string
	// URL may have a {{secret.name}} in it, as for a token.
	URL string
	// App names a known app. With an address, it can be any name for the dataset.
	App string
	// Profile names the set of sign-ins that the run uses and keeps. Default: "default".
	Profile string
	// Vars fill the task's {{name}} slots.
	Vars map[string]string
	// Schema is a JSON Schema for the result's Data. It takes a model.
	Schema json.RawMessage
	// Rehearse stops before the action that would commit a change, and points at it instead.
	Rehearse bool
	// Judge has the model judge the run even if no step needed it.
	Judge bool
	// Once passes over the steps that earlier runs of this task have done, and goes on where they stopped.
	// Force executes every step, whatever Once and the settings say.
	Once, Force bool
	// ResetExecuted first marks the task's steps as not done, and ClearCache first forgets their plans.
	ResetExecuted, ClearCache bool
	// Allow lists the only hosts that the run may reach, the one that it starts at too. A name covers its subdomains.
	Allow []string
	// Yes approves in advance what a model would otherwise have to ask for.
	Yes bool
	// RespectRobots keeps the run from pages that their site's robots.txt disallows.
	RespectRobots bool
	// MaxRetries and MaxSteps, unless they are 0, and NoScreenshots, if it is set, win over the client's settings.
	MaxRetries, MaxSteps int
	NoScreenshots        bool
	// Ask answers the model's questions, and gives approvals. Without it, either ends the run as NeedsInput.
	Ask func(context.Context, Question) (string, error)
	// OnEvent gets each event of the journal as it happens. The run waits for it.
	OnEvent func(Event)

	// plans are its flow's, and occasion tells a row of a batch from others with the same values.
	plans    []plan.Plan
	occasion string
	// meanings have the date or number that each of a row's values stands for, where its table says.
	meanings map[string]string
	// moved says that its flow is to be done on another copy of the site, whichever the task names.
	moved bool
	// edits are those of its flow's guide.
	edits *journal.Edits
	// drive is set if the caller decides each action.
	drive *Drive
	// byAgent says that a coding agent chose the words and the address, and not the user.
	byAgent bool
	// reach and attempt are a host's.
	reach   planner.Access
	attempt *attempt
}

var errNowhere = errors.New(`the task does not say where to start; give --url, put an address in the task, ` +
	`or name an app that "errand apps" lists, as in "… in Linear"`)

// job is a request that has been read.
type job struct {
	request Request
	query   string
	task    task.Task
	place   place
	// nowhere says that nothing tells where to start. Unplaced says that the user did not, even if a model once has.
	nowhere, unplaced bool
	// apps are those that it can name.
	apps    apps.List
	secrets []string
	kept    keptSecrets
	ring    *secret.Ring
	guard   *guard.Guard
	solver  *model.Planner
	plans   []plan.Plan
	// key is that of its progress.
	key taskKey
	// prelude holds what happened before there was a journal.
	prelude []journal.Event
}

// prepare reads a request. Here is where its window is, if that is open.
func (c *Client) prepare(request Request, here *place) (job, error) {
	var err error
	if request.Vars, err = task.Bind(request.Task, request.Vars); err != nil {
		return job{}, err
	}
	vars, kept, err := c.withSecrets(request)
	if err != nil {
		return job{}, err
	}
	parsed, err := request.parse(vars)
	if err != nil {
		return job{}, err
	}
	known, err := apps.Load(c.store.Apps())
	if err != nil {
		return job{}, err
	}
	j := job{request: request, query: parsed.Text, task: parsed, secrets: parsed.Secrets, kept: kept, apps: known}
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
	if name, rest, ok := parsed.InApp(names); ok && (readable(rest, request.reach) || !readable(parsed, request.reach)) {
		appName, j.task = cmp.Or(appName, name), rest
	}
	app, _ := known.Named(appName)

	address := cmp.Or(task.WithSecrets(request.URL, vars), parsed.URL, app.URL)
	switch {
	case address == "" && appName != "":
		return job{}, unknownApp(appName)
	case address == "" && here != nil:
		j.place = *here
		j.place.url = ""
	case address == "" && c.settings.StartURL == "":
		j.nowhere, j.unplaced = true, true
	default:
		// The secrets in an app's address, or in the settings', are filled as those of the request's are.
		if address = cmp.Or(address, c.settings.StartURL); request.URL == "" && task.VariablesAt("", address) != nil {
			request.URL = address
			return c.prepare(request, here)
		}
		if address, err = weburl.Parse(address); err != nil {
			return job{}, err
		}
		j.place = placeAt(known, address)
	}
	j.place.app = cmp.Or(app.Name, appName, j.place.app)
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
	j.key = taskKey{j.place, slices.Clone(j.task.Steps), slices.Clone(j.secrets)}
	return j, cmp.Or(request.reach.Open(j.place.url), config.CheckRetries(cmp.Or(request.MaxRetries, 1)), config.CheckSteps(cmp.Or(request.MaxSteps, 1)))
}

func (r Request) parse(vars map[string]string) (task.Task, error) {
	if r.occasion == "" {
		return task.Parse(r.Task, vars)
	}
	return task.ParseRow(r.Task, vars, func(step string) bool {
		return slices.ContainsFunc(memory.Fitting(r.plans, []string{step}), func(p plan.Plan) bool { return p.Source == journal.Model })
	})
}

func (j job) started() *journal.Task {
	return &journal.Task{
		Query: j.query, Steps: j.task.Steps, URL: j.place.url, App: j.place.app, Type: j.task.Type,
		Vars: j.request.Vars, Schema: j.request.Schema, Rehearsal: j.request.Rehearse,
	}
}
