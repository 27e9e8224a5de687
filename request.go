package errand

import (
	"context"
	"encoding/json"

	"github.com/errand/errand/internal/core/emulation"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine"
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
	// Vars fill the task's {{name}} placeholders.
	Vars map[string]string
	// Schema is a JSON Schema for the result's Data. It takes a model, unless its fields are the columns of a table that the last step reads.
	Schema json.RawMessage
	// Emulation says what device, language and place the browser pretends to have.
	Emulation Emulation
	// Downloads is the folder for the files that the run downloads, and is made if it is missing. No file in it is replaced.
	// Without it they are kept with the run.
	Downloads string
	// Rehearse stops before the action that would commit a change, and points at it instead.
	Rehearse bool
	// Judge has the model judge the run even if no step needed it.
	Judge bool
	// Once skips the steps that earlier runs of this task have done, and goes on where they stopped.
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

	// fromFlow carries the plans of the flow that the request was made from.
	fromFlow engine.Request
}

// Emulation is what a run's browser pretends to be. A field that is empty leaves the browser as it is.
type Emulation struct {
	// Device is a name such as "phone" or "iPhone 15". Viewport, as in "1280x800", wins over its size.
	Device, Viewport string
	// Locale is a language tag such as "de-DE", and TimeZone a name such as "Europe/Berlin".
	Locale, TimeZone string
	// ColorScheme is "light" or "dark".
	ColorScheme string
	// Location is a latitude and a longitude, as in "52.52, 13.40".
	Location string
}

func (r Request) forEngine() engine.Request {
	out := r.fromFlow
	out.Task, out.URL, out.App, out.Profile, out.Vars, out.Schema = r.Task, r.URL, r.App, r.Profile, r.Vars, r.Schema
	out.Rehearse, out.Judge, out.Allow, out.Yes, out.RespectRobots = r.Rehearse, r.Judge, r.Allow, r.Yes, r.RespectRobots
	out.Once, out.Force, out.ResetExecuted, out.ClearCache = r.Once, r.Force, r.ResetExecuted, r.ClearCache
	out.MaxRetries, out.MaxSteps, out.NoScreenshots, out.Ask = r.MaxRetries, r.MaxSteps, r.NoScreenshots, r.Ask
	out.Emulation = emulation.Settings(r.Emulation).Over(out.Emulation)
	out.Downloads = r.Downloads
	if r.OnEvent != nil {
		out.OnEvent = func(e journal.Event) { r.OnEvent(eventOf(e)) }
	}
	return out
}
