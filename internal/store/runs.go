package store

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/errand/errand/internal/core/journal"
)

// Errors that are the asker's to put right.
var (
	ErrNoSuchRun = errors.New("no such run")
	ErrRunning   = errors.New("it is still running")
)

const cutOffCause = "errand was killed, or could no longer write to its disk"

// Summary is one line of the list of runs.
type Summary struct {
	ID         string         `json:"id"`
	Started    time.Time      `json:"started"`
	Task       string         `json:"task"`
	App        string         `json:"app"`
	Status     journal.Status `json:"status"`
	DurationMS int64          `json:"duration_ms"`
	Dataset    string         `json:"dataset"`
	// Rehearsal says that the run was to stop before it changed anything.
	Rehearsal bool `json:"rehearsal,omitempty"`
}

// List returns the latest runs, newest first. A limit of 0 means all.
func (s *Store) List(ctx context.Context, limit int) ([]Summary, error) {
	if limit == 0 {
		limit = math.MaxInt
	}
	return s.summaries(ctx, `ORDER BY started_ms DESC, rowid DESC LIMIT $1`, limit)
}

// Find returns the run that a name means: its id, the start or the end of its id, or "last".
func (s *Store) Find(ctx context.Context, name string) (Summary, error) {
	var found []Summary
	var err error
	switch name {
	case "":
	case "last":
		found, err = s.List(ctx, 1)
	default:
		if found, err = s.summaries(ctx, `WHERE id = $1`, name); err != nil || len(found) > 0 {
			break
		}
		found, err = s.summaries(ctx, `WHERE substr(id, 1, length($1)) = $1 OR substr(id, length(id) - length($1) + 1) = $1 LIMIT 2`, name)
	}
	switch {
	case err != nil:
		return Summary{}, err
	case len(found) == 0:
		return Summary{}, fmt.Errorf(`%w: %q; "errand runs" lists them`, ErrNoSuchRun, name)
	case len(found) > 1:
		return Summary{}, fmt.Errorf("%w: %q fits both %s and %s; give more of the id", ErrNoSuchRun, name, found[0].ID, found[1].ID)
	}
	return found[0], nil
}

func (s *Store) summaries(ctx context.Context, clause string, argument any) ([]Summary, error) {
	rows, err := s.rows(ctx, clause, argument)
	if err != nil {
		return nil, err
	}
	list := make([]Summary, len(rows))
	for i, r := range rows {
		if r.Status == journal.Running {
			events, err := s.Events(ctx, r.ID)
			if err != nil {
				return nil, err
			}
			result := journal.Summarize(events)
			r.Status, r.DurationMS = result.Status, result.DurationMS
		}
		list[i] = Summary{ID: r.ID, Started: r.Started, Task: r.Task, App: r.App, Status: r.Status, DurationMS: r.DurationMS, Dataset: r.Dataset, Rehearsal: r.Rehearsal}
	}
	return list, nil
}

// Events returns a run's journal without its screenshots and snapshots. That
// of a killed run ends with the Finished event that it never wrote.
func (s *Store) Events(ctx context.Context, id string) ([]journal.Event, error) {
	return s.journal(ctx, id, false)
}

// Evidence is Events with the screenshots, the snapshots and the latest edits to the guide.
func (s *Store) Evidence(ctx context.Context, id string) ([]journal.Event, error) {
	events, err := s.journal(ctx, id, true)
	if err != nil {
		return nil, err
	}
	return s.WithGuideEdits(ctx, id, events)
}

func (s *Store) journal(ctx context.Context, id string, withEvidence bool) ([]journal.Event, error) {
	// Asked first: a run that ends between the two reads must not look killed.
	alive, err := s.Live(ctx, id)
	if err != nil {
		return nil, err
	}
	events, err := s.queryEvents(ctx, id, withEvidence)
	if err != nil {
		return nil, s.explain(err, "read run "+id)
	}
	if !alive && !slices.ContainsFunc(events, func(e journal.Event) bool { return e.Kind == journal.Finished }) {
		events = append(events, journal.CutOff(events, cutOffCause))
	}
	return events, nil
}

func (s *Store) queryEvents(ctx context.Context, id string, withEvidence bool) ([]journal.Event, error) {
	entries, err := s.queryEntries(ctx, `run_id = $1`, id)
	events := make([]journal.Event, len(entries))
	for i := 0; i < len(entries) && err == nil; i++ {
		if events[i] = entries[i].Event; withEvidence {
			events[i], err = s.withEvidence(ctx, id, entries[i])
		}
	}
	return events, err
}

// Remove deletes a run's journal and files, and returns its id. Its dataset stays.
func (s *Store) Remove(ctx context.Context, name string) (string, error) {
	found, err := s.Find(ctx, name)
	if err != nil {
		return "", err
	}
	if err := s.retire(ctx, found.ID); err != nil {
		return "", err
	}
	// The files go first: that frees room on a full disk, and a row that is left can be removed again.
	if err := s.removeFiles(ctx, found.ID); err != nil {
		return "", s.explain(err, "remove run "+found.ID)
	}
	_, err = s.db.ExecContext(ctx, `DELETE FROM runs WHERE id = $1`, found.ID)
	return found.ID, s.explain(err, "remove run "+found.ID)
}

// retire makes sure that a run will change no more, or else leaves it as it is.
// Whoever still holds the claim on a job that waited or has ended can write nothing without the job.
func (s *Store) retire(ctx context.Context, id string) error {
	over, err := changed(s.db.ExecContext(ctx, `DELETE FROM jobs WHERE run_id = $1 AND waiting = 1`, id))
	if err == nil && !over {
		err = s.db.QueryRowContext(ctx, `SELECT count(*) > 0 FROM runs WHERE id = $1 AND digested = 1`, id).Scan(&over)
	}
	if err != nil || over {
		return s.explain(err, "remove run "+id)
	}
	live, err := s.Live(ctx, id)
	if live {
		return fmt.Errorf("could not remove run %s: %w; stop it first", id, ErrRunning)
	}
	return err
}
