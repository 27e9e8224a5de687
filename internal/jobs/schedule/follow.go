package schedule

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/errand/errand/internal/core/diff"
	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/store"
)

// follow looks at a schedule's last run, queues what the webhook is to hear of it, and returns the schedule as that leaves it.
func (s *Scheduler) follow(ctx context.Context, row store.Schedule) (store.Schedule, error) {
	run, err := s.queue.Get(ctx, row.LastRun)
	switch {
	case errors.Is(err, queue.ErrNotFound): // it was removed
	case err != nil:
		return row, err
	case run.Question != nil && row.Webhook != "":
		asking := Message{Type: NeedsInput, Run: reportOn(run, row)}
		return row, s.store.AddDelivery(ctx, s.delivery(row, fmt.Sprint(run.ID, "-", run.Question.Seq), asking))
	case !run.Status.Ended():
		return row, nil
	}
	// Only the page may have shown that a word of the task is a password. A saved flow may also have been edited.
	masks := strings.Count(row.Task, journal.Mask)
	if strings.Count(run.Task, journal.Mask) > masks || row.Flow != "" && masks == 0 && run.Task != "" {
		row.Task = run.Task
	}
	row.Awaited = false
	message := Message{Run: reportOn(run, row)}
	var reading, changes string
	switch run.Status {
	case journal.Failed:
		message.Type = Failed
	case journal.NeedsInput:
		message.Type = NeedsInput
	case journal.Succeeded:
		earlier, err := s.store.Reading(ctx, row.ID)
		if err != nil {
			return row, err
		}
		if message.Differences, reading, changes = compare(earlier, run); message.Changes != nil {
			message.Type = Changed
		}
	}
	return row, s.store.Settle(ctx, row, reading, changes, s.delivery(row, run.ID, message))
}

// compare returns how a run differs from an earlier reading, and then its own reading and those differences as they are stored.
// There are none to store for the first run, or if neither run read anything.
func compare(earlier string, run queue.Run) (found Differences, reading, changes string) {
	before, after := diff.Reading{}, diff.Reading{Data: run.Data}
	if run.Answer != nil {
		after.Answer = *run.Answer
	}
	encoded, _ := json.Marshal(after) // the data came from a journal, which is JSON
	if json.Unmarshal([]byte(earlier), &before) != nil {
		return found, string(encoded), ""
	}
	found = shortened(diff.Compare(before, after))
	if readNothing := diff.Compare(diff.Reading{}, after) == nil; readNothing && found.Changes == nil {
		return found, string(encoded), ""
	}
	stored, _ := json.Marshal(found) // it has only text and numbers
	return found, string(encoded), string(stored)
}

// reportOn also masks the passwords that only earlier runs got far enough to recognise.
func reportOn(run queue.Run, row store.Schedule) *RunReport {
	redactor := journal.NewRedactor(maskedIn(row.Task, run.Task)...)
	report := &RunReport{ID: run.ID, Status: run.Status, Uncertain: run.Uncertain}
	if run.Error != nil {
		report.Error = redactor.Redact(*run.Error)
	}
	if run.Question != nil {
		report.Question, report.Deadline = redactor.Redact(run.Question.Text), run.Question.Deadline
	}
	return report
}

// maskedIn returns the words of a text that are masked in another copy of it.
func maskedIn(masked, plain string) []string {
	pattern, err := regexp.Compile("(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(masked), journal.Mask, "(.+?)") + "$")
	if err != nil {
		return nil
	}
	words := pattern.FindStringSubmatch(plain)
	return slices.DeleteFunc(words, func(word string) bool { return word == plain || word == journal.Mask })
}
