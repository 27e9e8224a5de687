package export

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/errand/errand/internal/core/journal"
)

func TestRemoveTakesOnlyTheRunsOwnFiles(t *testing.T) {
	root := t.TempDir()
	folder := export(t, root, sampleJournal(journal.Succeeded, click))
	must(t, Remove(folder, "an-earlier-run"))
	if GuideIn(folder, "run-1") == "" {
		t.Fatal("an earlier run took the dataset of a later one with it")
	}
	must(t, Remove(folder, "run-1"))
	if present(folder) {
		t.Error("the folder is still there")
	}
	must(t, Remove(folder, "run-1"))

	folder = export(t, root, sampleJournal(journal.Succeeded, click))
	must(t, os.WriteFile(filepath.Join(folder, "mine.png"), nil, 0o600))
	must(t, Remove(folder, "run-1"))
	if left, err := os.ReadDir(folder); len(left) != 1 || left[0].Name() != "mine.png" {
		t.Errorf("want only the person's file, got %v, %v", left, err)
	}
}
