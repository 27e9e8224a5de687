// Package browser drives Chromium. It is the only package that speaks CDP.
//
// A Browser is one process or connection. A Window is what one run sees of it:
// its tabs, cookies and storage. An action goes through Window.Prepare, which
// waits until the target can be used, and PreparedAction.Send, which gives real input and
// waits until the page has settled.
package browser

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"

	"github.com/errand/errand/internal/browser/proxy"
)

// Options say which browser to use.
type Options struct {
	// Path is a browser to start. With CDPURL, errand attaches to a running one instead.
	Path, CDPURL string
	Headed       bool
	// NoSandbox is for where the system allows the browser none.
	NoSandbox bool
	// Route is the way to sites. A browser that is attached to keeps its own.
	Route proxy.Route
}

// Browser is a running Chromium.
type Browser struct {
	root    *session
	process *process // nil when attached
	system  string   // the one that it runs on, named as by runtime.GOOS
	headed  bool
	route   proxy.Route
	closing sync.Once
	// opened counts its windows, closed or not.
	opened atomic.Int64

	mu      sync.Mutex
	windows []*Window
}

// Start starts a browser, or attaches to one.
func Start(ctx context.Context, options Options) (*Browser, error) {
	b := &Browser{system: runtime.GOOS, headed: options.Headed, route: options.Route}
	var transport chromedp.Transport
	var err error
	if options.CDPURL != "" {
		transport, err = dial(ctx, options.CDPURL)
	} else {
		b.process, transport, err = launch(options)
	}
	if err != nil {
		return nil, err
	}
	b.root = newConn(transport).session("")
	if b.process == nil {
		b.system = attachedSystem(ctx, b.root)
	}
	b.listen()
	if err := send(ctx, b.root, target.SetAutoAttach, autoAttach("page", "shared_worker")); err != nil {
		_ = b.Close()
		if b.process == nil || ctx.Err() != nil {
			return nil, err
		}
		return nil, explainExit(options.Path, b.process.output.String())
	}
	return b, nil
}

// autoAttach holds each new target still until our scripts are in place.
func autoAttach(kinds ...string) target.SetAutoAttachParams {
	params := target.SetAutoAttachParams{AutoAttach: true, WaitForDebuggerOnStart: true, Flatten: new(true)}
	for _, kind := range kinds {
		params.Filter = append(params.Filter, target.Filter{{Type: kind}}...)
	}
	return params
}

func (b *Browser) listen() {
	on(b.root, target.AttachedToTarget, func(e target.EventAttachedToTarget) {
		s := b.root.conn.session(e.SessionID)
		claim := (*Window).claim
		if e.TargetInfo.Type != "page" {
			claim = (*Window).claimWorker
		}
		if !slices.ContainsFunc(b.open(), func(w *Window) bool { return claim(w, s, e.TargetInfo) }) {
			go letGo(b.root, s)
		}
	})
	on(b.root, target.DetachedFromTarget, func(e target.EventDetachedFromTarget) {
		for _, w := range b.open() {
			w.lose(e.SessionID)
		}
		b.root.conn.detach(e.SessionID)
	})
	on(b.root, cdpbrowser.DownloadWillBegin, func(e cdpbrowser.EventDownloadWillBegin) {
		for _, w := range b.open() {
			w.downloadBegan(e)
		}
	})
	on(b.root, cdpbrowser.DownloadProgress, func(e cdpbrowser.EventDownloadProgress) {
		for _, w := range b.open() {
			w.downloadMoved(e)
		}
	})
	go func() {
		<-b.root.conn.closed
		for _, w := range b.open() {
			w.markClosed()
		}
	}()
}

// letGo leaves a worklet, or a tab or worker that is the user's own, as it was.
func letGo(parent, s *session) {
	letRun(s)
	_ = send(context.Background(), parent, target.DetachFromTarget, target.DetachFromTargetParams{SessionID: s.id})
}

func (b *Browser) open() []*Window {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.windows)
}

// Version names the browser and its version.
func (b *Browser) Version(ctx context.Context) (string, error) {
	version, err := call(ctx, b.root, cdpbrowser.GetVersion, cdp.Empty{})
	return version.Product, err
}

// majorVersion is 0 for a browser that names none.
func (b *Browser) majorVersion(ctx context.Context) (int, error) {
	product, err := b.Version(ctx)
	_, version, _ := strings.Cut(product, "/")
	major, _, _ := strings.Cut(version, ".")
	number, _ := strconv.Atoi(major)
	return number, err
}

// Close ends a browser that errand started, and lets go of one that it attached to.
func (b *Browser) Close() (err error) {
	b.closing.Do(func() {
		if b.process != nil {
			b.process.stop()
		} else {
			for _, w := range b.open() {
				err = errors.Join(err, w.Close())
			}
		}
		_ = b.root.conn.transport.Close() // the other end may be gone already
	})
	return err
}
