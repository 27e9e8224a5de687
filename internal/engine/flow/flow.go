// Package flow is a task with its variables and its plans, as a YAML file that a person can read, edit and commit.
package flow

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/errand/errand/internal/core/emulation"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/plan"
	"github.com/errand/errand/internal/export/guide"
	"github.com/errand/errand/internal/lang/task"
	"github.com/errand/errand/internal/platform/disk"
	"github.com/errand/errand/internal/platform/weburl"
)

// Version is the latest of the file's format. A flow is written in the first, which every errand reads, unless it needs more.
const Version, firstVersion = 2, 1

// Flow is the content of a file.
type Flow struct {
	Version int `yaml:"version"`
	Test    `yaml:",inline"`
	Task    string `yaml:"task"`
	URL     string `yaml:"url,omitempty"`
	App     string `yaml:"app,omitempty"`
	// CopyOf lists the sites that the one at URL is a copy of. Their flows, if the task calls any, are run on this one.
	CopyOf []string `yaml:"copy_of,omitempty,flow"`
	// Emulation is what the browser pretends to be.
	Emulation emulation.Settings `yaml:",inline"`
	// Vars are the values of the task's {{names}}, unless a run gives others.
	Vars map[string]string `yaml:"vars,omitempty"`
	// Schema is the JSON Schema of the task's data, as text.
	Schema string      `yaml:"schema,omitempty"`
	Guide  *Guide      `yaml:"guide,omitempty"`
	Plans  []plan.Plan `yaml:"plans,omitempty"`
}

// Guide says how the flow's guide differs from errand's own, and where it is kept.
type Guide struct {
	// Path is from the flow's folder.
	Path          string `yaml:"path,omitempty"`
	journal.Edits `yaml:",inline"`
}

// New makes a flow of written steps.
func New(steps, address string, settings emulation.Settings) Flow {
	return Flow{Version: firstVersion, Task: steps, URL: address, Emulation: settings}
}

// Of makes a flow of a run that succeeded. The journal has masks for its secrets, and the flow has variables for those.
func Of(events []journal.Event) (Flow, error) {
	result, calls := journal.Summarize(events), journal.TaskOf(events).Calls
	switch {
	case result.Status != journal.Succeeded:
		return Flow{}, fmt.Errorf("its status is %s, and only a run that succeeded can be repeated; run the task again", result.Status)
	case result.StoppedBefore != "":
		return Flow{}, errors.New("it was a rehearsal, which proves no plan; run the task without --rehearse")
	case calls != nil && calls.Defined:
		return Flow{}, errors.New("it uses steps that a project defines, which a flow by itself would not know; keep it as a test of that project")
	case journal.IsPartial(events):
		return Flow{}, errors.New("it passed over steps that were done before; save the run that did them, or run the task with --force")
	}
	return Repeating(events).inWrittenSteps(), nil
}

// Repeating is Of for a run that has ended in any way, or not yet.
func Repeating(events []journal.Event) Flow {
	started := journal.TaskOf(events)
	f := Flow{Version: firstVersion, Task: started.Query, URL: started.URL, Vars: map[string]string{}, Schema: string(started.Schema), Emulation: started.Emulation}
	for _, name := range task.Variables(f.Task) {
		if value, given := started.Vars[name]; given && !strings.Contains(value, journal.Mask) {
			f.Vars[name] = value
		}
	}
	for _, e := range events {
		var p plan.Plan
		if e.Kind == journal.Observed && f.URL == "" {
			f.URL = e.URL
		} else if e.Edits != nil {
			f.Guide = &Guide{Edits: guide.ForFlow(events)}
		} else if e.Kind == journal.Remembered && json.Unmarshal(e.Plan, &p) == nil && !slices.ContainsFunc(f.Plans, func(other plan.Plan) bool { return other.ID == p.ID }) {
			f.Plans = append(f.Plans, p)
		}
	}
	if calls := started.Calls; calls != nil && calls.GaveStart {
		f.URL = ""
	} else if calls != nil && calls.CopyOf != nil {
		f.CopyOf, f.Version = calls.CopyOf, Version
	}
	f.nameMasks()
	// The rules need no plan for a step that names no element.
	f.Plans = slices.DeleteFunc(f.Plans, func(p plan.Plan) bool {
		return p.Source == journal.Rules && !slices.ContainsFunc(p.Actions, func(m plan.Action) bool { return m.Target != nil })
	})
	if slices.ContainsFunc(f.Plans, needsLatest) {
		f.Version = Version
	}
	return f
}

func needsLatest(p plan.Plan) bool {
	return p.Choice != nil || p.Steps != "" || p.Answer != nil && p.Answer.RowColumn != ""
}

const heading = "# A flow for errand. Run it with: errand flow run FILE\n"

// Written is the file of a flow that errand wrote, even if it has been edited since.
var Written = disk.Kind{Name: "flow that errand wrote", Start: regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(strings.TrimSpace(heading)))}

var astral = regexp.MustCompile(`[\x{10000}-\x{10FFFF}]+`)

// Encode returns the file's content.
func (f Flow) Encode() ([]byte, error) {
	out := bytes.NewBufferString(heading)
	encoder := yaml.NewEncoder(out)
	encoder.SetIndent(2)
	// For one emoji the encoder would put the whole task on one line, in escapes. So it gets letters in their place.
	var back []string
	f.Task = astral.ReplaceAllStringFunc(f.Task, func(emoji string) string {
		back = append(back, fmt.Sprintf("Zq%xqZ", sha256.Sum256([]byte(emoji+f.Task))), emoji)
		return back[len(back)-2]
	})
	err := errors.Join(encoder.Encode(f), encoder.Close())
	return []byte(strings.NewReplacer(back...).Replace(out.String())), err
}

// At returns the flow for another copy of its site. An address with no path keeps the flow's own, and so does a flow that has only a path.
func (f Flow) At(address string) (Flow, error) {
	address, err := weburl.Parse(address)
	if err != nil {
		return f, err
	}
	to := addressParts.FindStringSubmatch(address)
	if strings.HasPrefix(f.URL, "/") && to != nil {
		address = strings.TrimSuffix(address, to[rest]) + f.URL
	} else if from := addressParts.FindStringSubmatch(f.URL); from != nil && to != nil {
		if strings.Trim(to[rest], "/?#") == "" {
			address = strings.TrimSuffix(address, to[rest]) + from[rest]
		}
		if f.Task = task.Move(f.Task, f.URL, address); !strings.EqualFold(from[host], to[host]) {
			f.CopyOf = append(slices.Clip(f.CopyOf), from[scheme]+from[host])
		}
	}
	f.URL = address
	return f, nil
}

// Origin returns an address without its path.
func Origin(address string) string {
	address, _ = weburl.Parse(address)
	if parts := addressParts.FindStringSubmatch(address); parts != nil {
		return strings.TrimSuffix(address, parts[rest])
	}
	return ""
}

// addressParts splits an address that may have {{variables}} in it, which net/url would refuse or escape.
var addressParts = regexp.MustCompile(`^(\w+://)(?:[^/?#]*@)?([^/?#]+)(.*)$`)

const scheme, host, rest = 1, 2, 3
