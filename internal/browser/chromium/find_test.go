package chromium

import (
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// having describes a machine on which only the given programs exist.
func having(goos string, programs ...string) machine {
	env := map[string]string{"HOME": "/home/ada", "ProgramFiles(x86)": "C:/x86", "LocalAppData": "C:/local"}
	return machine{
		goos:   goos,
		goarch: "amd64",
		getenv: func(name string) string { return env[name] },
		lookPath: func(name string) (string, error) {
			if name = filepath.ToSlash(name); slices.Contains(programs, name) {
				return name, nil
			}
			return "", exec.ErrNotFound
		},
	}
}

func TestFindChooses(t *testing.T) {
	const (
		macEdge       = "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge"
		macChrome     = "/home/ada/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
		windowsEdge   = "C:/x86/Microsoft/Edge/Application/msedge.exe"
		windowsChrome = "C:/local/Google/Chrome/Application/chrome.exe"
	)
	for name, c := range map[string]struct {
		machine machine
		headed  bool
		want    string
	}{
		"the shell when headless": {having("linux", "chromium", "chromium-headless-shell"), false, "chromium-headless-shell"},
		"a browser when headed":   {having("linux", "chromium", "chromium-headless-shell"), true, "chromium"},
		"a browser without shell": {having("linux", "microsoft-edge"), false, "microsoft-edge"},
		"one that is not on PATH": {having("linux", "/opt/google/chrome/chrome"), false, "/opt/google/chrome/chrome"},
		"Edge on macOS":           {having("darwin", macEdge), true, macEdge},
		"the user's own on macOS": {having("darwin", macEdge, macChrome), true, macChrome},
		"Edge on Windows":         {having("windows", windowsEdge), false, windowsEdge},
		"Chrome first on Windows": {having("windows", windowsEdge, windowsChrome), false, windowsChrome},
	} {
		if got, err := c.machine.find(c.headed); got != c.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}

func TestFindNeedsNoEnvironment(t *testing.T) {
	for drive, edge := range map[string]string{
		"":   "C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe",
		"D:": "D:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe",
	} {
		m := having("windows", edge)
		m.getenv = func(name string) string { return map[string]string{"SystemDrive": drive}[name] }
		if got, err := m.find(false); got != edge {
			t.Errorf("got %q, %v; want %q", got, err, edge)
		}
	}
}

func TestFindSaysWhatIsMissing(t *testing.T) {
	for want, m := range map[string]machine{
		"looked for Chrome":       having("linux"),
		"only the headless shell": having("linux", "chrome-headless-shell"),
	} {
		_, err := m.find(true)
		if !errors.Is(err, ErrNotFound) || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "errand setup") {
			t.Errorf("got %v; want ErrNotFound with %q and the remedy", err, want)
		}
	}
}
