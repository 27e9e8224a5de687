package compat

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "record what has been added")

// facts are what the user docs let a program rely on, one a line. A change that breaks such a program takes one away.
type facts map[string]bool

func (f facts) add(format string, values ...any) {
	f[strings.TrimSpace(fmt.Sprintf(format, values...))] = true
}

func (f facts) without(others facts) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f)), func(fact string) bool { return others[fact] })
}

func TestTheRecordHolds(t *testing.T) {
	for name, read := range map[string]func(*testing.T) facts{
		"go": goFacts, "json": jsonFacts, "commands": commandFacts, "settings": settingFacts, "routes": routeFacts, "mcp": toolFacts,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if err := hold(filepath.Join("testdata", "record", name+".txt"), read(t), *update); err != nil {
				t.Error(err)
			}
		})
	}
}

// hold compares today's facts with a record. An update only adds, so that a break is never recorded by accident.
func hold(path string, today facts, update bool) error {
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	recorded := facts{}
	for line := range strings.Lines(string(text)) {
		recorded.add("%s", line)
	}
	gone, added := recorded.without(today), today.without(recorded)
	switch {
	case len(gone) > 0:
		return fmt.Errorf("this breaks programs that follow the docs. These lines of %s are no longer true:\n%s\nNew:\n%s\n"+
			"Undo the change, unless users gain by it. If they do, write the upgrade step in CHANGELOG.md and delete those lines; see docs/compatibility.md",
			path, strings.Join(gone, "\n"), strings.Join(added, "\n"))
	case len(added) > 0 && !update:
		return fmt.Errorf("these are not in %s:\n%s\nDescribe them in the user docs, run \"make promises\" and commit the record", path, strings.Join(added, "\n"))
	case len(added) > 0:
		return os.WriteFile(path, []byte(strings.Join(today.without(nil), "\n")+"\n"), 0o644)
	}
	return nil
}

// wantJudged records some facts, and holds each of the later ones against them.
func wantJudged(t *testing.T, first facts, broken, grown map[string]facts) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "record.txt")
	check(t, hold(path, first, true))
	for change, later := range broken {
		if err := hold(path, later, true); err == nil || !strings.Contains(err.Error(), "breaks programs") {
			t.Errorf("%q passes for compatible: %v", change, err)
		}
	}
	for change, later := range grown {
		if err := hold(path, later, false); err == nil || !strings.Contains(err.Error(), "make promises") {
			t.Errorf("%q is not told as an addition: %v", change, err)
		}
	}
	check(t, hold(path, first, false))
}

// edited reads a text once for each edit, which is written as "old → new".
func edited(text string, read func(string) facts, edits ...string) map[string]facts {
	all := map[string]facts{}
	for _, edit := range edits {
		old, fresh, _ := strings.Cut(edit, " → ")
		all[edit] = read(strings.Replace(text, old, fresh, 1))
	}
	return all
}
