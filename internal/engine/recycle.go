package engine

import (
	"context"
	"slices"

	"github.com/errand/errand/internal/browser"
)

// browserUsage is how many windows a browser has opened, and how many bytes it holds.
type browserUsage struct{ windows, bytes int64 }

// A browser that serves for days is replaced before it grows large.
var recycleLimit = browserUsage{windows: 200, bytes: 768 << 20}

func (c *Client) recycleIfOver(ctx context.Context, limit browserUsage) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.browser == nil {
		return
	}
	if windows, bytes := c.browser.Usage(ctx); windows >= limit.windows || bytes > limit.bytes {
		c.recycle()
	}
}

// recycle has later runs start another browser, and lets those in this one finish. The caller holds the client's lock.
func (c *Client) recycle() { c.recycled, c.browser = append(c.recycled, c.browser), nil }

func (c *Client) closeRecycled() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.recycled = slices.DeleteFunc(c.recycled, func(b *browser.Browser) bool {
		if b.InUse() {
			return false
		}
		_ = b.Close()
		return true
	})
}
