package browser

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/systeminfo"
)

// Gone reports whether the browser has crashed or was closed. One that is only slow has not.
func (b *Browser) Gone(ctx context.Context) bool {
	_, err := b.Version(context.WithoutCancel(ctx))
	return errors.Is(err, errBrowserGone)
}

// InUse reports whether the browser is alive and has a window open.
func (b *Browser) InUse() bool { return len(b.open()) > 0 && !isClosed(b.root.conn.closed) }

// Usage is how many windows a browser that errand started has opened, and how many bytes it holds for itself.
// Those of pages go when their window does, and are left out. The bytes are 0 where the system does not tell.
func (b *Browser) Usage(ctx context.Context) (windows, bytes int64) {
	if b.process == nil {
		return 0, 0
	}
	info, _ := call(ctx, b.root, systeminfo.GetProcessInfo, cdp.Empty{})
	for _, p := range info.ProcessInfo {
		var size, resident, shared int64
		if counts, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", p.ID)); err == nil && p.Type != "renderer" {
			_, _ = fmt.Sscan(string(counts), &size, &resident, &shared)
		}
		bytes += (resident - shared) * int64(os.Getpagesize())
	}
	return b.opened.Load(), bytes
}
