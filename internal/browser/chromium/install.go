package chromium

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// Install puts a browser that can show a window on this machine, and returns its path. It tries the
// system's package manager, and then downloads Chrome for Testing into the user's cache. What it
// installs is announced on progress.
func Install(ctx context.Context, progress io.Writer) (string, error) {
	return installer{machine: thisMachine(), index: testingIndex, progress: progress}.install(ctx)
}

type installer struct {
	machine
	index    string // the address of Chrome for Testing's list of current versions
	progress io.Writer
}

// packageManager is one system's way to install a browser.
type packageManager struct {
	goos      string
	program   string
	installs  string
	needsRoot bool
	commands  [][]string // the arguments of each call, in order
}

var packageManagers = []packageManager{
	// Asking for chromium-common too keeps Ubuntu out: its chromium is a snap, which cannot use a
	// profile in the temporary folder.
	{"linux", "apt-get", "Chromium", true, [][]string{
		{"update", "-qq"},
		{"install", "-y", "-qq", "--no-install-recommends", "chromium", "chromium-common", "fonts-liberation"},
	}},
	{"linux", "dnf", "Chromium", true, [][]string{{"install", "-y", "chromium"}}},
	{"linux", "pacman", "Chromium", true, [][]string{{"-S", "--noconfirm", "--needed", "chromium"}}},
	{"linux", "zypper", "Chromium", true, [][]string{{"--non-interactive", "install", "chromium"}}},
	{"linux", "apk", "Chromium", true, [][]string{{"add", "chromium"}}},
	{"darwin", "brew", "Google Chrome", false, [][]string{{"install", "--cask", "google-chrome"}}},
	{"windows", "winget", "Google Chrome", false, [][]string{{"install", "--exact", "--id", "Google.Chrome"}}},
}

func (i installer) install(ctx context.Context) (string, error) {
	path, packageErr := i.fromPackageManager(ctx)
	if packageErr == nil {
		return path, nil
	}
	if ctx.Err() != nil {
		return "", fmt.Errorf("installing a browser: %w", ctx.Err())
	}
	i.say("The system's package manager gave no browser: %v", packageErr)
	path, downloadErr := i.fromChromeForTesting(ctx)
	if downloadErr != nil {
		return "", fmt.Errorf("could not install a browser\n  package manager: %w\n  Chrome for Testing: %w\n"+
			"install Chrome, Chromium or Edge yourself, or set ERRAND_BROWSER to a browser's path", packageErr, downloadErr)
	}
	return path, nil
}

func (i installer) fromPackageManager(ctx context.Context) (string, error) {
	for _, manager := range packageManagers {
		if manager.goos != i.goos {
			continue
		}
		program, err := i.lookPath(manager.program)
		if err != nil {
			continue
		}
		command := []string{program}
		if manager.needsRoot && !i.root {
			sudo, err := i.lookPath("sudo")
			if err != nil {
				return "", fmt.Errorf("%s needs root, and there is no sudo", manager.program)
			}
			command = []string{sudo, program}
		}
		i.say("Installing %s with %s:", manager.installs, manager.program)
		for _, args := range manager.commands {
			if err := i.execute(ctx, slices.Concat(command, args)); err != nil {
				return "", err
			}
		}
		path, err := i.find(true)
		if err != nil {
			return "", fmt.Errorf("%s finished, but left no browser on PATH", manager.program)
		}
		return path, nil
	}
	return "", errors.New("found none that errand knows")
}

// execute shows a command and runs it. Its output is kept back, except to explain a failure.
func (i installer) execute(ctx context.Context, command []string) error {
	line := strings.Join(command, " ")
	i.say("  %s", line)
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Env = append(os.Environ(), "DEBIAN_FRONTEND=noninteractive")
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("`%s` failed (%w): %s", line, err, lastLine(output))
	}
	return nil
}

func (i installer) say(format string, args ...any) {
	_, _ = fmt.Fprintf(i.progress, format+"\n", args...) // an unread announcement must not stop the install
}

func lastLine(output []byte) []byte {
	output = bytes.TrimSpace(output)
	return output[bytes.LastIndexByte(output, '\n')+1:]
}
