package engine

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/errand/errand/internal/core/journal"
)

// A batch pauses when the server answers 429, Too Many Requests.

const (
	maxTries = 6
	// firstPause doubles with each try, for a server that does not say how long to wait.
	firstPause   = 2 * time.Second
	longestPause = 15 * time.Minute
)

// rateLimiter holds back all rows of a batch.
type rateLimiter struct {
	// onPause is told of each pause that ends later than the last.
	onPause func(time.Duration)
	// stop ends the batch, once the rows in progress have ended.
	stop func()

	mu    sync.Mutex
	until time.Time
	// alone is held by a row that is tried again, so that the rows do not all meet the limit anew at one moment.
	alone sync.Mutex
}

func (p *rateLimiter) pause(length time.Duration) {
	p.mu.Lock()
	until := time.Now().Add(length)
	news := until.Sub(p.until) > time.Second/2
	if until.After(p.until) {
		p.until = until
	}
	if p.mu.Unlock(); news {
		p.onPause(length)
	}
}

// wait reports whether the batch goes on after any pause.
func (p *rateLimiter) wait(ctx context.Context) bool {
	for ctx.Err() == nil {
		p.mu.Lock()
		left := time.Until(p.until)
		if p.mu.Unlock(); left <= 0 {
			return true
		}
		select {
		case <-time.After(left):
		case <-ctx.Done():
		}
	}
	return false
}

// doWithinLimit does a row, and again after a pause as long as the server refuses it for coming too soon.
func (c *Client) doWithinLimit(going context.Context, p *rateLimiter, request Request, progressKey string, do func(context.Context, Request) (journal.Result, error)) (row Row, err error) {
	ctx := context.WithoutCancel(going)
	for try := 1; p.wait(going); try++ {
		result, err := do(ctx, request)
		events, _ := c.store.Events(ctx, result.ID) // a run that could not be kept says so itself
		row = Row{Result: result, Secrets: maskedIn(events)}
		wait, limited := journal.RetryAfter(events)
		if err != nil || !limited || result.Status != journal.Failed {
			return row, err
		}
		if wait == 0 {
			wait = firstPause << (try - 1)
		}
		if why := whyGiveUp(wait, try); why != "" {
			row.Error = new(*result.Error + "\nThe batch stops here, as " + why + "; give it again later, and it goes on.")
			p.stop()
			return row, nil
		}
		p.pause(wait)
		progress, err := c.store.Progress(ctx, progressKey)
		if err != nil || progress.Doubt != "" || result.Uncertain {
			return row, err
		}
		// The next try goes on from this one. Only a batch that reads anew has progress from before it.
		request.Force, request.ResetExecuted, request.ClearCache = progress.Complete(), false, false
		if try == 1 {
			p.alone.Lock()
			defer p.alone.Unlock()
		}
	}
	return row, nil
}

func whyGiveUp(wait time.Duration, tries int) string {
	switch {
	case wait > longestPause:
		return fmt.Sprintf("the server asks for a wait of %s, and errand waits for at most %s", wait.Round(time.Second), longestPause)
	case tries == maxTries:
		return fmt.Sprintf("the server has answered %d tries with 429, Too Many Requests", tries)
	}
	return ""
}
