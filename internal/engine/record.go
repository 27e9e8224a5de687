package engine

import (
	"context"
	"errors"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/export"
	"github.com/errand/errand/internal/platform/disk"
	"github.com/errand/errand/internal/store"
)

// record is a run's journal and all that is made from it. It holds the events
// in memory too, so that a run has a result even when the disk is full.
type record struct {
	*journal.Journal
	writer   *store.Writer
	redactor *journal.Redactor
	// track keeps the task's progress.
	track func(journal.Event) error

	mu   sync.Mutex
	kept []journal.Event
	// hidden counts the secrets that are known to be in none of those.
	hidden int
}

func (c *Client) beginRecord(ctx context.Context, attempt *Attempt, redactor *journal.Redactor, onEvent func(journal.Event)) (*record, error) {
	writer, err := c.beginWriter(ctx, attempt)
	if err != nil {
		return nil, err
	}
	r := &record{writer: writer, redactor: redactor, track: func(journal.Event) error { return nil }, hidden: len(redactor.Secrets())}
	r.Journal = journal.NewJournal(redactor, func(event journal.Event) error {
		if event.Kind == journal.Asked && attempt != nil {
			event.Deadline = event.Time.Add(attempt.AnswerTimeout)
		}
		// A run that has gone to another worker must not write its task's progress either.
		err := writer.Permit(context.WithoutCancel(ctx))
		if err == nil {
			// Progress goes first: a kill between the two must not leave a step that is done looking undone.
			err = errors.Join(r.track(event), r.hideLateSecrets(), writer.Add(event))
		}
		// An action that could not be journaled is never sent.
		if err != nil && event.Kind == journal.ActionStarted {
			return err
		}
		r.mu.Lock()
		r.kept = append(r.kept, event)
		r.mu.Unlock()
		onEvent(event)
		return err
	})
	r.NumberAfter(writer.Base)
	return r, nil
}

func (r *record) events() []journal.Event {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.kept)
}

func (r *record) status() journal.Status { return journal.Summarize(r.events()).Status }

// reassigned reports whether the run has gone to another process. Its context cannot tell, as a timeout may have ended that first.
func (r *record) reassigned(ctx context.Context) bool {
	return errors.Is(r.writer.Permit(context.WithoutCancel(ctx)), store.ErrFenced)
}

// failOn fails the run if there was an error in storing it, with a Finished event that overrules any other.
func (r *record) failOn(err error) {
	if err == nil {
		return
	}
	cause, _, _ := strings.Cut(err.Error(), "\n")
	result := journal.Summarize(r.events())
	end := journal.Event{Kind: journal.Finished, Status: result.Status, Uncertain: result.Uncertain}
	switch {
	case result.Status == journal.Running:
		end = journal.CutOff(r.events(), cause)
	case result.Error == nil:
		// Uncertain tells a program not to try again.
		end.Status, end.Uncertain, end.Text = journal.Failed, true, "the task was done, so do not repeat it, but errand "+cause
	case strings.Contains(*result.Error, cause), errors.Is(err, disk.ErrFull) && strings.Contains(*result.Error, disk.ErrFull.Error()):
		return // told already
	default:
		end.Text = *result.Error + "\nAlso, errand " + cause
	}
	// If this cannot be stored either, the run reads as cut off, and the result still has it.
	_ = r.Add(end)
}

// conclude writes the dataset, unless its root is "", and returns the result.
func (r *record) conclude(datasetRoot string) journal.Result {
	defer r.writer.Close()
	var folder string
	if datasetRoot != "" {
		written, err := export.Dataset(datasetRoot, r.writer.ID, r.events())
		if folder = filepath.ToSlash(written); err == nil {
			err = r.writer.SetDataset(folder)
		}
		r.failOn(err)
	}
	result := journal.Summarize(r.events())
	result.ID, result.Dataset = r.writer.ID, folder
	result.Guide = export.GuideIn(folder, result.ID)
	return result
}

// hideLateSecrets redacts the journal again once a secret has been recognised: some words of the task
// as they are typed into a password field, or a credential as it shows in the page's address.
func (r *record) hideLateSecrets() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	known := len(r.redactor.Secrets())
	if known == r.hidden {
		return nil
	}
	var changed []journal.Event
	for i, event := range r.kept {
		_ = journal.NewJournal(r.redactor, func(clean journal.Event) error {
			if clean.Seq, clean.Time = event.Seq, event.Time; !reflect.DeepEqual(clean, event) {
				r.kept[i], changed = clean, append(changed, clean)
			}
			return nil
		}).Add(event)
	}
	if r.hidden = known; changed == nil {
		return nil
	}
	return r.writer.Rewrite(changed)
}
