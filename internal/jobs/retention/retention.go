// Package retention keeps the runs of a long-running server within a limit on their size.
package retention

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/errand/errand/internal/engine"
	"github.com/errand/errand/internal/store"
)

// Limits, in bytes.
const (
	NoLimit      = 0
	DefaultLimit = 5e9
	// smallestLimit keeps a number that was meant in another unit from removing every run.
	smallestLimit = 1e6
)

const sweepEvery = time.Minute

// Storage is what the runs take, and may take.
type Storage struct {
	UsedBytes    int64 `json:"used_bytes" doc:"What all runs that have ended take"`
	LimitBytes   int64 `json:"limit_bytes" doc:"0 is no limit"`
	Default      bool  `json:"default" doc:"No limit has been set, so only scheduled runs that downloaded nothing count, and can be removed"`
	CountedBytes int64 `json:"counted_bytes" doc:"What counts towards the limit"`
	ExcessRuns   int   `json:"excess_runs" doc:"How many a server is about to remove"`

	excess []string
}

// limitNote differs between stores, so that a home's limit does not come to a shared store with its notes.
func limitNote(s *store.Store) string {
	if shared := s.Deployment(); shared != nil {
		return "limit of " + shared.ID
	}
	return "limit of the home"
}

type usageError struct{ error }

func (usageError) Is(target error) bool { return target == engine.ErrUsage }

// SetLimit sets one for all runs, which every server on the store then keeps.
func SetLimit(ctx context.Context, s *store.Store, bytes int64) error {
	if bytes != NoLimit && bytes < smallestLimit {
		return usageError{fmt.Errorf("the limit is %d bytes; use at least %d, which is 1 MB", bytes, int(smallestLimit))}
	}
	return s.SetNote(ctx, limitNote(s), strconv.FormatInt(bytes, 10))
}

// ResetLimit goes back to the default.
func ResetLimit(ctx context.Context, s *store.Store) error { return s.SetNote(ctx, limitNote(s), "") }

// Measure says how a store stands against its limit.
func Measure(ctx context.Context, s *store.Store) (Storage, error) {
	usage, err := s.Usage(ctx)
	if err != nil {
		return Storage{}, err
	}
	note, err := s.Note(ctx, limitNote(s))
	if err != nil {
		return Storage{}, err
	}
	storage := Storage{UsedBytes: usage.All, LimitBytes: DefaultLimit, Default: true, CountedBytes: usage.Routine}
	if limit, err := strconv.ParseInt(note, 10, 64); err == nil {
		storage.LimitBytes, storage.Default, storage.CountedBytes = limit, false, usage.All
	}
	if !storage.over() {
		return storage, nil
	}
	runs, err := s.RunSizes(ctx, storage.Default)
	storage.excess = excess(runs, storage.LimitBytes)
	storage.ExcessRuns = len(storage.excess)
	return storage, err
}

func (s Storage) over() bool { return s.LimitBytes != NoLimit && s.CountedBytes > s.LimitBytes }

// excess picks runs until the rest fit. Each is the oldest of the schedule that has the most to give,
// so that one which runs each minute does not push out a monthly one. The runs of no schedule count as one more.
func excess(oldestFirst []store.RunSize, limit int64) (ids []string) {
	var total int64
	spare, spareBytes := map[string][]store.RunSize{}, map[string]int64{}
	for _, r := range oldestFirst {
		if total += r.Bytes; !r.Needed {
			spare[r.Schedule] = append(spare[r.Schedule], r)
			spareBytes[r.Schedule] += r.Bytes
		}
	}
	// In one order, so that two servers pick the same runs.
	schedules := slices.Sorted(maps.Keys(spare))
	for total > limit && len(schedules) > 0 {
		largest := slices.MaxFunc(schedules, func(a, b string) int { return cmp.Compare(spareBytes[a], spareBytes[b]) })
		if spareBytes[largest] == 0 {
			break
		}
		oldest := spare[largest][0]
		spare[largest], ids = spare[largest][1:], append(ids, oldest.ID)
		spareBytes[largest] -= oldest.Bytes
		total -= oldest.Bytes
	}
	return ids
}

// Run removes the runs that are over the limit, now and each minute, until the context ends.
func Run(ctx context.Context, s *store.Store, log *slog.Logger) {
	for ctx.Err() == nil {
		if err := sweep(ctx, s, log); err != nil && ctx.Err() == nil {
			log.Error(err.Error())
		}
		select {
		case <-time.After(sweepEvery):
		case <-ctx.Done():
		}
	}
}

func sweep(ctx context.Context, s *store.Store, log *slog.Logger) error {
	storage, err := Measure(ctx, s)
	if err != nil || storage.ExcessRuns == 0 {
		return err
	}
	log.Info(`removing the oldest runs, as "errand runs limit" says`, "runs", storage.ExcessRuns, "limit", storage.LimitBytes)
	var failure error
	for i := 0; i < len(storage.excess) && ctx.Err() == nil; i++ {
		// A run that cannot be removed must not keep the others.
		if _, err := s.Remove(ctx, storage.excess[i]); !errors.Is(err, store.ErrNoSuchRun) {
			failure = cmp.Or(failure, err)
		}
	}
	return failure
}
