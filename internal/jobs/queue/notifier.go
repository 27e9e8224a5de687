package queue

import (
	"context"
	"sync"
	"time"
)

// What happens in another process is found by asking the store so often.
const pollEvery = 250 * time.Millisecond

// anyJob is the bell for a job that is new, or has been put back.
const anyJob = ""

// notifier wake those in this process who wait on a run, by its id.
type notifier struct {
	mu        sync.Mutex
	listeners map[string]map[chan struct{}]bool
}

func (b *notifier) ring(id string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for listener := range b.listeners[id] {
		select {
		case listener <- struct{}{}:
		default:
		}
	}
}

func (b *notifier) listen(id string) (rung <-chan struct{}, stop func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.listeners == nil {
		b.listeners = map[string]map[chan struct{}]bool{}
	}
	if b.listeners[id] == nil {
		b.listeners[id] = map[chan struct{}]bool{}
	}
	listener := make(chan struct{}, 1)
	b.listeners[id][listener] = true
	return listener, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		if delete(b.listeners[id], listener); len(b.listeners[id]) == 0 {
			delete(b.listeners, id)
		}
	}
}

// until asks again whenever a run may have changed, until the answer is yes or an error.
func (b *notifier) until(ctx context.Context, id string, done func() (bool, error)) error {
	rung, stop := b.listen(id)
	defer stop()
	for {
		if yes, err := done(); yes || err != nil {
			return err
		}
		select {
		case <-rung:
		case <-time.After(pollEvery):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}
