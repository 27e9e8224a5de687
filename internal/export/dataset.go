// Package export turns a run's journal into files for people and other programs.
package export

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
	"github.com/errand/errand/internal/export/guide"
)

const (
	metadataFile    = "metadata.json"
	guideFile       = "guide.html"
	metadataVersion = "1.0"
	generator       = "errand"
	initialFile     = "step_01_initial_initial_page_state.png"
	finalFile       = "step_01_final_final_state_after_task_completion.png"
)

type metadata struct {
	Task struct {
		App         string `json:"app"`
		Type        string `json:"task_type"`
		Description string `json:"description"`
		Query       string `json:"query"`
		// URL is nil in the datasets of releases that did not write it.
		URL *string `json:"url"`
	} `json:"task"`
	Execution struct {
		Success    bool      `json:"success"`
		Error      *string   `json:"error"`
		StartTime  time.Time `json:"start_time"`
		EndTime    time.Time `json:"end_time"`
		TotalSteps int       `json:"total_steps"`
	} `json:"execution"`
	Steps []actionRecord `json:"steps"`
	// Screenshots, Snapshots and Guide name all the other files that errand wrote, and so may replace.
	Screenshots []string  `json:"screenshots"`
	Snapshots   []string  `json:"snapshots"`
	Guide       string    `json:"guide,omitempty"`
	RunID       string    `json:"run_id"`
	Generator   string    `json:"generator"`
	Version     string    `json:"metadata_version"`
	GeneratedAt time.Time `json:"generated_at"`
}

type actionRecord struct {
	Number      int       `json:"step_number"`
	Action      step.Verb `json:"action"`
	Element     *int      `json:"element_id"`
	Description string    `json:"description"`
	Success     bool      `json:"success"`
	Error       *string   `json:"error"`
	Screenshot  *string   `json:"screenshot_path"`
	Time        time.Time `json:"timestamp"`
}

// dataset is the content of one task's folder. A file's bytes are made only when it is written.
type dataset struct {
	metadata
	// suffix ends the folder's name, unless the run did the whole task.
	suffix string
	files  map[string]func() ([]byte, error)
}

// GuideIn returns the path of a run's guide in its dataset, and "" if it has none or a later run has taken the folder.
func GuideIn(folder, id string) string {
	if listed, ours := metadataIn(folder); !ours || listed.RunID != id || listed.Guide == "" {
		return ""
	}
	return filepath.ToSlash(filepath.Join(folder, guideFile))
}

func metadataIn(folder string) (listed metadata, ours bool) {
	content, err := os.ReadFile(filepath.Join(folder, metadataFile))
	ours = err == nil && json.Unmarshal(content, &listed) == nil && listed.Generator == generator
	return listed, ours
}

func collect(id string, events []journal.Event) *dataset {
	d := &dataset{files: map[string]func() ([]byte, error){}}
	d.describe(id, events)
	// seen is the latest observation with a screenshot. It is outdated in a loop's later items and a list's later pages, which have none.
	var seen *journal.Event
	outdated := false
	for i := range events {
		switch e := &events[i]; {
		case e.Kind == journal.Observed && len(e.Screenshot) > 0:
			d.addObservation(e, seen == nil)
			seen, outdated = e, false
		case e.Kind == journal.Observed:
			outdated = true
		case e.Kind == journal.StepStarted && e.Snapshot != nil:
			d.addSnapshot(e.Step, e.Snapshot)
		case e.Kind == journal.ActionStarted && e.Action != nil:
			d.Steps = append(d.Steps, newRecord(len(d.Steps)+1, *e.Action, e.Time))
			d.Steps[len(d.Steps)-1].judge(journal.Unchecked())
			if marked := seen; marked != nil && !outdated {
				d.addPicture(fmt.Sprintf("step_%02d_labeled.png", len(d.Steps)), func() ([]byte, error) {
					return page.DrawMarks(marked.Screenshot, marked.Marks, marked.Width)
				})
			}
		case e.Kind == journal.ActionFinished && e.Verdict != nil && len(d.Steps) > 0:
			// A rehearsal may find only afterwards that an action was the one to stop at.
			last := &d.Steps[len(d.Steps)-1]
			if last.judge(*e.Verdict); e.Action != nil {
				last.Action = e.Action.Verb
			}
		}
	}
	if seen != nil {
		d.addPicture(finalFile, screenshotOf(seen))
	}
	if d.Execution.Success && seen != nil {
		d.Guide = guideFile
		d.files[guideFile] = func() ([]byte, error) { return guide.Of(events, guide.Options{}).HTML() }
	}
	d.Execution.TotalSteps = len(d.Steps)
	d.files[metadataFile] = func() ([]byte, error) { return indented(d.metadata) }
	return d
}

func (d *dataset) describe(id string, events []journal.Event) {
	task, result := journal.TaskOf(events), journal.Summarize(events)
	d.metadata = metadata{
		Steps: []actionRecord{}, Screenshots: []string{}, Snapshots: []string{},
		RunID: id, Generator: generator, Version: metadataVersion, GeneratedAt: time.Now(),
	}
	d.Task.App, d.Task.Type, d.Task.Query, d.Task.URL = task.App, task.Type, task.Query, &task.URL
	d.Task.Description = sentence(task.Steps, task.Query)
	d.Execution.Success, d.Execution.Error = result.Status == journal.Succeeded, result.Error
	d.Execution.StartTime, d.Execution.EndTime = events[0].Time, events[len(events)-1].Time
	switch {
	case !d.Execution.Success:
		d.suffix = "_failed"
	case task.Rehearsal || result.StoppedBefore != "":
		d.suffix = "_rehearsal"
	case journal.IsPartial(events):
		d.suffix = "_resumed"
	}
}

// addObservation keeps the first screenshot of the run, and the first after each action.
func (d *dataset) addObservation(e *journal.Event, first bool) {
	if len(d.Steps) == 0 {
		if first {
			d.addPicture(initialFile, screenshotOf(e))
		}
		return
	}
	last := &d.Steps[len(d.Steps)-1]
	if last.Screenshot != nil {
		return
	}
	target := ""
	if last.Element != nil {
		target = fmt.Sprintf("_on_element_#%d", *last.Element)
	}
	// The initial state is number 1, so the first action's outcome is number 2.
	last.Screenshot = new(fmt.Sprintf("step_%02d_%s_after_%[2]s%s.png", last.Number+1, last.Action, target))
	d.addPicture(*last.Screenshot, screenshotOf(e))
}

func (d *dataset) addPicture(name string, content func() ([]byte, error)) {
	d.Screenshots = append(d.Screenshots, name)
	d.files[name] = content
}

func (d *dataset) addSnapshot(step int, snapshot *page.Snapshot) {
	name := fmt.Sprintf("accessibility_step%d.json", step)
	if d.files[name] != nil {
		return
	}
	d.Snapshots = append(d.Snapshots, name)
	d.files[name] = func() ([]byte, error) {
		return indented(struct {
			Version string `json:"metadata_version"`
			*page.Snapshot
		}{metadataVersion, snapshot})
	}
}

func screenshotOf(e *journal.Event) func() ([]byte, error) {
	return func() ([]byte, error) {
		if e.TargetBox != nil {
			return page.Spotlight(e.Screenshot, *e.TargetBox, e.Width)
		}
		return e.Screenshot, nil
	}
}

func newRecord(number int, action journal.Action, at time.Time) actionRecord {
	record := actionRecord{Number: number, Action: action.Verb, Time: at, Description: cmp.Or(action.Reason, string(action.Verb))}
	if action.Element != 0 {
		record.Element = &action.Element
	}
	return record
}

func (r *actionRecord) judge(verdict journal.Verdict) {
	r.Success, r.Error = verdict.Success, nil
	if verdict.Error != "" {
		r.Error = &verdict.Error
	}
}

func indented[T any](value T) ([]byte, error) {
	content, err := json.MarshalIndent(value, "", "  ")
	return append(content, '\n'), err
}

func (d *dataset) write(folder string) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for name, produce := range d.files {
		group.Go(func() error {
			content, err := produce()
			if err != nil {
				return err
			}
			return os.WriteFile(filepath.Join(folder, name), content, 0o644)
		})
	}
	return group.Wait()
}
