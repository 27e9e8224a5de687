package chromium

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"
)

const testingIndex = "https://googlechromelabs.github.io/chrome-for-testing/last-known-good-versions-with-downloads.json"

// testingBuild is Chrome for Testing on one platform.
type testingBuild struct {
	platform string
	program  string // inside the archive's top folder
}

const macProgram = "Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing"

var testingBuilds = map[string]testingBuild{
	"linux/amd64":   {"linux64", "chrome"},
	"linux/arm64":   {"linux-arm64", "chrome"},
	"darwin/amd64":  {"mac-x64", macProgram},
	"darwin/arm64":  {"mac-arm64", macProgram},
	"windows/386":   {"win32", "chrome.exe"},
	"windows/amd64": {"win64", "chrome.exe"},
	"windows/arm64": {"win64", "chrome.exe"},
}

func (m machine) testingBuild() (testingBuild, bool) {
	build, ok := testingBuilds[m.goos+"/"+m.goarch]
	return build, ok
}

func (b testingBuild) programIn(folder string) string {
	return filepath.Join(folder, "chrome-"+b.platform, filepath.FromSlash(b.program))
}

// parseVersion returns the numbers of a version like 140.0.7339.80, or nil for any other text.
func parseVersion(text string) []uint64 {
	var numbers []uint64
	for part := range strings.SplitSeq(text, ".") {
		number, err := strconv.ParseUint(part, 10, 32)
		if err != nil {
			return nil
		}
		numbers = append(numbers, number)
	}
	return numbers
}

func (i installer) fromChromeForTesting(ctx context.Context) (string, error) {
	build, supported := i.testingBuild()
	if !supported {
		return "", fmt.Errorf("there is no build for %s/%s", i.goos, i.goarch)
	}
	if i.cache == "" {
		return "", errors.New("this user has no cache folder to keep it in")
	}
	version, address, err := i.stableRelease(ctx, build)
	if err != nil {
		return "", err
	}
	folder := filepath.Join(i.cache, version)
	i.say("Downloading Chrome for Testing %s into %s", version, folder)

	if err := os.MkdirAll(i.cache, 0o755); err != nil {
		return "", err
	}
	// Unpacked aside and renamed, so that Find never sees half a browser.
	staging, err := os.MkdirTemp(i.cache, "partial-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(staging) }()
	archive, unpacked := filepath.Join(staging, "chrome.zip"), filepath.Join(staging, "unpacked")
	if err := saveDownload(ctx, address, archive); err != nil {
		return "", err
	}
	if err := unzip(archive, unpacked); err != nil {
		return "", fmt.Errorf("unpacking %s: %w", address, err)
	}
	if err := i.checkStarts(ctx, build.programIn(unpacked)); err != nil {
		return "", err
	}
	i.admitSandbox(ctx, unpacked)
	if err := robustio.Rename(unpacked, folder); err != nil {
		// Another errand may have installed the same version meanwhile.
		if _, missing := os.Stat(build.programIn(folder)); missing != nil {
			return "", err
		}
	}
	return build.programIn(folder), nil
}

func (i installer) stableRelease(ctx context.Context, build testingBuild) (version, address string, err error) {
	var index struct {
		Channels map[string]struct {
			Version   string
			Downloads map[string][]struct{ Platform, URL string }
		}
	}
	err = fetch(ctx, i.index, func(body io.Reader) error { return json.NewDecoder(body).Decode(&index) })
	if err != nil {
		return "", "", err
	}
	stable := index.Channels["Stable"]
	// The version becomes a folder's name, so it must be nothing but a version.
	if parseVersion(stable.Version) == nil {
		return "", "", fmt.Errorf("%s gives %q as the stable version", i.index, stable.Version)
	}
	for _, download := range stable.Downloads["chrome"] {
		if download.Platform == build.platform {
			return stable.Version, download.URL, nil
		}
	}
	return "", "", fmt.Errorf("version %s has no build for %s", stable.Version, build.platform)
}

// SandboxGrant lets "all restricted application packages", as which Chromium's sandbox runs on Windows, read and run a folder's files.
const SandboxGrant = "*S-1-15-2-2:(OI)(CI)(RX)"

// admitSandbox gives a download the rights that an installer would. A folder in the user's cache does not have them.
func (i installer) admitSandbox(ctx context.Context, folder string) {
	if i.goos != "windows" {
		return
	}
	icacls, err := i.lookPath("icacls")
	if err == nil {
		err = i.execute(ctx, []string{icacls, folder, "/grant", "*S-1-15-2-1:(OI)(CI)(RX)", SandboxGrant})
	}
	if err != nil { // some disks have no rights to give
		i.say("Could not let the browser's sandbox read its folder: %v. If it does not start, install Chrome or Edge.", err)
	}
}

// checkStarts catches a download that lacks system libraries, which on Linux is common.
func (i installer) checkStarts(ctx context.Context, program string) error {
	if i.goos == "windows" { // there, --version opens a window
		_, err := os.Stat(program)
		return err
	}
	if output, err := exec.CommandContext(ctx, program, "--version").CombinedOutput(); err != nil {
		return fmt.Errorf("the download does not start (%w): %s", err, lastLine(output))
	}
	return nil
}

func saveDownload(ctx context.Context, address, path string) error {
	return fetch(ctx, address, func(body io.Reader) error {
		file, err := os.Create(path)
		if err != nil {
			return err
		}
		_, err = io.Copy(file, body)
		return errors.Join(err, file.Close())
	})
}

func fetch(ctx context.Context, address string, read func(io.Reader) error) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %s", address, response.Status)
	}
	if err := read(response.Body); err != nil {
		return fmt.Errorf("reading %s: %w", address, err)
	}
	return nil
}
