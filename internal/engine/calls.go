package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/lang/grammar"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/planner"
	"github.com/errand/errand/internal/store/apps"
)

// calledFlows reads each file that a request calls once, so that all the rows of a batch run the same steps.
type calledFlows struct {
	mu     sync.Mutex
	byPath map[string]Flow
}

func (c *calledFlows) load(access planner.Access, file, folder string) (task.Flow, error) {
	path, err := access.Flow(file, folder)
	if err != nil {
		return task.Flow{}, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	f, loaded := c.byPath[path]
	if !loaded {
		if f, err = LoadFlow(path); errors.Is(err, fs.ErrNotExist) {
			return task.Flow{}, fmt.Errorf("there is no flow %s; check its name and folder, or write `Click \"Run %s\"` for a button", path, file)
		} else if err != nil {
			return task.Flow{}, err
		}
		if c.byPath == nil {
			c.byPath = map[string]Flow{}
		}
		c.byPath[path] = f
	}
	content := f.content
	return task.Flow{Path: path, Folder: f.folder, Task: content.Task, URL: content.URL, App: content.App, CopyOf: content.CopyOf, Vars: content.Vars}, nil
}

func (c *calledFlows) plans(paths []string) (plans []plan.Plan) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		plans = append(plans, c.byPath[path].content.Plans...)
	}
	return plans
}

// Script returns the request's task with the steps that its calls stand for, from which it can tell all its variables.
// An error about a call is a [*task.CallError].
func (r Request) Script() (task.Script, error) {
	return r.script(task.Sites{OwnSites: true})
}

func (r Request) script(sites task.Sites) (task.Script, error) {
	called, library := cmp.Or(r.called, new(calledFlows)), task.Library{Definitions: r.Definitions, Folder: r.Folder, Sites: sites}
	// Whoever drives a run has only described its goal.
	if r.interactive == nil {
		library.Load = func(file, folder string) (task.Flow, error) { return called.load(r.Access, file, folder) }
	}
	return library.Expand(r.Task)
}

// sitesOf says where the flows that a request calls are to run.
func (c *Client) sitesOf(r Request, known apps.List) task.Sites {
	app, _ := known.Named(r.App)
	sites := task.Sites{Start: cmp.Or(r.URL, app.URL), Fallback: c.settings.StartURL, Originals: r.copyOf, OwnSites: r.OwnSites, Vars: r.Vars, Apps: map[string]string{}}
	for _, app := range known {
		sites.Apps[app.Name] = app.URL
	}
	return sites
}

// folder returns the full path of the one that a job's calls start from, or "" if it makes none.
func (j job) folder() string {
	if j.script.Flows == nil {
		return ""
	}
	folder := j.request.Folder
	if j.request.Access.Confined && !filepath.IsAbs(folder) {
		folder = filepath.Join(j.request.Access.Folder, folder)
	}
	folder, _ = filepath.Abs(folder) // the flows have been read from it
	return folder
}

func (j job) calls() *journal.Calls {
	if j.script.Flows == nil && !j.script.Defined {
		return nil
	}
	given := j.request.URL+j.request.App != "" || j.script.CopyOf != nil || j.task.URL == "" || !task.CallsFlows(j.task.Steps[0])
	return &journal.Calls{Folder: j.folder(), CopyOf: j.script.CopyOf, GaveStart: !given && j.task.Site == "", Defined: j.script.Defined}
}

// plansWith returns those of the request's own flow, and of the flows that its script calls.
func (r Request) plansWith(script task.Script) []plan.Plan {
	return slices.Concat(r.plans, r.called.plans(script.Flows))
}

// isReviewed reports whether any goal that a plan may do for the job stands in a flow, which the user has chosen.
func (j job) isReviewed() bool {
	return j.request.plans != nil || j.request.plansWith(j.script) != nil && !slices.ContainsFunc(j.task.OwnSteps(), func(step string) bool {
		return !task.CallsFlows(step) && grammar.IsGoal(step)
	})
}

// checkCalled keeps --once from doing again the start of a task that has become another, because a flow that it calls was edited.
// For that it notes the task's key under the key of its own words.
func (c *Client) checkCalled(ctx context.Context, j job, cp checkpoint) (checkpoint, error) {
	if j.script.Flows == nil || j.request.RowKey != "" || j.request.Rehearse {
		return cp, nil
	}
	note := "calls of " + j.ownKey.on("")
	key, err := c.store.Note(ctx, note)
	if err != nil || key == cp.key {
		return cp, err
	}
	earlier, err := c.store.Progress(ctx, key)
	if err == nil && cp.resumes && !j.request.ResetExecuted && earlier.Begun() && !earlier.Complete() {
		cp.Run, cp.blocker = earlier.Run, "did a part of the task before a flow that it calls was changed"
		return cp, nil
	}
	return cp, cmp.Or(err, c.store.SetNote(ctx, note, cp.key))
}

// script returns the flow's task with all that it calls. A flow that came as text is from no folder, and nothing is read for it.
func (f Flow) script() (task.Script, bool) {
	if f.folder == "" || !task.CallsFlows(f.content.Task) {
		return task.Script{}, false
	}
	script, err := Request{Task: f.content.Task, Folder: f.folder}.Script()
	return script, err == nil
}

// at returns the flow for a file at a path, from which it must find the same flows as before.
func (f Flow) at(path string) (Flow, error) {
	if !task.CallsFlows(f.content.Task) {
		return Flow{f.content, filepath.Dir(path)}, nil
	}
	script, _ := f.script()
	if own, _ := (planner.Access{}).Flow(path, ""); slices.Contains(script.Flows, own) {
		return f, fmt.Errorf("the run calls %s, so it cannot be saved in its place; choose another name", path)
	}
	folder, _ := planner.Access{}.Flow(filepath.Dir(path), "")
	from, _ := planner.Access{}.Flow(f.folder, "")
	f.content.Task = task.WithFiles(f.content.Task, func(file string) string {
		moved, err := filepath.Rel(folder, filepath.Join(from, file))
		if filepath.IsAbs(file) || strings.HasPrefix(file, "~/") {
			return file
		} else if err != nil {
			return filepath.Join(from, file) // on another drive
		}
		return filepath.ToSlash(moved)
	})
	return Flow{f.content, filepath.Dir(path)}, nil
}
