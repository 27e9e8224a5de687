package browser

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/errand/errand/internal/browser/chromium"
)

// sandboxFlags also turns the sandbox off for root, as whom Chromium does not start with it.
func (o Options) sandboxFlags() []string {
	if o.NoSandbox || os.Geteuid() == 0 {
		return []string{"--no-sandbox"}
	}
	return nil
}

// explainExit is for a browser that ended before it answered, given the last that it said.
func explainExit(path, said string) error {
	for _, sign := range []string{"usable sandbox", "--no-sandbox", "SUID sandbox", "move to new namespace"} {
		if strings.Contains(said, sign) {
			return fmt.Errorf("%s could not set up its sandbox, which this system or container does not allow; "+
				"use your system's own package of the browser (on Debian, with chromium-sandbox), or allow user namespaces; "+
				"in a container, or for sites that you trust, set ERRAND_SANDBOX=false", path)
		}
	}
	if strings.Contains(said, "Sandbox cannot access executable") {
		return fmt.Errorf(`%s could not set up its sandbox, which may not read the browser's folder; `+
			`allow that with: icacls "%s" /grant "%s"`, path, filepath.Dir(path), chromium.SandboxGrant)
	}
	if strings.Contains(said, "Missing X server") || strings.Contains(said, "The platform failed to initialize") {
		return fmt.Errorf("could not show a browser: %s cannot reach the display; "+
			"set DISPLAY and XAUTHORITY, or WAYLAND_DISPLAY and XDG_RUNTIME_DIR, as they are in a terminal on your desktop", path)
	}
	return fmt.Errorf("%s did not start as a browser does (it said %q); check ERRAND_BROWSER, or run errand doctor", path, said)
}
