package export

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"testing"

	"github.com/errand/errand/internal/core/journal"
)

func TestOnlyTheSameTaskReplacesADataset(t *testing.T) {
	const own = `create_project_[0-9a-f]{10}`
	for name, test := range map[string]struct {
		change func([]journal.Event) []journal.Event
		folder string
	}{
		"other spacing":   {changing(func(task *journal.Task) { task.Query = "Create a project\n in Linear." }), "create_project"},
		"other variables": {changing(func(task *journal.Task) { task.Vars = map[string]string{"name": "Zeus"} }), "create_project"},
		"other words":     {changing(func(task *journal.Task) { task.Query += " and archive it" }), own},
		"another start":   {changing(func(task *journal.Task) { task.URL = "https://linear.test/other" }), own},
		"a rehearsal":     {changing(func(task *journal.Task) { task.Rehearsal = true }), "create_project_rehearsal"},
		"a failure":       {func([]journal.Event) []journal.Event { return sampleJournal(journal.Failed, click) }, "create_project_failed"},
		"a resumed run": {func(events []journal.Event) []journal.Event {
			return slices.Insert(events, 1, journal.Event{Kind: journal.StepSkipped, Step: 1})
		}, "create_project_resumed"},
		"no pictures": {func(events []journal.Event) []journal.Event {
			return slices.DeleteFunc(events, func(e journal.Event) bool { return e.Kind == journal.Observed })
		}, own},
	} {
		root := t.TempDir()
		first := export(t, root, sampleJournal(journal.Succeeded, click))
		second, err := Dataset(root, "run-2", test.change(sampleJournal(journal.Succeeded, click)))
		must(t, err)
		if !regexp.MustCompile("^" + test.folder + "$").MatchString(filepath.Base(second)) {
			t.Errorf("%s went to %s", name, second)
		}
		if kept := readMetadata(t, first).RunID == "run-1"; kept == (first == second) {
			t.Errorf("after %s, the first run is kept: %t", name, kept)
		}
		if again := export(t, root, test.change(sampleJournal(journal.Succeeded, click))); again != second {
			t.Errorf("%s went to %s, and then to %s", name, second, again)
		}
	}
}

func changing(change func(*journal.Task)) func([]journal.Event) []journal.Event {
	return func(events []journal.Event) []journal.Event {
		change(events[0].Task)
		return events
	}
}

func TestADatasetWithoutItsStartIsToldByItsWordsAndFirstPage(t *testing.T) {
	const page = "https://linear.test/projects"
	for _, test := range []struct {
		query, page string
		replaced    bool
	}{
		{"Create a project in Linear", page, true},
		{"Create a project in Linear", page + "/archive", false},
		{"Create a project named Zeus", page, false},
	} {
		root := t.TempDir()
		old := filepath.Join(root, "linear", "create_project")
		must(t, os.MkdirAll(old, 0o755))
		must(t, os.WriteFile(filepath.Join(old, firstSnapshot), fmt.Appendf(nil, `{"url": %q}`, test.page), 0o644))
		must(t, os.WriteFile(filepath.Join(old, metadataFile), fmt.Appendf(nil,
			`{"task": {"query": %q}, "execution": {"success": true}, "snapshots": [%q], "generator": "errand"}`, test.query, firstSnapshot), 0o644))
		events := sampleJournal(journal.Succeeded, click)
		events[2].Snapshot.URL = page
		if folder := export(t, root, events); (folder == old) != test.replaced {
			t.Errorf("beside %+v, the run went to %s", test, folder)
		}
	}
}

func TestTasksAtOnceEachKeepTheirDataset(t *testing.T) {
	root, folders := t.TempDir(), make([]string, 6)
	var group sync.WaitGroup
	for i := range folders {
		group.Go(func() {
			events := sampleJournal(journal.Succeeded, click)
			events[0].Task.Query += fmt.Sprint(" named ", i)
			var err error
			if folders[i], err = Dataset(root, fmt.Sprint(i), events); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	for i, folder := range folders {
		if got := readMetadata(t, folder).RunID; got != fmt.Sprint(i) {
			t.Errorf("%s holds run %s, want %d", folder, got, i)
		}
	}
}
