package guide

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
)

// Outline is a guide as its editor needs it, with the hidden steps and the words that are blurred.
type Outline struct {
	Title Wording       `json:"title"`
	Steps []OutlineStep `json:"steps" doc:"What follows the last step is among them, with the id result"`
	Edits journal.Edits `json:"edits"`
}

// Wording is a title or a caption.
type Wording struct {
	Own   string `json:"own" doc:"As errand words it"`
	Shown string `json:"shown" doc:"As the guide has it, after the edits"`
}

// OutlineStep is a step that can be edited.
type OutlineStep struct {
	ID      string          `json:"id"`
	Caption Wording         `json:"caption"`
	Detail  string          `json:"detail,omitempty" doc:"The text under the caption, as the guide has it"`
	Picture *OutlinePicture `json:"picture,omitempty"`
}

// OutlinePicture is a step's screenshot. Its boxes are in CSS pixels.
type OutlinePicture struct {
	Screenshot int         `json:"screenshot" doc:"Its seq"`
	Page       page.Box    `json:"page"`
	Ring       *page.Box   `json:"ring,omitempty" doc:"The step's target"`
	Texts      []page.Text `json:"texts,omitempty"`
	Blurred    []page.Box  `json:"blurred,omitempty" doc:"What the guide paints over"`
}

// OutlineOf returns what can be edited in a run's guide, and the edits so far.
func OutlineOf(events []journal.Event) Outline {
	g := unedited(events)
	e := editorOf(events, g.Steps, Options{})
	if g.Answer != "" || g.Outcome != nil {
		g.Steps = append(g.Steps, Step{id: resultID, Caption: say(g.Ending()), Detail: g.Answer, Picture: g.Outcome})
	}
	o := Outline{Title: Wording{g.Title, e.title(g.Title)}, Steps: []OutlineStep{}, Edits: e.Edits}
	for _, step := range g.Steps {
		listed := OutlineStep{ID: step.id, Caption: Wording{step.Caption.marked(), e.caption(step).marked()}, Detail: e.censor.text(step.Detail)}
		if p := step.Picture; p != nil {
			e.blur(p)
			listed.Picture = &OutlinePicture{Screenshot: p.seen.Seq, Page: p.Page, Ring: p.Ring, Texts: p.seen.Texts, Blurred: p.blurred}
		}
		o.Steps = append(o.Steps, listed)
	}
	return o
}

// marked undoes parseCaption.
func (c Caption) marked() string {
	var text strings.Builder
	for _, span := range c {
		if span.Strong {
			span.Text = "**" + span.Text + "**"
		}
		text.WriteString(span.Text)
	}
	return text.String()
}

// CheckEdits refuses edits that would not take effect, as what they were to hide would be published.
func CheckEdits(events []journal.Event) error {
	const most = 500
	g, o := Of(events, Options{}), OutlineOf(events)
	switch {
	case len(g.Unmatched) > 0:
		return errors.New(g.Unmatched[0])
	case len(o.Edits.Blur) > most || len(o.Edits.Areas) > most:
		return fmt.Errorf("there are %d texts and %d areas to blur; give at most %d of each", len(o.Edits.Blur), len(o.Edits.Areas), most)
	case o.Edits.Steps[resultID].Caption != "":
		return errors.New("the result has no caption to reword; hide it, or blur a part of it")
	}
	for _, id := range slices.Sorted(maps.Keys(o.Edits.Steps)) {
		if !slices.ContainsFunc(o.Steps, func(step OutlineStep) bool { return step.ID == id }) {
			return fmt.Errorf("the guide has no step %q; give the id of one of its steps", id)
		}
	}
	for i, area := range o.Edits.Areas {
		if !slices.ContainsFunc(o.Steps, func(step OutlineStep) bool { return step.Picture.has(area) }) {
			return fmt.Errorf("area %d is on no picture of the guide; give the screenshot of one of its steps, and a box of at least a pixel on that", i+1)
		}
	}
	return g.Check()
}

func (p *OutlinePicture) has(area journal.Area) bool {
	if p == nil || area.Screenshot != 0 && area.Screenshot != p.Screenshot {
		return false
	}
	part := within(area.Box, p.Page)
	return part.Width >= 1 && part.Height >= 1
}
