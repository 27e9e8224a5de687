package queue

import (
	"context"
	"sync"
)

// Screencast sends JPEGs of a run's browser until its context ends. A nil one says that the run may no longer be shown.
type Screencast = func(ctx context.Context, send func(jpeg []byte))

// Frames carries live pictures from whoever does a run to whoever watches it. Both methods return when their context ends.
type Frames interface {
	// Offer calls screencast for as long as someone watches.
	Offer(ctx context.Context, id string, screencast Screencast)
	// Watch gives see the latest frame, and passes over those that it is too slow for.
	Watch(ctx context.Context, id string, see func(jpeg []byte) error) error
}

// localFrames reaches the viewers in this process.
type localFrames struct {
	mu      sync.Mutex
	screens map[string]*screen
}

// screen is one run's. The lock of localFrames guards it.
type screen struct {
	users, viewers int
	frame          []byte
	frames         int
	changed        chan struct{}
}

// join counts a user of a run's screen, who may be so many viewers, until leave is called.
func (l *localFrames) join(id string, viewers int) (s *screen, leave func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.screens == nil {
		l.screens = map[string]*screen{}
	}
	if l.screens[id] == nil {
		l.screens[id] = &screen{changed: make(chan struct{})}
	}
	s = l.screens[id]
	s.users, s.viewers = s.users+1, s.viewers+viewers
	s.announce()
	return s, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if s.users, s.viewers = s.users-1, s.viewers-viewers; s.users == 0 {
			delete(l.screens, id)
		}
		if s.viewers == 0 {
			s.frame, s.frames = nil, 0
		}
		s.announce()
	}
}

func (s *screen) announce() {
	close(s.changed)
	s.changed = make(chan struct{})
}

// await reports whether the test, which is made under the lock, passed before the context ended.
func (l *localFrames) await(ctx context.Context, s *screen, test func() bool) bool {
	for ctx.Err() == nil {
		l.mu.Lock()
		passed, changed := test(), s.changed
		l.mu.Unlock()
		if passed {
			return true
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
	return false
}

func (l *localFrames) Offer(ctx context.Context, id string, screencast Screencast) {
	s, leave := l.join(id, 0)
	defer leave()
	for l.await(ctx, s, func() bool { return s.viewers > 0 }) {
		streaming, stop := context.WithCancel(ctx)
		go func() {
			l.await(streaming, s, func() bool { return s.viewers == 0 })
			stop()
		}()
		screencast(streaming, func(frame []byte) {
			l.mu.Lock()
			defer l.mu.Unlock()
			s.frame, s.frames = frame, s.frames+1
			s.announce()
		})
		<-streaming.Done()
	}
}

func (l *localFrames) Watch(ctx context.Context, id string, see func([]byte) error) error {
	s, leave := l.join(id, 1)
	defer leave()
	var frame []byte
	seen := 0
	for l.await(ctx, s, func() (fresh bool) {
		fresh, seen, frame = s.frames != seen, s.frames, s.frame
		return fresh
	}) {
		if err := see(frame); err != nil {
			return err
		}
	}
	return nil
}
