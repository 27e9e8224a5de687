package engine

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
)

const keyHome, keyEnd, keyRight = kb.Home, kb.End, kb.ArrowRight

// viewer is a person at the player, in a browser that errand does not drive.
type viewer struct {
	t   *testing.T
	tab context.Context
}

func newViewer(t *testing.T) viewer {
	browser, closeBrowser := chromedp.NewExecAllocator(context.Background(), chromedp.ExecPath(chromiumtest.Path(t)),
		chromedp.Headless, chromedp.NoSandbox, chromedp.DisableGPU, chromedp.NoFirstRun, chromedp.WindowSize(1280, 900),
		chromedp.Flag("disable-background-networking", true), chromedp.Flag("disable-component-update", true),
		// The player then waits to be started.
		chromedp.Flag("force-prefers-reduced-motion", true))
	t.Cleanup(closeBrowser)
	tab, closeTab := chromedp.NewContext(browser)
	t.Cleanup(closeTab)
	return viewer{t, tab}
}

// play opens a .vbrec, under a prefix as a server would mount it.
func (v viewer) play(t *testing.T, vbrec []byte) viewer {
	t.Helper()
	v.t = t
	path := filepath.Join(t.TempDir(), "run.vbrec")
	must(t, os.WriteFile(path, vbrec, 0o600))
	handler, err := FilePlayer(path)
	must(t, err)
	server := httptest.NewServer(http.StripPrefix("/replays/1", handler))
	t.Cleanup(server.Close)
	must(t, chromedp.Do(v.tab, chromedp.Navigate(server.URL+"/replays/1/")))
	v.want(`document.body.dataset.state`, "paused")
	return v
}

// want waits until an expression has a value. In it, page is the recorded document, and $ finds a part of the player.
func (v viewer) want(expression, value string) {
	v.t.Helper()
	script := `{ const $ = (s) => document.querySelector(s), page = $("iframe")?.contentDocument; String(` + expression + `) }`
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		got, err := chromedp.Run(v.tab, chromedp.Evaluate[string](script))
		if got == value {
			return
		}
		if time.Now().After(deadline) {
			v.t.Fatalf("%s is %q (%v), not %q", expression, got, err, value)
		}
	}
}

func (v viewer) click(selector string) {
	v.t.Helper()
	ctx, cancel := context.WithTimeout(v.tab, 20*time.Second)
	defer cancel()
	must(v.t, chromedp.Do(ctx, chromedp.Click(chromedp.CSS(selector))))
}

func (v viewer) chapter(n int) {
	v.t.Helper()
	v.click(fmt.Sprintf(".chapter:nth-child(%d) > button", n))
}

func (v viewer) press(keys ...string) {
	v.t.Helper()
	for _, key := range keys {
		must(v.t, chromedp.Do(v.tab, chromedp.KeyEvent(key)))
	}
}

// counting counts connections, as one that is opened ahead carries no request.
type counting struct {
	net.Listener
	accepted *atomic.Int32
}

func (c counting) Accept() (net.Conn, error) {
	conn, err := c.Listener.Accept()
	if err == nil {
		c.accepted.Add(1)
	}
	return conn, err
}
