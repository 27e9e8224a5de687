package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/errand/errand/internal/browser/chromium/chromiumtest"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTargets(t *testing.T) {
	if all, err := parseTargets(nil); err != nil || len(all) != 6 {
		t.Errorf("by default they are %v, %v", all, err)
	}
	if got, err := parseTargets([]string{"linux/arm64,windows/amd64", "linux/arm64"}); err != nil || fmt.Sprint(got) != "[linux/arm64 windows/amd64]" {
		t.Errorf("they are %v, %v", got, err)
	}
	if _, err := parseTargets([]string{"macos"}); err == nil || !strings.Contains(err.Error(), "darwin/arm64") {
		t.Errorf("an unknown one gives %v", err)
	}
}

func TestVersionComesFromGit(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		chromiumtest.Skip(t, err.Error())
	}
	t.Chdir(t.TempDir())
	t.Setenv("GIT_COMMITTER_DATE", "2026-12-25T10:15:00+01:00")
	git := func(args string) {
		_, err := output(exec.Command("git", strings.Fields("-c user.name=a -c user.email=a@example.com -c commit.gpgsign=false -c tag.gpgsign=false "+args)...))
		check(t, err)
	}
	want := func(given, pattern string) {
		t.Helper()
		if s, err := stampOf(t.Context(), given); !regexp.MustCompile(pattern).MatchString(fmt.Sprint(s.version, " ", err)) {
			t.Errorf("given %q it is %q, %v; want /%s/", given, s.version, err, pattern)
		}
	}
	git("init")
	want("", "VERSION=")
	want("1.2.3", "^v1.2.3 <nil>")
	want("../1 2", "VERSION=")
	check(t, os.WriteFile("a", nil, 0o600))
	git("add a")
	git("commit -m a")
	want("", "^v0.0.0-20261225091500-[0-9a-f]{12} <nil>")
	git("tag v1.0.0")
	want("", "^v1.0.0 <nil>")
	check(t, os.WriteFile("a", []byte("changed"), 0o600))
	want("", "^v1.0.0-dirty <nil>")
}

func TestArchivesKeepContentAndModes(t *testing.T) {
	files := []file{{"e/errand", []byte("binary"), true}, {"e/docs/a.md", []byte("text"), false}}
	want, when := []string{"e/errand -rwxr-xr-x binary", "e/docs/a.md -rw-r--r-- text"}, time.Date(2026, 12, 25, 0, 0, 0, 0, time.UTC)
	describe := func(name string, mode fs.FileMode, entry io.Reader) string {
		content, err := io.ReadAll(entry)
		check(t, err)
		return fmt.Sprint(name, " ", mode, " ", string(content))
	}
	var inTar, inZip []string

	packed, err := tarOf(files, when)
	check(t, err)
	plain, err := gzip.NewReader(bytes.NewReader(packed))
	check(t, err)
	for archive := tar.NewReader(plain); len(inTar) < len(files); {
		header, err := archive.Next()
		check(t, err)
		inTar = append(inTar, describe(header.Name, header.FileInfo().Mode(), archive))
	}

	packed, err = zipOf(files, when)
	check(t, err)
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	check(t, err)
	for _, header := range archive.File {
		entry, err := header.Open()
		check(t, err)
		inZip = append(inZip, describe(header.Name, header.Mode(), entry))
	}
	if !slices.Equal(inTar, want) || !slices.Equal(inZip, want) {
		t.Errorf("they hold %q and %q", inTar, inZip)
	}
}

func TestNoticesHaveTheLicencesOfWhatIsLinked(t *testing.T) {
	root := t.TempDir()
	check(t, os.CopyFS(root, fstest.MapFS{
		"a/LICENSE.md": {Data: []byte("one")}, "a/NOTICE": {Data: []byte("two")}, "a/copied/SQLITE-LICENSE": {Data: []byte("three")},
		"a/copied/used/license.go": {Data: []byte("code")}, "a/unused/LICENSE": {Data: []byte("unused")}, "b/README": {},
	}))
	line := func(work, folder string) string {
		return fmt.Sprintf("%s\t%s\t%s\n", work, filepath.Join(root, work), filepath.Join(root, work, folder))
	}
	got, err := noticesOf(line("a", "copied/used") + line("a", ""))
	if want := []notice{{"a", "\n-- LICENSE.md --\none\n\n-- NOTICE --\ntwo\n\n-- copied/SQLITE-LICENSE --\nthree\n"}}; err != nil || !slices.Equal(got, want) {
		t.Errorf("they are %q, %v", got, err)
	}
	if _, err := noticesOf(line("b", "")); err == nil || !strings.Contains(err.Error(), "no licence of b") {
		t.Errorf("a module without one gives %v", err)
	}
}

// A new dependency without a licence, or a document that has moved, must not wait for the next release to be found.
func TestTheRepositoryCanBeReleased(t *testing.T) {
	t.Chdir("../../..")
	t.Setenv("GOFLAGS", "") // a release has no cgo, which -race needs
	notices, err := goNotices(t.Context(), everyTarget[0])
	check(t, err)
	for _, work := range []string{"\nGo 1.", "\ngithub.com/spf13/cobra v"} {
		if !bytes.Contains(render(notices), []byte(work)) {
			t.Errorf("the notices lack %q", work)
		}
	}
	_, err = documents(os.DirFS("."))
	check(t, err)
}
