package schedule

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/errand/errand/internal/core/diff"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/jobs/webhook"
	"github.com/errand/errand/internal/store"
)

// MessageType says what a message tells of.
type MessageType string

// The types of message.
const (
	Failed     MessageType = "run.failed"
	NeedsInput MessageType = "run.needs_input"
	Changed    MessageType = "run.changed"
	Missed     MessageType = "schedule.missed"
)

const mostChangesInWords = 10

// Message is what a schedule's webhook is sent. All of a page that it holds comes from a journal, and so is masked.
type Message struct {
	Type      MessageType `json:"type" enum:"run.failed,run.needs_input,run.changed,schedule.missed"`
	Timestamp time.Time   `json:"timestamp"`
	Schedule  struct {
		ID   string `json:"id"`
		Name string `json:"name"`
	} `json:"schedule"`
	Run     *RunReport `json:"run,omitempty"`
	Problem string     `json:"problem,omitempty" doc:"Why no run was made"`
	Differences
	webhook.Slack
}

// RunReport is what a message says of a run.
type RunReport struct {
	ID        string         `json:"id"`
	Status    journal.Status `json:"status"`
	Error     string         `json:"error,omitempty"`
	Uncertain bool           `json:"uncertain"`
	Question  string         `json:"question,omitempty" doc:"What it waits to be told, until the deadline"`
	Deadline  time.Time      `json:"deadline,omitzero"`
}

// delivery completes a message, or returns nil if there is nothing to tell. The id names the occasion, which then gets no second message.
func (s *Scheduler) delivery(row store.Schedule, id string, m Message) *store.Delivery {
	if m.Type == "" || row.Webhook == "" {
		return nil
	}
	now := s.now()
	m.Timestamp, m.Schedule.ID, m.Schedule.Name = now.UTC().Truncate(time.Second), row.ID, row.Name
	m.Slack = webhook.ForSlack(m.words())
	body, _ := json.Marshal(m) // it has only text, numbers and times
	return &store.Delivery{ID: id, Schedule: row.ID, Body: string(body), Created: now}
}

func (m Message) words() string {
	var lines []string
	// A page's text gets no line of its own, where it could pass for errand's.
	say := func(format string, values ...any) {
		lines = append(lines, page.Shorten(strings.Join(strings.Fields(fmt.Sprintf(format, values...)), " "), 600))
	}
	switch name := m.Schedule.Name; {
	case m.Type == Missed:
		say("%s did not run: %s", name, m.Problem)
	case m.Type == Changed:
		say("%s read something other than last time, in run %s:", name, m.Run.ID)
	case m.Type == Failed:
		say("%s failed, in run %s: %s", name, m.Run.ID, m.Run.Error)
	case m.Run.Question == "":
		say("%s needs a person, in run %s: %s", name, m.Run.ID, m.Run.Error)
	default:
		say("%s asks, in run %s: %s", name, m.Run.ID, m.Run.Question)
		say("Answer in errand's dashboard by %s.", m.Run.Deadline.UTC().Format("15:04 MST"))
	}
	if m.Run != nil && m.Run.Uncertain {
		say("It may have changed something, so look at the site.")
	}
	for _, c := range m.Changes[:min(len(m.Changes), mostChangesInWords)] {
		switch place := strings.Join(c.Path, " › "); c.Kind {
		case diff.Added:
			say("• %s: added “%s”", place, c.After)
		case diff.Removed:
			say("• %s: removed “%s”", place, c.Before)
		case diff.Reordered:
			say("• %s: the same items in another order", place)
		default:
			say("• %s: “%s” → “%s”", place, c.Before, c.After)
		}
	}
	if more := len(m.Changes) + m.MoreChanges - mostChangesInWords; more > 0 {
		say("• and %d more", more)
	}
	return strings.Join(lines, "\n")
}
