package journal

import "github.com/errand/errand/internal/core/step"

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
