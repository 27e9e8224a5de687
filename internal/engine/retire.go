package engine

import (
	"context"
	"slices"

	"github.com/errand/errand/internal/browser"
)

// wear is how many windows a browser has opened, and how many bytes it holds.
type wear struct{ windows, bytes int64 }

// A browser that serves for days is replaced before it grows large.
var mostWear = wear{windows: 200, bytes: 768 << 20}

func (c *Client) retireIfWorn(ctx context.Context, most wear) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.browser == nil {
		return
	}
	if windows, bytes := c.browser.Usage(ctx); windows >= most.windows || bytes > most.bytes {
		c.retire()
	}
}

// retire has later runs start another browser, and lets those in this one finish. The caller holds the client's lock.
func (c *Client) retire() { c.retired, c.browser = append(c.retired, c.browser), nil }

func (c *Client) closeRetired() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.retired = slices.DeleteFunc(c.retired, func(b *browser.Browser) bool {
		if b.InUse() {
			return false
		}
		_ = b.Close()
		return true
	})
}
