package journal

import (
	"slices"

	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/core/step"
)

// Edits are what a person has changed in a task's guide. They are journaled, so that every export of the run has them.
type Edits struct {
	Title string `json:"title,omitempty" yaml:"title,omitempty"`
	// Blur holds texts to make unreadable.
	Blur       []string `json:"blur,omitempty" yaml:"blur,omitempty"`
	BlurEmails bool     `json:"blur_emails,omitempty" yaml:"blur_emails,omitempty"`
	// Captions gives steps other words, and Hide leaves them out. Both name a step by errand's own caption.
	Captions map[string]string `json:"captions,omitempty" yaml:"captions,omitempty"`
	Hide     []string          `json:"hide,omitempty" yaml:"hide,omitempty"`
	// Examples are the flow's own values, which those captions may have been copied with.
	Examples map[string]string `json:"examples,omitempty" yaml:"-"`

	// Steps and Areas fit one run alone, so no flow has them.
	Steps map[string]StepEdit `json:"steps,omitempty" yaml:"-" doc:"By the id of a step of the guide"`
	Areas []Area              `json:"areas,omitempty" yaml:"-" doc:"Parts of pictures to paint over"`
}

// StepEdit is what a person has changed in one step of a guide.
type StepEdit struct {
	Caption string `json:"caption,omitempty" doc:"Words in place of errand's own; **these** are bold"`
	Hidden  bool   `json:"hidden,omitempty"`
}

// Area is a part of a screenshot, in CSS pixels.
type Area struct {
	Screenshot int `json:"screenshot,omitempty" doc:"The seq of the screenshot; without one, the area is in all"`
	page.Box
}

// WithEdits returns a journal that has these edits in place of those that the run was given.
func WithEdits(events []Event, edits Edits) []Event {
	if len(events) == 0 {
		return events
	}
	others := slices.DeleteFunc(slices.Clone(events), func(e Event) bool { return e.Kind == Edited })
	return slices.Insert(others, 1, Event{Kind: Edited, Time: events[0].Time, Edits: &edits})
}

// EditsOf returns the edits that a run was given.
func EditsOf(events []Event) Edits {
	for _, e := range events {
		if e.Edits != nil {
			return *e.Edits
		}
	}
	return Edits{}
}

// Entry is the field that an action helps to give a value.
type Entry struct {
	Field string `json:"field"`
	Value string `json:"value"`
	// Removes says that the value is taken out of the field.
	Removes bool `json:"removes,omitempty"`
}

// EntryOf returns an action's FieldIntent as the journal keeps it, or nil.
func EntryOf(action Action) *Entry {
	if action.FieldIntent == nil || action.FieldIntent.Field == nil {
		return nil
	}
	return &Entry{Field: action.FieldIntent.Field.FieldName(), Value: action.FieldIntent.Value, Removes: action.FieldIntent.Verb == step.Unset}
}
