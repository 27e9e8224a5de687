package browser

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	cdpruntime "github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/cdproto/target"

	"github.com/errand/errand/internal/platform/disk"
)

// attachedSystem is that of a browser which errand did not start. It need not be errand's own, which may be in a container.
func attachedSystem(ctx context.Context, root *session) string {
	version, _ := call(ctx, root, cdpbrowser.GetVersion, cdp.Empty{}) // the next command fails too, and says why
	claimed := systemOf(version.UserAgent)
	// Only a Mac takes other input. A flag can make the user agent say anything, and leaves the platform alone.
	if claimed == "darwin" || runtime.GOOS == "darwin" {
		if platform, err := askPlatform(ctx, root); err == nil {
			return systemOf(platform)
		}
	}
	return claimed
}

func askPlatform(ctx context.Context, root *session) (platform string, err error) {
	blank, err := createHidden(ctx, root, "")
	if err != nil {
		return "", err
	}
	defer func() {
		_ = send(context.WithoutCancel(ctx), root, target.CloseTarget, target.CloseTargetParams(blank))
	}()
	attached, err := call(ctx, root, target.AttachToTarget, target.AttachToTargetParams{TargetID: blank.TargetID, Flatten: new(true)})
	if err != nil {
		return "", err
	}
	reply, err := call(ctx, root.conn.session(attached.SessionID), cdpruntime.Evaluate, cdpruntime.EvaluateParams{Expression: "navigator.platform"})
	if err == nil {
		err = decode(reply.Result.Value, &platform)
	}
	return platform, err
}

// systemOf reads a user agent or a navigator.platform.
func systemOf(name string) string {
	switch {
	case strings.Contains(name, "Mac"):
		return "darwin"
	case strings.Contains(name, "Win"):
		return "windows"
	}
	return "linux"
}

func (t *tab) system() string { return t.window.browser.system }

// systemFlags are those that every browser that errand starts needs there.
func systemFlags(system string, headed bool, getenv func(string) string) []string {
	switch {
	case system == "windows":
		// Chrome under an administrator, and Edge under a compatibility layer, would exit and start again without errand's pipes.
		return []string{"--do-not-de-elevate", "--edge-skip-compat-layer-relaunch"}
	case system == "linux" && headed && getenv("DISPLAY") == "" && getenv("WAYLAND_DISPLAY") != "":
		return []string{"--ozone-platform=wayland"}
	}
	return nil
}

// seedProfile keeps Chromium on Windows from trying a blank password against the user's account, which counts towards
// a lockout. It tries for each new profile, unless it finds that it has tried since the password last changed
// (CheckBlankPasswordWithPrefs, in password_manager_util_win.cc).
func seedProfile(system, folder string) error {
	if system != "windows" {
		return nil
	}
	path := filepath.Join(folder, "Local State")
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err // a profile that lasts has its cookies' key there
	}
	// Chromium keeps a 64-bit number as text.
	return disk.Replace(path, fmt.Appendf(nil, `{"password_manager":{"os_password_blank":false,"os_password_last_changed":"%d"}}`, int64(math.MaxInt64)))
}
