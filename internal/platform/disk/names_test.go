package disk

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"
)

var safeNames = map[string]string{
	"grades.csv":                      "grades.csv",
	"résumé 履歴.pdf":                   "résumé 履歴.pdf",
	"../up.txt":                       "_up.txt",
	"/rooted/a.txt":                   "_rooted_a.txt",
	`C:\folder\a.txt`:                 "C__folder_a.txt",
	"two\nlines\x00":                  "two_lines_",
	`why?*<>|".txt`:                   "why______.txt",
	".hidden":                         "hidden",
	"trailing. ":                      "trailing",
	"..":                              "download",
	"":                                "download",
	"NUL":                             "_NUL",
	"com1.tar.gz":                     "_com1.tar.gz",
	"console.log":                     "console.log",
	"scan\u202efdp.exe":               "scan_fdp.exe",
	strings.Repeat("履", 100) + ".pdf": strings.Repeat("履", 65) + ".pdf",
}

func TestSafeName(t *testing.T) {
	for name, want := range safeNames {
		if got := SafeName(name); got != want {
			t.Errorf("SafeName(%q) = %q; want %q", name, got, want)
		}
	}
}

func FuzzSafeName(f *testing.F) {
	for name := range safeNames {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		got := SafeName(name)
		if !filepath.IsLocal(got) || filepath.Base(got) != got || len(got) > longestName+1 || !utf8.ValidString(got) || device.MatchString(got) {
			t.Errorf("SafeName(%q) = %q", name, got)
		}
	})
}

func TestRenameFreeLosesNoFile(t *testing.T) {
	const files = 20
	folder := t.TempDir()
	var group sync.WaitGroup
	for n := range files {
		group.Go(func() {
			draft := filepath.Join(folder, fmt.Sprint(n))
			if err := os.WriteFile(draft, []byte(draft), 0o600); err != nil {
				t.Error(err)
			}
			path, err := RenameFree(draft, "logs.tar.gz")
			if content, _ := os.ReadFile(path); string(content) != draft {
				t.Errorf("%s holds %q (%v); want %q", path, content, err, draft)
			}
		})
	}
	group.Wait()
	if numbered, _ := filepath.Glob(filepath.Join(folder, "logs (*).tar.gz")); len(numbered) != files-1 {
		t.Errorf("the numbered files are %q; want %d", numbered, files-1)
	}
}
