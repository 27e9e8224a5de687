// Package e2e runs the errand binary against real pages, and asks their servers what it did.
package e2e

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"
)

var (
	givenBinary = flag.String("errand", "", "test this binary instead of building one")
	allEvidence = flag.Bool("all-evidence", false, "take screenshots and recordings on every page, which doubles the time")
	keepFolder  = flag.String("keep", "", "keep each test's journal and screenshots under this folder")
)

// scratch holds what all tests share, and is removed after them.
var scratch string

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "errand-e2e-"); err != nil {
		fmt.Fprintln(os.Stderr, "making a folder for the tests:", err)
		os.Exit(1)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

var errandBinary = sync.OnceValues(func() (string, error) {
	if *givenBinary != "" {
		return filepath.Abs(*givenBinary)
	}
	if err := dependOn(".."); err != nil {
		return "", err
	}
	binary := filepath.Join(scratch, "errand")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	build := exec.Command("go", "build", "-o", binary, "../cmd/errand")
	return binary, execute(build)
})

// dependOn looks at the product's source. go test repeats a cached result until a file that the
// test looked at changes, and it cannot see what a child process reads.
func dependOn(root string) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules"):
			return filepath.SkipDir
		}
		_, _ = os.Stat(path)
		return nil
	})
}

// execute runs a helper program, and gives its output if it fails.
func execute(cmd *exec.Cmd) error {
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", cmd, err, output)
	}
	return nil
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
