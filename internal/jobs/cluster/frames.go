package cluster

import (
	"context"
	"time"

	"github.com/errand/errand/internal/jobs/queue"
	"github.com/errand/errand/internal/store"
)

const lookForViewers, lookForFrames = 300 * time.Millisecond, 150 * time.Millisecond

// frames carries live pictures through the database, so a server need not be able to reach a worker.
// Only a run that someone watches is streamed.
type frames struct{ store *store.Store }

func (f frames) Offer(ctx context.Context, id string, screencast queue.Screencast) {
	for f.await(ctx, id, true) {
		streaming, stop := context.WithCancel(ctx)
		go func() {
			f.await(streaming, id, false)
			stop()
		}()
		screencast(streaming, func(jpeg []byte) {
			// A page that stands still sends no other.
			for f.store.SetFrame(streaming, id, jpeg) != nil && streaming.Err() == nil {
				pause(streaming, lookForViewers)
			}
		})
		<-streaming.Done()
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
