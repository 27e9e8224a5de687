package journal

import (
	"errors"
	"sync"
	"time"
)

// Journal puts a run's events in order and hands them on, without secrets.
// It is safe for concurrent use.
type Journal struct {
	redactor *Redactor
	sinks    []func(Event) error

	mu   sync.Mutex
	last int
}

// NewJournal returns a journal that gives each event to every sink, one event
// at a time. A sink must not change an event or add one. The redactor may be nil.
func NewJournal(redactor *Redactor, sinks ...func(Event) error) *Journal {
	if redactor == nil {
		redactor = NewRedactor()
	}
	return &Journal{redactor: redactor, sinks: sinks}
}

// Add numbers, dates and redacts the event, leaving what the caller holds as
// it was. When it returns nil, every sink has the event.
func (j *Journal) Add(event Event) error { return j.add(event, time.Now) }

// AddAt is Add for an event that happened earlier.
func (j *Journal) AddAt(event Event, at time.Time) error {
	return j.add(event, func() time.Time { return at })
}

func (j *Journal) add(event Event, when func() time.Time) error {
	event = j.redactor.event(event)

	j.mu.Lock()
	defer j.mu.Unlock()
	j.last++
	event.Seq, event.Time = j.last, when()
	// A full disk must not also silence the terminal.
	var failures error
	for _, sink := range j.sinks {
		failures = errors.Join(failures, sink(event))
	}
	return failures
}

// NumberAfter has the events follow a seq. It comes before the first.
func (j *Journal) NumberAfter(seq int) { j.last = seq }

// Hide keeps a secret out of all later events.
func (j *Journal) Hide(secret string) { j.redactor.Hide(secret) }

// Redact takes the secrets out of a text that goes past the journal.
func (j *Journal) Redact(text string) string { return j.redactor.Redact(text) }
