//go:build unix

package chromium

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

type zipEntry struct {
	name, content string
	mode          fs.FileMode
}

var workingChrome = zipEntry{"chrome-linux64/chrome", "#!/bin/sh\necho Chrome\n", 0o755}

// sandbox is a Linux machine whose PATH is one empty folder, with a mock of Chrome for Testing.
type sandbox struct {
	installer
	bin  string
	said *strings.Builder
}

func newSandbox(t *testing.T, version string, entries ...zipEntry) sandbox {
	mux := http.NewServeMux()
	mux.HandleFunc("/index.json", func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, `{"channels": {"Stable": {"version": %q, "downloads": {"chrome": [
			{"platform": "mac-x64", "url": "http://%[2]s/other.zip"},
			{"platform": "win64", "url": "http://%[2]s/chrome.zip"},
			{"platform": "linux64", "url": "http://%[2]s/chrome.zip"}]}}}}`, version, r.Host)
	})
	if len(entries) > 0 {
		mux.HandleFunc("/chrome.zip", func(w http.ResponseWriter, _ *http.Request) {
			archive := zip.NewWriter(w)
			defer archive.Close()
			for _, entry := range entries {
				header := &zip.FileHeader{Name: entry.name}
				header.SetMode(entry.mode)
				if file, err := archive.CreateHeader(header); err == nil {
					fmt.Fprint(file, entry.content)
				}
			}
		})
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)

	s := sandbox{bin: t.TempDir(), said: &strings.Builder{}}
	cache := t.TempDir()
	s.installer = installer{index: server.URL + "/index.json", progress: s.said, machine: machine{
		goos: "linux", goarch: "amd64", root: true, cache: cache,
		lookPath: func(name string) (string, error) {
			if !strings.HasPrefix(name, cache) {
				name = filepath.Join(s.bin, name)
			}
			return exec.LookPath(name)
		},
	}}
	return s
}

func (s sandbox) addProgram(t *testing.T, name, script string) {
	if err := os.WriteFile(filepath.Join(s.bin, name), []byte("#!/bin/sh\n"+script), 0o755); err != nil {
		t.Fatal(err)
	}
}

func (s sandbox) wantSaid(t *testing.T, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(s.said.String(), phrase) {
			t.Errorf("the progress lacks %q:\n%s", phrase, s.said)
		}
	}
}

const installsChromium = `[ "$1" != install ] || cp "$0" "$(dirname "$0")/chromium"`

func TestInstallUsesThePackageManagerFirst(t *testing.T) {
	s := newSandbox(t, "140.0.1.2", workingChrome)
	s.addProgram(t, "apt-get", installsChromium)
	path, err := s.install(t.Context())
	if want := filepath.Join(s.bin, "chromium"); path != want || err != nil {
		t.Fatalf("got %q, %v; want %q", path, err, want)
	}
	s.wantSaid(t, "Installing Chromium with apt-get", "apt-get install -y")
}

func TestInstallAsksForRootThroughSudo(t *testing.T) {
	s := newSandbox(t, "140.0.1.2")
	s.root = false
	s.addProgram(t, "dnf", installsChromium)
	s.addProgram(t, "sudo", `exec "$@"`)
	if _, err := s.install(t.Context()); err != nil {
		t.Fatal(err)
	}
	s.wantSaid(t, "sudo "+filepath.Join(s.bin, "dnf"))
}

func TestInstallFallsBackOnChromeForTesting(t *testing.T) {
	for reason, root := range map[string]bool{"no such package": true, "there is no sudo": false} {
		s := newSandbox(t, "140.0.1.2", workingChrome, zipEntry{"chrome-linux64/current", "chrome", fs.ModeSymlink | 0o777})
		s.root = root
		s.addProgram(t, "apt-get", "echo no such package; exit 100")
		path, err := s.install(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		s.wantSaid(t, reason, "Downloading Chrome for Testing 140.0.1.2")
		if found, err := s.find(true); found != path {
			t.Errorf("installed %q, but then found %q, %v", path, found, err)
		}
		if target, err := os.Readlink(filepath.Join(filepath.Dir(path), "current")); target != "chrome" {
			t.Errorf("the archive's link leads to %q, %v", target, err)
		}
	}
}

func TestADownloadOnWindowsAdmitsTheSandbox(t *testing.T) {
	for icacls, fails := range map[string]bool{`test -f "$1/chrome-win64/chrome.exe"`: false, "exit 1": true} {
		s := newSandbox(t, "140.0.1.2", zipEntry{"chrome-win64/chrome.exe", "", 0o755})
		s.goos = "windows"
		s.addProgram(t, "icacls", icacls)
		if _, err := s.install(t.Context()); err != nil {
			t.Fatal(err)
		}
		s.wantSaid(t, "/grant", SandboxGrant)
		if strings.Contains(s.said.String(), "Could not let") != fails {
			t.Errorf("with icacls as %q, it said:\n%s", icacls, s.said)
		}
	}
}

func TestFindPrefersTheNewestDownload(t *testing.T) {
	s := newSandbox(t, "")
	for _, version := range []string{"99.0.1.1", "140.0.1.2", "140.0.1.2", "101.0.0.0"} {
		s.index = newSandbox(t, version, workingChrome).index
		if _, err := s.install(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	if found, err := s.find(false); !strings.Contains(found, "140.0.1.2") {
		t.Errorf("found %q, %v; want version 140.0.1.2", found, err)
	}
}

func TestFailedDownloadLeavesNothing(t *testing.T) {
	broken := zipEntry{workingChrome.name, "#!/bin/sh\necho libnss3.so is missing >&2; exit 127\n", 0o755}
	for cause, s := range map[string]sandbox{
		"404 Not Found":         newSandbox(t, "140.0.1.2"),
		"libnss3.so is missing": newSandbox(t, "140.0.1.2", broken),
		"as the stable version": newSandbox(t, "../elsewhere", workingChrome),
		"escapes":               newSandbox(t, "140.0.1.2", workingChrome, zipEntry{"../../outside", "x", 0o644}),
	} {
		_, err := s.install(t.Context())
		if err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), "ERRAND_BROWSER") {
			t.Errorf("got %v; want %q and the remedy", err, cause)
		}
		if left, _ := os.ReadDir(s.cache); len(left) > 0 {
			t.Errorf("after %q the cache holds %v", cause, left)
		}
	}
}
