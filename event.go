package errand

import (
	"encoding/json"
	"time"

	"github.com/errand/errand/internal/core/journal"
)

// Event is one entry of a run's journal. It holds no secret.
type Event struct {
	Seq  int
	Time time.Time
	Kind EventKind
	// Step counts from 1, and is 0 for an event of the whole run.
	Step   int
	Text   string
	URL    string
	Status Status
	// Action is set as one starts and finishes, and Verdict as it finishes.
	Action  *Action
	Verdict *Verdict
	// Question is set if the run waits for [Request.Ask].
	Question *Question

	entry journal.Event
}

// EventKind says what an event records, and so which of its fields are set.
type EventKind = journal.Kind

// The main kinds of event. A journal has others too, so skip those that you do not know.
const (
	RunStarted     = journal.Started
	StepStarted    = journal.StepStarted
	ActionStarted  = journal.ActionStarted
	ActionFinished = journal.ActionFinished
	StepFinished   = journal.StepFinished
	RunFinished    = journal.Finished
)

// MarshalJSON writes the whole entry as it is in the journal, which has more fields than an Event.
func (e Event) MarshalJSON() ([]byte, error) { return json.Marshal(e.entry) }

// UnmarshalJSON reads an entry of a journal, such as the REST API sends.
func (e *Event) UnmarshalJSON(data []byte) error {
	var entry journal.Event
	err := json.Unmarshal(data, &entry)
	*e = eventOf(entry)
	return err
}

func eventOf(e journal.Event) Event {
	return Event{
		Seq: e.Seq, Time: e.Time, Kind: e.Kind, Step: e.Step, Text: e.Text, URL: e.URL, Status: e.Status,
		Action: e.Action, Verdict: e.Verdict, Question: e.Question, entry: e,
	}
}

// each makes a public value of each internal one. The list is never nil, which JSON would have as null.
func each[From, To any](values []From, convert func(From) To) []To {
	converted := make([]To, len(values))
	for i, value := range values {
		converted[i] = convert(value)
	}
	return converted
}
