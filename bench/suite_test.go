//go:build linux

package main

import (
	"io/fs"
	"regexp"
	"slices"
	"testing"
)

func TestBothSuitesHaveTheSameTests(t *testing.T) {
	// Each pattern captures a test's name and the address that it starts at.
	list := func(files fs.FS, glob, pattern string) (tests []string) {
		paths, _ := fs.Glob(files, glob)
		for _, path := range paths {
			source, err := fs.ReadFile(files, path)
			if err != nil {
				t.Fatal(err)
			}
			for _, found := range regexp.MustCompile(pattern).FindAllStringSubmatch(string(source), -1) {
				tests = append(tests, found[1]+" at "+found[2])
			}
		}
		slices.Sort(tests)
		return tests
	}
	ours := list(suiteFiles, "suite/tests/*/*.yaml", `name: (.+)\nurl: (.+)`)
	theirs := list(peerFiles, "peers/suite/*.spec.ts", `test\("(.+)", .+\s+await page.goto\("(.+)"\)`)
	if len(ours) != suiteSize || !slices.Equal(ours, theirs) {
		t.Errorf("want the same %d tests; errand has %d, %q\nand Playwright has %d, %q", suiteSize, len(ours), ours, len(theirs), theirs)
	}
}
