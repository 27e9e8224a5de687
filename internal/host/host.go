// Package host is a client as errand's own queue, server and workers need it: with its store, and with runs
// that are done for others. None of this is in the public API.
package host

import (
	"context"
	"time"

	"github.com/errand/errand"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/hatch"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/platform/crypt"
	"github.com/errand/errand/internal/store"
)

// Host does runs for others.
type Host struct {
	*errand.Client
	inside
	Store    *store.Store
	Keys     *crypt.Keys
	Settings errand.Settings
	// Access is what the host's runs may use of this machine. It starts as nothing.
	Access planner.Access
}

// inside is what a client has behind its hatch.
type inside interface {
	Within(errand.Request, planner.Access) errand.Request
	FromAgent(errand.Request) errand.Request
	Preview(context.Context, errand.Request) (journal.Task, error)
	Attempt(context.Context, errand.Request, hatch.Attempt) (result errand.Result, crashed bool, err error)
	Delegate(context.Context, errand.Batch, func(context.Context, errand.Request, hatch.Delegation) (errand.Result, error)) ([]errand.Row, error)
	Migrate(ctx context.Context, home, key string, progress func(done, total int)) (hatch.Migration, error)
	FlowText(errand.Flow) (text string, written time.Time, err error)
	FlowAsOf(text string, written time.Time) (errand.Flow, error)
	WarmUp(context.Context) error
	Ready(context.Context) error
}

// Of returns a client as a host.
func Of(client *errand.Client) Host {
	inside := hatch.Open(client)
	h := Host{Client: client, inside: inside, Access: planner.Access{Confined: true}}
	h.Store, h.Keys, h.Settings = inside.Parts()
	return h
}

// Confine keeps a request within the host's reach.
func (h Host) Confine(request errand.Request) errand.Request { return h.Within(request, h.Access) }

// Preview makes the checks that come before a run, and returns its task without secrets.
func (h Host) Preview(ctx context.Context, request errand.Request) (journal.Task, error) {
	return h.inside.Preview(ctx, h.Confine(request))
}

// Attempt does a request under the id of a job. It also reports whether the browser died under the run.
func (h Host) Attempt(ctx context.Context, request errand.Request, attempt hatch.Attempt) (result errand.Result, crashed bool, err error) {
	return h.inside.Attempt(ctx, h.Confine(request), attempt)
}
