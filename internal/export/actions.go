package export

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"image/png"
	"path"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// actionLine is one action, with all that it takes to train a model on it.
type actionLine struct {
	Version     int       `json:"version"`
	RunID       string    `json:"run_id"`
	Task        string    `json:"task"`
	Step        string    `json:"step"`
	Number      int       `json:"step_number"`
	Action      step.Verb `json:"action"`
	Value       string    `json:"value"`
	Description string    `json:"description"`
	Target      string    `json:"target"`
	// Box is on the Screenshot, in its pixels.
	Box        *page.Box `json:"box"`
	URL        string    `json:"url"`
	Screenshot *string   `json:"screenshot"`
	Width      int       `json:"width"`
	Height     int       `json:"height"`
	After      *string   `json:"screenshot_after"`
	Success    bool      `json:"success"`
	Detour     bool      `json:"detour"`
}

// Actions returns a run's actions as JSON Lines, and the screenshots that those name, which belong in the given folder beside them.
func Actions(id string, events []journal.Event, folder string) (lines []byte, pictures map[string][]byte) {
	task, pictures := journal.TaskOf(events), map[string][]byte{}
	keep := func(observations ...*journal.Event) *string {
		for _, e := range observations {
			if e != nil && len(e.Screenshot) > 0 {
				name := path.Join(folder, fmt.Sprintf("%s_%04d.png", id, e.Seq))
				pictures[name] = e.Screenshot
				return &name
			}
		}
		return nil
	}
	var actions []actionLine
	for i, taken := range journal.ExecutedActions(events) {
		e, seen := taken.Started, cmp.Or(taken.Before, &journal.Event{})
		a := actionLine{
			Version: 1, RunID: id, Task: task.Query, Number: i + 1, URL: seen.URL, Screenshot: keep(seen), After: keep(taken.After...),
			Action: cmp.Or(taken.Finished, e).Action.Verb, Value: e.Action.Value, Description: e.Action.Reason, Target: e.Action.Target,
			Success: taken.Passed(), Detour: taken.Redundant,
		}
		if e.Step >= 1 && e.Step <= len(task.Steps) {
			a.Step = task.Steps[e.Step-1]
		}
		if size, err := png.DecodeConfig(bytes.NewReader(seen.Screenshot)); err == nil {
			if a.Width, a.Height = size.Width, size.Height; e.TargetBox != nil && seen.Width > 0 {
				scale := float64(size.Width) / seen.Width
				a.Box = &page.Box{X: e.TargetBox.X * scale, Y: e.TargetBox.Y * scale, Width: e.TargetBox.Width * scale, Height: e.TargetBox.Height * scale}
			}
		}
		actions = append(actions, a)
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	for _, a := range actions {
		_ = encoder.Encode(a) // it holds only text and numbers
	}
	return out.Bytes(), pictures
}
