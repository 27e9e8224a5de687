package queue

import (
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/errand/errand/internal/engine"
)

// FlowRequest is a request that was made from a flow, as the queue takes it. The address is that of another copy of the site, or "".
func (q *Queue) FlowRequest(flow engine.Flow, address string, r engine.Request) (Request, error) {
	text, written, err := flow.Text()
	vars, s := maps.Clone(r.Vars), q.client.Settings()
	names := flow.Names()
	maps.DeleteFunc(vars, func(name, _ string) bool { return !slices.Contains(names, name) })
	request := Request{
		Flow: text, Written: written, URL: address, Vars: vars, MaxRetries: s.MaxRetries, MaxSteps: s.MaxSteps, Profile: r.Profile, Allow: r.Allow,
		Yes: r.Yes, RespectRobots: r.RespectRobots, Rehearse: r.Rehearse, Judge: r.Judge, Emulation: r.Emulation,
		Once: r.Once, Force: r.Force, ResetExecuted: r.ResetExecuted, ClearCache: r.ClearCache,
	}
	// Whoever does the run has the flows that this one calls in its own folder, as they lie in the working folder here.
	if here, _ := os.Getwd(); filepath.IsAbs(r.Folder) {
		request.Folder, _ = filepath.Rel(here, r.Folder)
	} else {
		request.Folder = r.Folder
	}
	if s.NoScreenshots {
		request.Evidence = "none"
	}
	return request, err
}
