package engine

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"

	"github.com/errand/errand/internal/browser"
	"github.com/errand/errand/internal/browser/chromium"
	"github.com/errand/errand/internal/platform/config"
)

// browserOptions says which browser the settings mean, without starting it.
func browserOptions(s config.Settings) (browser.Options, error) {
	if s.CDPURL != "" && (s.Proxy.URL != "" || s.CACert != "") {
		return browser.Options{}, usage(errors.New("ERRAND_PROXY and ERRAND_CA_CERT cannot apply to a browser that errand attaches to; " +
			"set up that browser itself and unset them, or unset ERRAND_CDP_URL"))
	}
	if s.CDPURL != "" {
		return browser.Options{CDPURL: s.CDPURL, Headed: s.Headed}, nil
	}
	if s.Headed && !hasDisplay() {
		return browser.Options{}, usage(errors.New("could not show a browser: neither DISPLAY nor WAYLAND_DISPLAY is set; " +
			"use a desktop, or run tasks headless, which is the default; an MCP client leaves those out, " +
			"so in its entry for errand set DISPLAY and XAUTHORITY, or WAYLAND_DISPLAY and XDG_RUNTIME_DIR"))
	}
	route, err := routeOf(s)
	if err != nil {
		return browser.Options{}, usage(err)
	}
	path, err := findBrowser(s.Browser, s.Headed)
	return browser.Options{Path: path, Headed: s.Headed, NoSandbox: s.NoSandbox, Route: route}, usage(err)
}

func findBrowser(chosen string, headed bool) (string, error) {
	if chosen == "" {
		return chromium.Find(headed)
	}
	path, err := exec.LookPath(chosen)
	if err != nil {
		return "", fmt.Errorf("ERRAND_BROWSER is %q, which is not a program that can be run; "+
			"give the path of Chrome, Chromium or Edge, or unset it", chosen)
	}
	return path, nil
}

func hasDisplay() bool {
	return runtime.GOOS == "darwin" || runtime.GOOS == "windows" || os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != ""
}

// liveBrowser returns the client's browser, and replaces one that has crashed or was closed.
func (c *Client) liveBrowser(ctx context.Context) (*browser.Browser, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.browser != nil {
		// Other runs share it, so this run's cancellation must not pass for its death.
		if _, err := c.browser.Version(context.WithoutCancel(ctx)); err == nil {
			return c.browser, nil
		}
		// One that is only slow may still see its runs through.
		if c.browser.InUse() {
			c.recycle()
		} else {
			_ = c.browser.Close()
			c.browser = nil
		}
	}
	options, err := browserOptions(c.settings)
	if err != nil {
		return nil, err
	}
	c.browser, err = browser.Start(ctx, options)
	return c.browser, err
}
