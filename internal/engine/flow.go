package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/engine/flow"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/platform/disk"
	"github.com/errand/errand/internal/platform/textfile"
)

// Flow is a task with its variables and its plans. It needs no model, and nothing from the home folder that it was made in.
type Flow struct {
	content flow.Flow
	folder  string
}

// Flow makes a flow of a run that succeeded. The name is as for [Client.Journal].
func (c *Client) Flow(ctx context.Context, name string) (Flow, error) {
	result, events, err := c.Journal(ctx, name)
	if err != nil {
		return Flow{}, err
	}
	if events, err = c.store.WithGuideEdits(ctx, result.ID, events); err != nil {
		return Flow{}, err
	}
	content, err := flow.Of(events)
	if err != nil {
		return Flow{}, usage(fmt.Errorf("could not save run %s as a flow: %w", result.ID, err))
	}
	made := Flow{content: content}
	if calls := journal.TaskOf(events).Calls; calls != nil {
		made.folder = calls.Folder
	}
	return made, nil
}

// FlowOf takes a flow that was put together from the files of a folder.
func FlowOf(content flow.Flow, folder string) Flow { return Flow{content, folder} }

// Folder is the one that the flow's paths start from, or "" if it came from no file.
func (f Flow) Folder() string { return f.folder }

// Encode returns the text of the flow's file.
func (f Flow) Encode() ([]byte, error) { return f.content.Encode() }

// ParseFlow reads and checks the text of a flow. Repairs made after it was written win over its plans; without a time, its plans win.
// A text with a time is one that errand has stored.
func ParseFlow(text string, written time.Time) (Flow, error) {
	parse := flow.ParseStored
	if written.IsZero() {
		parse = flow.Parse
	}
	content, err := parse(text)
	if err != nil {
		return Flow{}, usage(fmt.Errorf("could not read the flow: %w", err))
	}
	for i := range content.Plans {
		content.Plans[i].Learned = cmp.Or(written, time.Now()).UTC()
	}
	return Flow{content: content}, nil
}

// Text returns what [ParseFlow] takes: the text itself has no date.
func (f Flow) Text() (text string, written time.Time, err error) {
	for _, p := range f.content.Plans {
		if p.Learned.After(written) {
			written = p.Learned
		}
	}
	encoded, err := f.Encode()
	return string(encoded), written, err
}

// SaveFlow writes a run that succeeded as a flow, and keeps the guide section, name and tags of one that it replaces. The name is as for [Client.Journal].
func (c *Client) SaveFlow(ctx context.Context, name, path string) (Flow, error) {
	made, err := c.Flow(ctx, name)
	if err != nil {
		return Flow{}, err
	}
	if made, err = made.at(path); err != nil {
		return Flow{}, usage(err)
	}
	return writeFlow(made.content, path)
}

// flowAt returns the flow that writing to a path would replace, if there is one. It fails for any other file.
func flowAt(path string) (flow.Flow, error) {
	if info, err := os.Stat(path); err != nil || info.Size() == 0 {
		return flow.Flow{}, nil //nolint:nilerr // if it cannot be written either, writing says so
	}
	old, err := LoadFlow(path)
	if err != nil && !errors.Is(err, flow.ErrNewer) && !errors.Is(err, flow.ErrCut) {
		err = usage(disk.Occupied(path, "flow"))
	}
	return old.content, err
}

// writeFlow keeps what a person has added to a flow that it replaces, and replaces no other file.
func writeFlow(content flow.Flow, path string) (Flow, error) {
	old, err := flowAt(path)
	if err != nil {
		return Flow{}, err
	}
	old.Name = cmp.Or(content.Name, old.Name)
	content.Guide, content.Test = cmp.Or(old.Guide, content.Guide), old.Test
	encoded, err := content.Encode()
	if err == nil {
		_ = os.MkdirAll(filepath.Dir(path), 0o750) // if it cannot be made, writing says so
		err = usage(disk.WriteOutput(path, encoded))
	}
	return Flow{content, filepath.Dir(path)}, err
}

// LoadFlow reads and checks a flow's file.
func LoadFlow(path string) (Flow, error) {
	text, err := textfile.Read(path)
	if err != nil {
		return Flow{}, usage(err)
	}
	content, err := flow.Parse(text)
	if err != nil {
		return Flow{}, usage(fmt.Errorf("could not read the flow %s: %w", path, err))
	}
	// A plan that has been repaired since the file was written wins over the file's; an edit wins over that.
	if info, err := os.Stat(path); err == nil {
		for i := range content.Plans {
			content.Plans[i].Learned = info.ModTime().UTC()
		}
	}
	return Flow{content, filepath.Dir(path)}, nil
}

// Variables lists the names that the flow takes values for.
func (f Flow) Variables() []string { return f.content.LessBuiltIns(f.Names()) }

// Names is Variables with those that have built-in values, which a run may give too.
func (f Flow) Names() []string {
	if script, calls := f.script(); calls {
		return task.WithThoseAt(script.Variables(), f.content.URL)
	}
	return f.content.Names()
}

// GuidePath is where the flow keeps its guide, or "".
func (f Flow) GuidePath() string {
	switch g := f.content.Guide; {
	case g == nil || g.Path == "":
		return ""
	case filepath.IsAbs(g.Path):
		return g.Path
	default:
		return filepath.Join(f.folder, g.Path)
	}
}

// Request returns the flow as a request. The address, if it is not "", is that of another copy of the site, and the variables win over the flow's own.
func (f Flow) Request(address string, vars map[string]string) (request Request, err error) {
	content := f.content
	if address != "" {
		if content, err = content.At(address); err != nil {
			return request, usage(err)
		}
	}
	names := append(f.content.Names(), content.Names()...)
	request = Request{Task: content.Task, URL: content.URL, App: content.App, Vars: map[string]string{}, Emulation: content.Emulation, plans: content.Plans, moved: address != ""}
	request.Folder, request.OwnSites, request.copyOf = f.folder, address == "" || f.content.URL != "", content.CopyOf
	if content.Schema != "" {
		request.Schema = json.RawMessage(content.Schema)
	}
	if edited := cmp.Or(content.Guide, new(flow.Guide)); content.Guide != nil || content.Name != "" {
		request.edits = new(edited.Edits)
		request.edits.Title = cmp.Or(edited.Title, content.Name)
		request.edits.Examples = maps.Clone(content.Vars)
		maps.DeleteFunc(request.edits.Examples, func(name, _ string) bool { return task.IsSecretName(name) })
	}
	maps.Copy(request.Vars, content.Vars)
	if vars, err = task.Bind(content.Task, vars); err != nil {
		return request, usage(err)
	}
	for name, value := range vars {
		// With a mistyped name, the flow's own value would quietly be used.
		handedOn := task.CallsFlows(content.Task) && (task.IsBuiltIn(name) || strings.HasPrefix(name, task.SecretPrefix))
		if request.Vars[name] = value; !slices.Contains(names, name) && !handedOn {
			return request, usage(fmt.Errorf("the flow has no variable %q; it has [%s]; to add one, put {{%[1]s}} in its task", name, strings.Join(f.Variables(), ", ")))
		}
	}
	return request, nil
}
