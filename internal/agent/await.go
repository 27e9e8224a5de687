package agent

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/errand/errand/internal/core/journal"
	"github.com/errand/errand/internal/core/locator"
	"github.com/errand/errand/internal/core/page"
	"github.com/errand/errand/internal/planner"
)

const (
	// pollInterval is the pause between looks at a page that is not ready. It grows with the wait.
	pollInterval, maxPollInterval = 80 * time.Millisecond, 400 * time.Millisecond
	// Two equal targets seldom become one, and a list is scrolled only once the page has had a moment.
	ambiguityTimeout = 500 * time.Millisecond
	beforeBrowsing   = 300 * time.Millisecond
	browsingLimit    = 45 * time.Second
)

func (s *runState) Await(ctx context.Context, timeout time.Duration, test func(*page.Snapshot) error) error {
	defer s.clock.spend(finding)()
	began, browsed, idle := time.Now(), false, false
	for looks := 0; ; looks++ {
		err := test(s.page)
		_, missing := errors.AsType[*locator.Missing](err)
		_, ambiguous := errors.AsType[*locator.Ambiguous](err)
		_, unmet := errors.AsType[planner.RetryableError](err)
		switch waited := time.Since(began); {
		case !missing && !ambiguous && !unmet:
			return err
		case s.page.Prompt != nil:
			return unanswered(s.page.Prompt)
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case missing && s.page.FileFrom > 0 && looks > 0 && timeout >= planner.Timeout:
			if err := s.leaveFile(ctx); err != nil {
				return err
			}
			began = time.Now()
			continue
		case missing && !browsed && looks > 0 && waited > beforeBrowsing && timeout >= planner.Timeout:
			if browsed = true; s.browse(ctx, test) {
				continue
			}
		case looks > 0 && (waited > timeout || ambiguous && waited > ambiguityTimeout), timeout == 0:
			return err
		}
		if looks > 0 && timeout >= planner.Timeout {
			if err := s.passChallenge(ctx); errors.Is(err, errPassed) {
				began, browsed = time.Now(), false
				continue
			} else if err != nil {
				return err
			}
		}
		// A longer timeout is a step's own wish to wait.
		resting := errors.Is(err, planner.ErrUnlessIdle)
		if (resting || missing && !unmet && browsed && timeout == planner.Timeout) && s.window.IsIdle(ctx, timeout-time.Since(began)) {
			if idle && resting {
				return nil
			} else if idle {
				return err
			}
			// The page may have changed between the last look and its coming to rest.
			if idle = true; s.look(ctx, s.window.FullSnapshot) == nil {
				continue
			}
		}
		idle = false
		read := s.window.FullSnapshot
		if looks%16 != 0 {
			s.window.Pause(ctx, min(max(pollInterval, time.Since(began)/6), maxPollInterval))
			read = s.window.Snapshot
		}
		if err := s.look(ctx, read); err != nil {
			return err
		}
	}
}

func (s *runState) Retry(what string) error {
	s.Record(journal.Event{Kind: journal.Recovered, Text: what})
	if s.retries++; s.retries > s.options.MaxRetries {
		return fmt.Errorf("%s, and the run has used its %d recoveries; raise --max-retries", what, s.options.MaxRetries)
	}
	return nil
}
