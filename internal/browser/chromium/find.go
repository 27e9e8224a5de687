// Package chromium finds a Chromium-based browser on this machine, or installs one.
package chromium

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
)

// ErrNotFound means that this machine has no browser that errand can drive.
var ErrNotFound = errors.New("no browser found")

// Find returns the path of Chrome, Chromium or Edge. Unless the browser is to be headed, the
// headless shell is preferred, since it starts in less than half the time.
func Find(headed bool) (string, error) {
	return thisMachine().find(headed)
}

// machine is what finding and installing need to know, so that tests can describe another system.
type machine struct {
	goos, goarch string
	root         bool
	cache        string // where downloaded browsers are kept; empty when the user has no cache folder
	getenv       func(string) string
	lookPath     func(string) (string, error)
}

func thisMachine() machine {
	m := machine{
		goos:     runtime.GOOS,
		goarch:   runtime.GOARCH,
		root:     os.Geteuid() == 0,
		getenv:   os.Getenv,
		lookPath: exec.LookPath,
	}
	if dir, err := os.UserCacheDir(); err == nil {
		m.cache = filepath.Join(dir, "errand", "browsers")
	}
	return m
}

var (
	shellCommands   = []string{"chromium-headless-shell", "chrome-headless-shell", "headless-shell", "headless_shell"}
	browserCommands = []string{
		"google-chrome-stable", "google-chrome", "chromium", "chromium-browser", "chrome",
		"microsoft-edge-stable", "microsoft-edge", "msedge",
	}
)

func (m machine) find(headed bool) (string, error) {
	if !headed {
		if path, ok := m.firstExecutable(shellCommands); ok {
			return path, nil
		}
	}
	if path, ok := m.firstExecutable(slices.Concat(browserCommands, m.usualPlaces(), m.downloaded())); ok {
		return path, nil
	}
	const advice = "run `errand setup` to install one, or set ERRAND_BROWSER to a browser's path"
	if shell, ok := m.firstExecutable(shellCommands); ok {
		return "", fmt.Errorf("%w that can show a window: there is only the headless shell (%s); %s",
			ErrNotFound, shell, advice)
	}
	return "", fmt.Errorf("%w: looked for Chrome, Chromium and Edge on PATH, in their usual folders and in errand's cache; %s",
		ErrNotFound, advice)
}

func (m machine) firstExecutable(candidates []string) (string, bool) {
	for _, candidate := range candidates {
		if path, err := m.lookPath(candidate); err == nil {
			return path, true
		}
	}
	return "", false
}

// usualPlaces lists where installers put browsers that they do not add to PATH.
func (m machine) usualPlaces() []string {
	var folders, programs []string
	switch m.goos {
	case "darwin":
		folders = []string{"/Applications"}
		if home := m.getenv("HOME"); home != "" {
			folders = append(folders, filepath.Join(home, "Applications"))
		}
		for _, name := range []string{"Google Chrome", "Chromium", "Microsoft Edge"} {
			programs = append(programs, name+".app/Contents/MacOS/"+name)
		}
	case "windows":
		// MCP clients pass on few variables, and not the one for the folder that Edge is in.
		drive := cmp.Or(m.getenv("SystemDrive"), "C:")
		folders = []string{
			cmp.Or(m.getenv("ProgramFiles"), drive+"/Program Files"),
			cmp.Or(m.getenv("ProgramFiles(x86)"), drive+"/Program Files (x86)"),
		}
		if local := m.getenv("LocalAppData"); local != "" {
			folders = append(folders, local)
		}
		programs = []string{
			"Google/Chrome/Application/chrome.exe",
			"Chromium/Application/chrome.exe",
			"Microsoft/Edge/Application/msedge.exe",
		}
	default:
		folders = []string{"/opt"}
		programs = []string{"google/chrome/chrome", "microsoft/msedge/msedge"}
	}
	var places []string
	for _, program := range programs {
		for _, folder := range folders {
			places = append(places, filepath.Join(folder, filepath.FromSlash(program)))
		}
	}
	return places
}

// downloaded lists the Chrome for Testing builds in the cache, the newest first.
func (m machine) downloaded() []string {
	build, supported := m.testingBuild()
	if !supported || m.cache == "" {
		return nil
	}
	entries, _ := os.ReadDir(m.cache) // a missing cache holds no browsers
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return parseVersion(e.Name()) == nil })
	slices.SortFunc(entries, func(a, b fs.DirEntry) int {
		return slices.Compare(parseVersion(b.Name()), parseVersion(a.Name()))
	})
	paths := make([]string, len(entries))
	for i, entry := range entries {
		paths[i] = build.programIn(filepath.Join(m.cache, entry.Name()))
	}
	return paths
}
