package queue

import (
	"context"
	"sync"
	"time"
)

// pollEvery is how often the store is asked for what other processes have done.
const pollEvery = 250 * time.Millisecond

// anyJob is the id that is notified for a job that is new, or has been put back.
const anyJob = ""

// notifier wakes those in this process who wait on a run, by its id.
type notifier struct {
	mu        sync.Mutex
	listeners map[string]map[chan struct{}]bool
}

func (n *notifier) notify(id string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for listener := range n.listeners[id] {
		select {
		case listener <- struct{}{}:
		default:
		}
	}
}

func (n *notifier) listen(id string) (notified <-chan struct{}, stop func()) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.listeners == nil {
		n.listeners = map[string]map[chan struct{}]bool{}
	}
	if n.listeners[id] == nil {
		n.listeners[id] = map[chan struct{}]bool{}
	}
	listener := make(chan struct{}, 1)
	n.listeners[id][listener] = true
	return listener, func() {
		n.mu.Lock()
		defer n.mu.Unlock()
		if delete(n.listeners[id], listener); len(n.listeners[id]) == 0 {
			delete(n.listeners, id)
		}
	}
}

// until asks again whenever a run may have changed, until the answer is yes or an error.
func (n *notifier) until(ctx context.Context, id string, done func() (bool, error)) error {
	notified, stop := n.listen(id)
	defer stop()
	for {
		if yes, err := done(); yes || err != nil {
			return err
		}
		select {
		case <-notified:
		case <-time.After(pollEvery):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}
