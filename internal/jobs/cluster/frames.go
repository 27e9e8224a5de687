package cluster

import (
	"context"
	"time"

	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/store"
)

const lookForViewers, lookForFrames = 300 * time.Millisecond, 150 * time.Millisecond

// frames carries live pictures through the database, so a server need not be able to reach a worker.
// Only a run that someone watches is filmed.
type frames struct{ store *store.Store }

func (f frames) Offer(ctx context.Context, id string, film queue.Screencast) {
	for f.await(ctx, id, true) {
		filming, stop := context.WithCancel(ctx)
		go func() {
			f.await(filming, id, false)
			stop()
		}()
		film(filming, func(jpeg []byte) { _ = f.store.SetFrame(filming, id, jpeg) }) // the next frame may get through
		<-filming.Done()
	}
}

// await reports whether a run came to be watched, or not to be, before the context ended.
func (f frames) await(ctx context.Context, id string, wanted bool) bool {
	for ; ctx.Err() == nil; pause(ctx, lookForViewers) {
		if watched, err := f.store.IsWatched(ctx, id); err == nil && watched == wanted {
			return true
		}
	}
	return false
}

func (f frames) Watch(ctx context.Context, id string, see func([]byte) error) error {
	for seen := 0; ctx.Err() == nil; pause(ctx, lookForFrames) {
		number, jpeg, err := f.store.WatchFrames(ctx, id, seen)
		if err == nil && number != seen {
			seen, err = number, see(jpeg)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
