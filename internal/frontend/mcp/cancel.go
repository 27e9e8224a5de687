package mcp

import (
	"context"
	"fmt"
	"regexp"
	"sync"
	"time"
)

var (
	errCancelled = fmt.Errorf("the client has called it off: %w", context.Canceled)
	timedOut     = regexp.MustCompile(`(?i)timed?[ _-]?out|deadline`)
)

// cancellations tells a user who says stop from a client that has timed out. The protocol has one notification for both,
// with a reason in words. The SDK cancels the request, and gives the reason only to middleware, in either order.
type cancellations struct {
	mu sync.Mutex
	// abandoned are the calls that wait for a reason.
	abandoned []*call
	// reasons are those that wait for a call.
	reasons []reason
}

type reason struct {
	stop  bool
	given time.Time
}

// staleReason is the age at which one is taken to be for a request that had ended already.
const staleReason = 10 * time.Second

// add takes a call whose request has been cancelled.
func (p *cancellations) add(c *call) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.abandoned = append(p.abandoned, c)
	p.match()
}

// explain takes the reason of a notification.
func (p *cancellations) explain(words string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.reasons = append(p.reasons, reason{!timedOut.MatchString(words), time.Now()})
	p.match()
}

func (p *cancellations) match() {
	for len(p.reasons) > 0 && time.Since(p.reasons[0].given) > staleReason {
		p.reasons = p.reasons[1:]
	}
	for ; len(p.reasons) > 0 && len(p.abandoned) > 0; p.reasons, p.abandoned = p.reasons[1:], p.abandoned[1:] {
		if p.reasons[0].stop {
			p.abandoned[0].cancel(errCancelled)
		}
	}
}
