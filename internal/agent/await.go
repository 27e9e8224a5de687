package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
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
	began, browsed := time.Now(), false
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

// browse scrolls through the lists that draw or load their rows as they go, until the target is no longer missing.
func (s *runState) browse(ctx context.Context, test func(*page.Snapshot) error) bool {
	ctx, cancel := context.WithTimeout(ctx, browsingLimit)
	defer cancel()
	lists := s.page.All(func(e *page.Element) bool {
		return e.Is(page.Scrollable) && !e.Is(page.Inert|page.Editable) && len(e.Within()) > 2
	})
	// What has just opened comes first, and the page itself last.
	slices.SortStableFunc(lists, func(a, b *page.Element) int {
		return cmp.Or(b.Born()-a.Born(), cmp.Compare(b.Box.Width*b.Box.Height, a.Box.Width*a.Box.Height))
	})
	numbers := []int{}
	for _, list := range lists[:min(len(lists), 4)] {
		numbers = append(numbers, list.Number)
	}
	if len(lists) == 0 || locator.PopupOf(lists[0]) == nil {
		numbers = append(numbers, 0)
	}
	for _, number := range numbers {
		if s.browseOne(ctx, number, test) {
			_ = s.Retry("the target was not drawn yet, and came into view on scrolling") // found, so the count no longer matters
			return true
		}
	}
	return false
}

func (s *runState) browseOne(ctx context.Context, number int, test func(*page.Snapshot) error) (found bool) {
	scroll := func(direction string) (moved, grew bool) {
		before := s.page
		moved, err := s.window.Browse(ctx, number, direction)
		if err != nil || !moved || s.look(ctx, s.window.Snapshot) != nil {
			return false, false
		}
		_, missing := errors.AsType[*locator.Missing](test(s.page))
		found = !missing
		change := page.Diff(before, s.page)
		return true, len(change.Appeared)+len(change.Altered) > 0
	}
	scroll("top")
	for idle := 0; !found; {
		// A list that shows nothing new has all been read, unless it loads more at its end.
		direction := "down"
		if idle >= 3 {
			direction = "bottom"
		}
		moved, grew := scroll(direction)
		if idle++; grew {
			idle = 0
		}
		if !moved {
			break
		}
	}
	if !found {
		scroll("top")
	}
	return found
}

func (s *runState) Retry(what string) error {
	s.Record(journal.Event{Kind: journal.Recovered, Text: what})
	if s.retries++; s.retries > s.options.MaxRetries {
		return fmt.Errorf("%s, and the run has used its %d recoveries; raise --max-retries", what, s.options.MaxRetries)
	}
	return nil
}
