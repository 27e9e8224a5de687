package store

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/errand/errand/internal/platform/disk"
)

// ErrClaimed says that another process is at the same work.
var ErrClaimed = errors.New("another errand is at work on it")

// Claim takes a piece of work for this process, until it is released or the process ends.
func (s *Store) Claim(name string) (release func(), err error) {
	if s.shared() {
		return s.awaitLease(name)
	}
	// Of two that find it free, the second would otherwise wait until the first has done the work.
	mutex, err := disk.Acquire(filepath.Join(s.home, "claims.lock"))
	if err != nil {
		return nil, s.explain(err, "claim the work")
	}
	defer mutex.Release()
	path := filepath.Join(s.home, name+".lock")
	if disk.Held(path) {
		return nil, fmt.Errorf("%w; wait for that one, or stop it", ErrClaimed)
	}
	lock, err := disk.Acquire(path)
	if err != nil {
		return nil, s.explain(err, "claim the work")
	}
	return lock.Release, nil
}

// TaskClaim is the sole right to read a task's progress and go on from there. The zero value claims nothing.
type TaskClaim struct {
	lease   *lease
	release func()
}

// Release gives the claim up.
func (c TaskClaim) Release() {
	if c.release != nil {
		c.release()
	}
}

// ClaimTask waits until no other run has the task with this key, and takes it. It calls waiting once if it has to wait.
func (s *Store) ClaimTask(ctx context.Context, task string, waiting func()) (TaskClaim, error) {
	const lookEvery = 200 * time.Millisecond
	for first := true; ; first = false {
		claim, err := s.tryTask(context.WithoutCancel(ctx), "task-"+task)
		if !errors.Is(err, ErrClaimed) {
			return claim, err
		} else if first {
			waiting()
		}
		select {
		case <-time.After(lookEvery):
		case <-ctx.Done():
			return TaskClaim{}, fmt.Errorf("%w, and the wait for it has ended: %w", ErrClaimed, context.Cause(ctx))
		}
	}
}

func (s *Store) tryTask(ctx context.Context, name string) (TaskClaim, error) {
	if !s.shared() {
		release, err := s.Claim(name)
		return TaskClaim{release: release}, err
	}
	l, err := s.takeLease(ctx, name)
	if err != nil {
		return TaskClaim{}, s.explain(err, "claim the task")
	} else if l == nil {
		return TaskClaim{}, ErrClaimed
	}
	return TaskClaim{l, l.release}, nil
}

// Under has the writer's Permit end with a claim, which a process that was frozen may have lost.
func (w *Writer) Under(claim TaskClaim) { w.claim = claim.lease }
