package errand

import (
	"context"
	"slices"

	"github.com/errand/errand/internal/browser"
)

// A browser that serves for days is replaced before it grows large.
const (
	mostWindows      = 200
	mostBrowserBytes = 768 << 20
)

func (c *Client) retireIfWorn(ctx context.Context) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.browser == nil {
		return
	}
	if windows, bytes := c.browser.Wear(ctx); windows >= mostWindows || bytes > mostBrowserBytes {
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
